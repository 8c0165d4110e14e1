import { parseJson, stringifyJson, utf8 } from "../../paimon/json.ts";
import { isJsonObject } from "../../paimon/json-object.ts";
import { readFile } from "../../storage/read-file.ts";
import type { Store } from "../../storage/store.ts";
import type { CatalogScope } from "../core/context.ts";
import { parseWhole } from "../state/missing-files.ts";
import { WarehouseMarks } from "../state/warehouses/marks.ts";

/**
 * What a catalog leaves in a warehouse that it has moved out of. The files there stay whole, so nothing else tells a
 * database from before the move that they are out of date.
 */
export class MoveNote {
  readonly location: string;
  private readonly store: Store;

  constructor(
    private readonly scope: CatalogScope,
    private readonly warehouse: string,
  ) {
    const { store, directory } = new WarehouseMarks(scope, warehouse);
    this.store = store;
    this.location = `${directory}/moved-${scope.catalog.id}`;
  }

  /** Where the catalog went. A note that a copy has carried to the very place that it names says nothing. */
  async destination(): Promise<string | undefined> {
    const bytes = await readFile(this.store, this.location, "mark");
    const note = parseWhole(bytes && utf8.decode(bytes), (text) => parseJson(text, `The file ${this.location}`));
    const to = isJsonObject(note) ? note.to : undefined;
    return typeof to === "string" && to !== this.warehouse ? to : undefined;
  }

  write(to: string): Promise<void> {
    return this.store.write(this.location, utf8.encode(`${stringifyJson({ to })}\n`));
  }

  async remove(): Promise<void> {
    if (await this.store.exists(this.location)) await this.store.delete([this.location]);
  }

  /** Names the cause and the way out. */
  explain(to: string): string {
    const { name } = this.scope.catalog;
    return (
      `Catalog ${name} has moved from ${this.warehouse} to ${to}, and this database is from before that, so it serves ` +
      `files that are out of date. Run \`lakeward warehouses move ${to} --from ${this.warehouse} --catalog ${name}\`. ` +
      `If ${to} is lost for good, delete the file ${this.location} instead.`
    );
  }
}
