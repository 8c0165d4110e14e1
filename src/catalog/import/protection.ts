import { isTrue } from "../../paimon/schema/options.ts";
import { isPaimonKind, tableKind } from "../../paimon/schema/table-kind.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { CatalogContext } from "../core/context.ts";
import type { BranchFiles } from "../state/files.ts";
import { checkHoldsNoOther } from "../warehouses/import-nesting.ts";
import type { Candidate } from "./checks.ts";
import { isLink } from "./run.ts";

export const KEPT_ELSEWHERE =
  "It was external, or its directory has a second name, but here a drop leads to the deletion of its files.";

/** Either option makes Paimon's Hive catalog create an EXTERNAL table, and stays in the schema file. */
function wasCreatedExternal({ options }: StoredSchema): boolean {
  const hasPath = isPaimonKind(tableKind(options)) && options.path !== undefined;
  return hasPath || isTrue(options, "external") || isTrue(options, "EXTERNAL");
}

/** Says why somebody may count on the directory to outlast a drop, if so. Throws if it holds another table. */
export async function whyProtected(
  context: CatalogContext,
  table: Candidate,
  files: BranchFiles,
  schema: StoredSchema,
): Promise<string | undefined> {
  const [data] = (schema.options["data-file.path-directory"] ?? "").split("/");
  const others = await checkHoldsNoOther(context, files, schema.partitionKeys);
  const other = others.find((path) => path.split("/")[0] !== data);
  if (other !== undefined && isPaimonKind(tableKind(schema.options))) {
    return (
      `It holds files or directories that are not Paimon's, such as ${other}, which its keys reach and its purge ` +
      "would delete. So it is protected from drop."
    );
  }
  if (table.external ?? wasCreatedExternal(schema)) return `${KEPT_ELSEWHERE} So it is protected from drop.`;
  if (await isLink(context, table.location))
    return `It is a link to ${files.root}, which its purge would delete. So it is protected from drop.`;
  return undefined;
}
