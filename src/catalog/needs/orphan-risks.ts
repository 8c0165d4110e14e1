import { eq } from "drizzle-orm";
import { branches } from "../../db/schema/tables.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { unreadManifests } from "../../paimon/manifest/formats.ts";
import { nameList, type Options } from "../../paimon/schema/options.ts";
import { forEachLimited } from "../../storage/concurrency.ts";
import { Subject } from "./subject.ts";

// Paimon's clean-up deletes whatever it lists and finds no mention of. It lists only the table's own manifest, index,
// statistics and bucket directories, so other files, and a table nested in this one, are safe from it. These are not.

function sharedDirectory(options: Options): string | undefined {
  const directory = options["data-file.path-directory"] ?? "";
  const leavesTable = /^\/|:|(?:^|\/)\.\.(?:\/|$)/.test(directory);
  const option = nameList(options["data-file.external-paths"]).length > 0 && "data-file.external-paths";
  if (!option && !leavesTable) return undefined;
  return `Its option '${option || "data-file.path-directory"}' names a directory that other tables may share, and Paimon's clean-up would delete their files.`;
}

/** Paimon takes a manifest that is missing for an empty one, and deletes the data files that it named. */
async function missingManifest(subject: Subject): Promise<string | undefined> {
  const { files, schema, state } = subject;
  const manifests = await subject.manifests();
  let whole = !(manifests instanceof CatalogError) || unreadManifests(schema.options) !== undefined;
  await forEachLimited(manifests instanceof CatalogError ? [] : manifests, async ({ fileName }) => {
    if (!(await files.store.exists(`${files.root}/manifest/${fileName}`))) whole = false;
  });
  if (subject.head && !(await files.has("snapshot", state.branch.headId))) whole = false;
  if (whole) return undefined;
  return `Metadata files of its branch ${state.branch.name} are missing or damaged, so Paimon's clean-up would delete live data. Run \`lakeward doctor\`.`;
}

async function incompleteBranch({ scope, state, files, now }: Subject): Promise<string | undefined> {
  const known = await scope.services.db.select().from(branches).where(eq(branches.tableId, state.table.id));
  for (const name of await files.branchNames()) {
    if (known.some((branch) => branch.name === name) || (await files.onBranch(name).newestId()) === 0) continue;
    return `Its directory holds the branch ${name}, which the catalog does not list, so Paimon's clean-up would delete that branch's data. Run \`lakeward doctor\`.`;
  }
  for (const branch of known) {
    const missing = await missingManifest(new Subject(scope, { ...state, branch }, now));
    if (missing) return missing;
  }
  return undefined;
}

/** Why a clean-up would delete files that are in use. Storage is searched for that only before a job. */
export async function orphanRisk(subject: Subject, isForJob: boolean): Promise<string | undefined> {
  return sharedDirectory(subject.schema.options) ?? (isForJob ? incompleteBranch(subject) : undefined);
}
