import { invalid } from "../paimon/errors.ts";
import { readFile } from "./read-file.ts";
import { StorageError, type Store } from "./store.ts";

const FIRST = "first";

/** A directory of its own under `location`. Paimon ignores names that begin with a dot. */
export function probeDirectory(location: string): string {
  return `${location}/.lakeward-probe-${crypto.randomUUID()}`;
}

async function findFault(store: Store, directory: string): Promise<string | undefined> {
  const file = `${directory}/file`;
  await store.create(file, new TextEncoder().encode(FIRST));
  const createdTwice = await store.create(file, new TextEncoder().encode("second"));
  const content = await readFile(store, file, "mark");
  if (content === undefined) return "A file that was just written cannot be read back; check the endpoint.";
  if (createdTwice || new TextDecoder().decode(content) !== FIRST) {
    return (
      "The store silently overwrites a file on put-if-absent, so concurrent commits could be lost. " +
      "Use a release that honours If-None-Match or, on OSS, a bucket that has never had versioning."
    );
  }
  if (!(await store.list(directory)).files.includes("file")) return "A file that was just written is not listed.";
  await store.delete([file]);
  return (await store.exists(file)) ? "A file that was just deleted is still there." : undefined;
}

/** Tries under `location` everything that commits rely on, and leaves nothing behind. Throws `invalid` with the cause. */
export async function probeStore(store: Store, location: string): Promise<void> {
  const directory = probeDirectory(location);
  const fault = await findFault(store, directory).catch((error: unknown) => {
    if (error instanceof StorageError) return error.message;
    throw error;
  });
  // The fault that was found says more than a failure to clean up after it.
  await store.deleteTree(directory).catch(() => undefined);
  if (fault !== undefined) throw invalid(`The storage at ${location} failed its test. ${fault}`);
}
