import { invalid } from "../../paimon/errors.ts";
import { utf8 } from "../../paimon/json.ts";
import { isPaimonKind, tableKind } from "../../paimon/schema/table-kind.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import { probeDirectory } from "../../storage/probe.ts";
import type { CatalogContext } from "../core/context.ts";
import { keyOf } from "../core/locations.ts";
import { checkName } from "../core/names.ts";
import { findChild, findDatabase } from "../core/objects/find.ts";
import { viewNamedLike } from "../core/objects/free-name.ts";
import type { BranchFiles } from "../state/files.ts";

export interface Candidate {
  readonly database: string;
  readonly name: string;
  readonly location: string;
  /** Its owner counts on a drop to keep its files. */
  readonly external?: boolean | undefined;
}

export async function checkNamesFree(context: CatalogContext, database: string, name: string): Promise<void> {
  const { db } = context.services;
  checkName("database", database);
  checkName("table", name);
  const known = await findDatabase(context, database);
  if (known && (await findChild(db, known.id, "TABLE", name)))
    throw invalid("Another table has its name. Rename that one, and import again.");
  const view = known && (await viewNamedLike(db, known.id, name));
  if (view) throw invalid(`Its name clashes with the view ${view.name}. Rename or drop that view, and import again.`);
}

/** A JDBC catalog keeps an object table's schema in the warehouse, wherever its objects are. */
export async function checkHoldsItsData(
  context: CatalogContext,
  key: string,
  { options }: StoredSchema,
): Promise<void> {
  const [kind, { path }] = [tableKind(options), options];
  if (isPaimonKind(kind) || path === undefined || (await keyOf(context, path)) === key) return;
  throw invalid(`It is of type ${kind}, and its files are at ${path}. Create it again with that path.`);
}

/** For a directory without a schema. */
export async function whyNoTable({ store, root }: BranchFiles): Promise<string> {
  const { files, directories } = await store.list(root);
  return files.length + directories.length > 0 ? "It holds no schema file." : `The server finds nothing at ${root}.`;
}

/** Commits write in `snapshot`, and a drop leaves its mark at the top. Another user's table may allow neither. */
export async function checkWritable({ store, root }: BranchFiles, hasSnapshots: boolean): Promise<void> {
  const directories = hasSnapshots ? [root, `${root}/snapshot`] : [root];
  for (const file of directories.map((directory) => probeDirectory(directory))) {
    await store.create(file, utf8.encode("probe"));
    await store.delete([file]);
  }
}
