import { invalid } from "../../paimon/errors.ts";
import { probeDirectory } from "../probe.ts";
import type { Scope } from "../provider.ts";
import { readFile } from "../read-file.ts";
import { StorageError, type Store } from "../store.ts";
import type { Issuer } from "./issuer.ts";
import { refusalBehind } from "./refusal.ts";
import type { Keys } from "./service.ts";

export interface KeysProbe {
  readonly issuer: Issuer;
  readonly store: Store;
  signedWith(keys: Keys): Store;
  /** Throws for a release that is known to leak in ways that this probe does not try. */
  checkRelease(): Promise<void>;
}

async function isAllowed(call: Promise<unknown>): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (refusalBehind(error)?.transient === false) return false;
    throw error;
  }
}

async function findFault(probe: KeysProbe, location: string, root: string): Promise<string | undefined> {
  const { issuer, store, signedWith } = probe;
  const withKeysTo = async (access: Scope["access"]): Promise<Store> =>
    signedWith((await issuer.issue("probe", { root, otherLocations: [], access, branches: [] })).keys);
  const ignored = "so the store ignores session policies and cannot keep tables apart. Turn vending off.";

  await probe.checkRelease();
  const reader = await withKeysTo("read");
  await reader.list(root);
  if (await isAllowed(reader.write(`${root}/file`, new Uint8Array(1)))) return `Keys for reading can write, ${ignored}`;
  if (!(await isAllowed(reader.exists(root)))) {
    return (
      "Keys for a table are refused when they ask whether its directory is a file, as Java clients do. " +
      "Let the role list every prefix in the warehouse."
    );
  }

  const writer = await withKeysTo("write");
  const neighbour = `${root}2/file`;
  await store.write(neighbour, new Uint8Array(1));
  if (await isAllowed(readFile(writer, neighbour, "mark")))
    return `Keys for one table can read another's files, ${ignored}`;
  if (!issuer.abilities.revealsNames && (await isAllowed(writer.list(location)))) {
    return "Keys for one table can list the names of others. Set allowBucketListing to accept that, or turn vending off.";
  }
  return undefined;
}

/** Tries vended keys on an imaginary table under `location`, as engines use them. Throws `invalid` with the cause. */
export async function probeKeys(probe: KeysProbe, location: string): Promise<void> {
  const root = probeDirectory(location);
  const fault = await findFault(probe, location, root).catch((error: unknown) => {
    if (error instanceof StorageError) return error.message;
    throw error;
  });
  await Promise.allSettled([root, `${root}2`].map((directory) => probe.store.deleteTree(directory)));
  if (fault !== undefined) throw invalid(`The storage at ${location} failed its test of vending. ${fault}`);
}
