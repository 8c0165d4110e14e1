import type { MoveProblem } from "../../../generated/types.ts";
import { utf8 } from "../../../paimon/json.ts";
import { readTableFile } from "../../../storage/read-file.ts";
import { isDerived } from "../../state/derived-files.ts";
import type { BranchFiles } from "../../state/files.ts";

export type FileProblem = Omit<MoveProblem, "table">;
export type Directory = Pick<BranchFiles, "store" | "root">;

/** Of the files that begin with a dot, only the server's marks matter. The rest are temporary files and checksums. */
const IGNORED = /^\.(?!lakeward-(?:dropped-|change))/;
/** These are overwritten in place, often with as many bytes as before. */
const MUTABLE = /^(?:branch\/[^/]+\/)?(?:\.lakeward-|tag\/|consumer\/|(?:snapshot|changelog)\/(?:EARLIEST|LATEST)$)/;
/** These count by being there, so one that an earlier copy left behind would undo a rollback or a deletion. */
const METADATA = /^(?:branch\/[^/]+\/)?(snapshot|schema|changelog|tag|consumer)\/\1-/;

function listAt({ store, root }: Directory, prefix: string): ReturnType<typeof store.listSizes> {
  return store.listSizes(`${root}/${prefix}`.slice(0, -1));
}

async function textAt(directory: Directory, file: string): Promise<string | undefined> {
  const bytes = await readTableFile(directory, file);
  return bytes && utf8.decode(bytes);
}

/** Every file of a tree, with one directory in memory for each level. */
export async function* filesIn(directory: Directory, prefix = ""): AsyncGenerator<{ name: string; size: number }> {
  const { files, directories } = await listAt(directory, prefix);
  for (const [name, size] of files) yield { name, size };
  for (const name of directories) yield* filesIn(directory, `${prefix}${name}/`);
}

/**
 * Where a copy of a table's directory falls short of its source.
 * @param exact The source is whole and current, so metadata that only the copy has is stale.
 */
export async function* compareTrees(
  source: Directory,
  copy: Directory,
  exact: boolean,
  prefix = "",
): AsyncGenerator<FileProblem> {
  // These name the source's paths, and come and go with its Iceberg readers.
  if (isDerived(prefix)) return;
  const [original, copied] = await Promise.all([listAt(source, prefix), listAt(copy, prefix)]);
  for (const [name, size] of original.files) {
    if (IGNORED.test(name)) continue;
    const [file, found] = [prefix + name, copied.files.get(name)];
    if (found === undefined) yield { file, detail: "It is not in the copy." };
    else if (found !== size) yield { file, detail: `It has ${found} bytes in the copy, and ${size} in the source.` };
    else if (MUTABLE.test(file) && (await textAt(source, file)) !== (await textAt(copy, file)))
      yield { file, detail: "Its content differs from the source's." };
  }
  for (const name of exact ? copied.files.keys() : []) {
    if (original.files.has(name) || !METADATA.test(prefix + name)) continue;
    yield { file: prefix + name, detail: "The source no longer has it. Delete it from the copy." };
  }
  const mayHoldMetadata = exact && /^(?:branch\/(?:[^/]+\/)?)?$/.test(prefix);
  for (const name of new Set([...original.directories, ...(mayHoldMetadata ? copied.directories : [])]))
    yield* compareTrees(source, copy, exact, `${prefix}${name}/`);
}
