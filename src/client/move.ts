import type { MoveProblem, MoveWarehouseRequest, MoveWarehouseResponse } from "../generated/types.ts";
import type { Client } from "./client.ts";

export type MoveReport = Omit<MoveWarehouseResponse, "nextPageToken">;

/** Runs a move, or its dry run, through all of its pages. */
export async function runMove(
  call: Client["call"],
  catalog: string,
  request: MoveWarehouseRequest,
  onProgress?: (checked: number, problems: number) => void,
): Promise<MoveReport> {
  const problems: MoveProblem[] = [];
  let checked = 0;
  for (let body = request; ; ) {
    const { nextPageToken, ...page } = await call("moveWarehouse", { path: { catalog }, body });
    problems.push(...page.problems);
    checked += page.checked;
    onProgress?.(checked, problems.length);
    if (nextPageToken === null) return { ...page, checked, problems };
    body = { ...request, pageToken: nextPageToken };
  }
}
