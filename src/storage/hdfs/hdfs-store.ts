import { splitLocation } from "../location.ts";
import { FileTooLarge, type SizedListing, type Store } from "../store.ts";
import { type Call, withCall } from "./call.ts";
import type { Cluster } from "./cluster.ts";
import { deleteFiles, deleteTree } from "./deletion.ts";
import { ensureDirectory, prepareTable } from "./directories.ts";
import { Failure } from "./failures.ts";
import { download, downloadRange, listPage, type Page, status } from "./operations.ts";
import { createFile, writeFile } from "./publish.ts";
import { findFile, underOwnNames } from "./set-aside.ts";

function pathOf(location: string): string {
  const { path } = splitLocation(location);
  // Names come from users, so this is the last guard against one that climbs out of its table.
  if (/\/\.\.?(?:\/|$)/.test(path)) throw new Failure("it is not a canonical location");
  return path || "/";
}

/** HDFS allows no colon in a name, and Hadoop's versions differ in how they say so. */
function writablePathOf(location: string): string {
  const path = pathOf(location);
  if (path.includes(":")) throw new Failure("HDFS allows no colon in a name", { code: "EILSEQ" });
  return path;
}

export function hdfsStore(cluster: Cluster): Store {
  function reading<T>(verb: string, location: string, work: (call: Call, path: string) => Promise<T>): Promise<T> {
    return withCall(cluster, `${verb} ${location}`, (call) => work(call, pathOf(location)));
  }

  function writing<T>(verb: string, location: string, work: (call: Call, path: string) => Promise<T>): Promise<T> {
    return withCall(cluster, `${verb} ${location}`, (call) => work(call, writablePathOf(location)));
  }

  async function listSizes(directory: string): Promise<SizedListing> {
    const files = new Map<string, number>();
    const directories = new Set<string>();
    let page: Page = { entries: [], more: true };
    while (page.more) {
      const last = page.entries.at(-1)?.pathSuffix;
      page = await reading("list", directory, (call, path) => listPage(call, path, last));
      for (const { type, pathSuffix, length } of page.entries) {
        if (type === "DIRECTORY") directories.add(pathSuffix);
        else files.set(pathSuffix, length);
      }
    }
    return { files: underOwnNames(files), directories: [...directories] };
  }

  return {
    async read(location, limit) {
      const found = await reading("read", location, (call, path) =>
        findFile(call, path, (_, at) => download(call, at, limit)),
      );
      if (typeof found === "number") throw new FileTooLarge(location, limit, found);
      return found;
    },
    readRange: (location, offset, length) =>
      reading("read", location, (call, path) => downloadRange(call, path, offset, length)),
    exists: (location) =>
      reading("look for", location, async (call, path) => (await findFile(call, path, status))?.type === "FILE"),
    create: (location, content) =>
      writing("write", location, async (call, path) => {
        await prepareTable(call, path);
        return createFile(call, path, content);
      }),
    write: (location, content) => writing("write", location, (call, path) => writeFile(call, path, content)),
    delete: (locations) =>
      withCall(cluster, `delete ${locations[0]}${locations.length > 1 ? " and others" : ""}`, (call) =>
        deleteFiles(call, locations.map(pathOf)),
      ),
    async list(directory) {
      const { files, directories } = await listSizes(directory);
      return { files: [...files.keys()], directories };
    },
    listSizes,
    deleteTree: (directory, sparing) => reading("delete", directory, (call, path) => deleteTree(call, path, sparing)),
    makeDirectory: (directory) =>
      writing("make the directory", directory, async (call, path) => {
        await ensureDirectory(call, path);
      }),
    resolve: async (location) => location,
  };
}
