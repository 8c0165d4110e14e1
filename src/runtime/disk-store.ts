import { basename, dirname, join, resolve } from "node:path";
import { FileTooLarge, type Listing, MAX_READ_BYTES, STORAGE_DEADLINE_MS, type Store } from "../storage/store.ts";
import { deleteFiles, deleteTree } from "./disk/deletion.ts";
import { MISSING, type Operation, tolerate, withDeadline } from "./disk/operation.ts";
import { create, makeDirectories, write } from "./disk/publish.ts";
import { type SmallAnswer, smallRead } from "./disk/small-reads.ts";

const SCHEME = "file://";
const TREE_ENTRIES_PER_CALL = 1_000;
const SIZES_PER_DEADLINE = 200;

const unlessMissing = tolerate(...MISSING);
/** Reading a directory or a named pipe fails with these two. */
const unlessNoFile = tolerate(...MISSING, "EISDIR", "ESPIPE");

/** Names come from users, so this is the last guard against one that climbs out of its table. */
function isCanonical(location: string): boolean {
  return location.startsWith(`${SCHEME}/`) && !/\/\.\.(?:\/|$)/.test(location);
}

function pathOf(location: string): string {
  if (!isCanonical(location)) throw new Error("it is not a canonical file location");
  return location.slice(SCHEME.length);
}

/** A location that is not canonical is left to the pool too, where it is refused. */
function readIfSmall(location: string, limit?: number): Promise<SmallAnswer> | undefined {
  return isCanonical(location) ? smallRead(location.slice(SCHEME.length), limit) : undefined;
}

async function list(disk: Operation, path: string): Promise<Listing> {
  const listing: Listing = { files: [], directories: [] };
  for (const entry of (await disk.call("entries", path).catch(unlessMissing)) ?? []) {
    const target =
      entry.kind === "link"
        ? await disk.call("stat", join(path, entry.name)).catch(tolerate(...MISSING, "ELOOP"))
        : entry;
    if (target) (target.kind === "directory" ? listing.directories : listing.files).push(entry.name);
  }
  return listing;
}

async function resolveLinks(disk: Operation, path: string, linksLeft = 40): Promise<string> {
  const real = await disk.call("realpath", path).catch(unlessMissing);
  if (real !== undefined) return real;
  const parent = await resolveLinks(disk, dirname(path), linksLeft);
  const place = join(parent, basename(path));
  // A link whose target does not exist yet still decides where files would go.
  const target = await disk.call("readlink", place).catch(tolerate(...MISSING, "EINVAL"));
  if (target === undefined) return place;
  if (linksLeft === 0) throw new Error("its links form a loop");
  return resolveLinks(disk, resolve(parent, target), linksLeft - 1);
}

/** Files and directories get the modes that the process's umask leaves, as those of the engines do. */
export function diskStore(deadlineMs: number = STORAGE_DEADLINE_MS): Store {
  function at<T>(verb: string, location: string, work: (disk: Operation, path: string) => Promise<T>): Promise<T> {
    return withDeadline(deadlineMs, `${verb} ${location}`, (disk) => work(disk, pathOf(location)));
  }

  return {
    async read(location, limit) {
      const small = await readIfSmall(location, limit);
      if (small !== undefined) return small instanceof Uint8Array ? small : undefined;
      const found = await at("read", location, (disk, path) => disk.call("read", path, limit).catch(unlessNoFile));
      if (typeof found === "number") throw new FileTooLarge(location, limit, found);
      return found;
    },
    readRange: (location, offset, length) =>
      at("read", location, (disk, path) => {
        if (length > MAX_READ_BYTES) throw new Error(`the part asked for is larger than ${MAX_READ_BYTES} bytes`);
        return disk.call("readRange", path, offset, length).catch(unlessMissing);
      }),
    async exists(location) {
      const small = await readIfSmall(location);
      if (small !== undefined) return small === true;
      const status = await at("look for", location, (disk, path) => disk.call("stat", path).catch(unlessMissing));
      return status?.kind === "file";
    },
    create: (location, content) => at("write", location, (disk, path) => create(disk, path, content)),
    write: (location, content) => at("write", location, (disk, path) => write(disk, path, content)),
    delete: (locations) =>
      withDeadline(deadlineMs, `delete ${locations[0]}${locations.length > 1 ? " and others" : ""}`, (disk) =>
        deleteFiles(disk, locations.map(pathOf)),
      ),
    list: (directory) => at("list", directory, list),
    async listSizes(directory) {
      const { files: names, directories } = await at("list", directory, list);
      const files = new Map<string, number>();
      for (let from = 0; from < names.length; from += SIZES_PER_DEADLINE) {
        await at("list", directory, async (disk, path) => {
          for (const name of names.slice(from, from + SIZES_PER_DEADLINE)) {
            const status = await disk.call("stat", join(path, name)).catch(unlessMissing);
            if (status) files.set(name, status.size);
          }
        });
      }
      return { files, directories };
    },
    deleteTree: (directory, sparing) =>
      at("delete", directory, (disk, path) => {
        const [until, spared] = [performance.now() + deadlineMs / 2, sparing && join(path, sparing)];
        return deleteTree(disk, path, { entries: TREE_ENTRIES_PER_CALL, until, spared });
      }),
    makeDirectory: (directory) => at("make the directory", directory, makeDirectories),
    resolve: (location) => at("resolve", location, async (disk, path) => `${SCHEME}${await resolveLinks(disk, path)}`),
  };
}
