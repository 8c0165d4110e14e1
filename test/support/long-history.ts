import { stringifyJson } from "../../src/paimon/json.ts";
import { branchAt, folderOf } from "./history.ts";
import { countedCatalog } from "./round-trips.ts";
import type { TestServer } from "./server.ts";
import { newTable, snapshot } from "./tables.ts";

/** A table whose round trips are counted, with snapshot 1 on main and on its branch `b`. */
export async function countedTable(server: TestServer, options = {}) {
  const catalog = await countedCatalog(server, options);
  const main = await newTable(server, {}, catalog.api);
  await main.commit();
  const branches = { main, b: await branchAt(main, main, "b", 1) };
  const { objects } = catalog.fake;
  const keyOf = (path) => `${main.root.replace("s3://", "")}/${path}`;
  const put = (path, text) => objects.set(keyOf(path), Buffer.from(text));
  const names = (folder) =>
    [...objects.keys()].flatMap((key) => (key.startsWith(keyOf(`${folder}/`)) ? [key.split("/").at(-1)] : []));

  /** Writes the snapshots up to `headId` past the server, which is quicker, and has it take them in. */
  async function grow(branch, headId, more = {}) {
    const folder = folderOf(branch, "snapshot");
    for (let id = 2; id < headId; id++) put(`${folder}/snapshot-${id}`, stringifyJson(snapshot(id, more)));
    put(`${folder}/snapshot-${headId}`, stringifyJson(snapshot(headId)));
    put(`${folder}/LATEST`, String(headId));
    await branches[branch].call("createTag", { body: { tagName: `${branch}-head` } });
  }

  return {
    ...catalog,
    main,
    keyOf,
    put,
    names,
    grow,
    text: (path) => objects.get(keyOf(path))?.toString(),
    snapshotIds: (branch) =>
      names(folderOf(branch, "snapshot"))
        .flatMap((name) => (name.startsWith("snapshot-") ? [Number(name.split("-")[1])] : []))
        .sort((a, b) => a - b),
  };
}

export const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
