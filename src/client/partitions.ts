import type { ListPartitionsResponse } from "../generated/types.ts";
import type { Client, Input } from "./client.ts";

/** A page that is empty only if nothing more matches. One request tests a bounded number of partitions. */
export async function findPartitions(
  { call }: Pick<Client, "call">,
  { path, query }: Input<"findPartitions">,
): Promise<ListPartitionsResponse> {
  let page = await call("findPartitions", { path, query });
  while (page.partitions.length === 0 && page.nextPageToken)
    page = await call("findPartitions", { path, query: { ...query, pageToken: page.nextPageToken } });
  return page;
}
