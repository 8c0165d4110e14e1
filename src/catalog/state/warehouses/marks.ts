import { utf8 } from "../../../paimon/json.ts";
import { readFile } from "../../../storage/read-file.ts";
import type { Store } from "../../../storage/store.ts";
import type { CatalogScope } from "../../core/context.ts";
import { isUuid } from "../../core/names.ts";
import { storeFor } from "../../core/stores.ts";

/** Proof that a deployment's database was current at some time. A copy of that database cannot foresee the tokens. */
export interface Heartbeat {
  readonly count: number;
  readonly token: string;
  readonly time: number;
}

export const MARKS_FOLDER = ".lakeward";
const GUEST = "guest-";

/**
 * The server's own files in a warehouse. They lie outside every table, so no key that it vends reaches them.
 * A file that is cut short, as in the middle of a copy, reads as absent.
 */
export class WarehouseMarks {
  readonly store: Store;
  readonly directory: string;

  constructor(scope: CatalogScope, warehouse: string) {
    this.store = storeFor(scope, warehouse);
    this.directory = `${warehouse}/${MARKS_FOLDER}`;
  }

  private async read(name: string): Promise<string> {
    return utf8.decode((await readFile(this.store, `${this.directory}/${name}`, "mark")) ?? new Uint8Array()).trim();
  }

  private write(name: string, text: string): Promise<void> {
    return this.store.write(`${this.directory}/${name}`, utf8.encode(`${text}\n`));
  }

  async owner(): Promise<string | undefined> {
    const deployment = await this.read("owner");
    return isUuid(deployment) ? deployment : undefined;
  }

  /** Of two deployments that claim a warehouse at once, one gets it. */
  async claim(deployment: string, heartbeat: Heartbeat): Promise<void> {
    await this.writeHeartbeat(deployment, heartbeat);
    await this.store.create(`${this.directory}/owner`, utf8.encode(`${deployment}\n`));
  }

  async replaceOwner(deployment: string, heartbeat: Heartbeat): Promise<void> {
    await this.writeHeartbeat(deployment, heartbeat);
    await this.write("owner", deployment);
  }

  async heartbeat(deployment: string): Promise<Heartbeat | undefined> {
    const [, count, time, token = ""] = /^(\d+) (\d+) (.+)$/.exec(await this.read(`heartbeat-${deployment}`)) ?? [];
    return isUuid(token) ? { count: Number(count), time: Number(time), token } : undefined;
  }

  /** Each deployment has a file of its own, so a former owner's late heartbeat cannot undo a take-over. */
  writeHeartbeat(deployment: string, { count, time, token }: Heartbeat): Promise<void> {
    return this.write(`heartbeat-${deployment}`, `${count} ${time} ${token}`);
  }

  /** Deployments that keep tables here without owning the warehouse. */
  async guests(): Promise<string[]> {
    const { files } = await this.store.list(this.directory);
    return files.filter((name) => name.startsWith(GUEST)).map((name) => name.slice(GUEST.length));
  }

  async addGuest(deployment: string): Promise<void> {
    await this.store.create(`${this.directory}/${GUEST}${deployment}`, new Uint8Array());
  }

  async removeGuests(deployments: readonly string[]): Promise<void> {
    for (const deployment of deployments) await this.store.delete([`${this.directory}/${GUEST}${deployment}`]);
  }

  /** Outlasts the drop's own mark, which can come back with a copy of its table or by a write that lands late. */
  async recordRestore(dropId: string): Promise<void> {
    await this.store.create(`${this.directory}/restored/${dropId}`, new Uint8Array());
  }

  async restores(): Promise<string[]> {
    return (await this.store.list(`${this.directory}/restored`)).files.filter((name) => !name.startsWith("."));
  }

  wasRestored(dropId: string): Promise<boolean> {
    return this.store.exists(`${this.directory}/restored/${dropId}`);
  }
}
