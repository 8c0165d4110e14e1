import { parseSchemaFile } from "../../paimon/schema/table-schema.ts";
import { parseSnapshotFile } from "../../paimon/snapshot.ts";
import { readConsumerFiles } from "../history/consumers.ts";
import { type BranchFiles, filesOf } from "../state/files.ts";
import { parseWhole } from "../state/missing-files.ts";
import type { Check } from "./check.ts";

const MOST_NAMED = 10;

/** The paths of the schema and snapshot files that are damaged or too large. */
export async function* damagedHistory(files: BranchFiles): AsyncGenerator<string> {
  for (const folder of ["schema", "snapshot"] as const) {
    const parse = folder === "schema" ? parseSchemaFile : parseSnapshotFile;
    for await (const [id, text] of files.surveyEach(folder, await files.ids(folder)))
      if (!parseWhole<unknown>(text, parse)) yield files.path(folder, id);
  }
}

/** Lists leave these out. */
export const damagedFiles: Check = async (context, state) => {
  const files = filesOf(context, state);
  const paths: string[] = [];
  for await (const path of damagedHistory(files)) paths.push(path);
  for (const id of (await readConsumerFiles(files)).damaged) paths.push(files.path("consumer", id));
  if (paths.length === 0) return undefined;
  const more = paths.length > MOST_NAMED ? `, and ${paths.length - MOST_NAMED} more` : "";
  const wayOut = "Reset or delete such a consumer, and restore any other file from a backup.";
  return {
    problem: "damagedFile",
    detail: `These files are damaged or too large: ${paths.slice(0, MOST_NAMED).join(", ")}${more}. ${wayOut}`,
  };
};
