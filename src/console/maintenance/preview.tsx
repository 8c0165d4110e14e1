import { type InfiniteData, skipToken, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { TASK_TEXT } from "../../client/maintenance-text.ts";
import { userMessage } from "../../client/user-message.ts";
import { counted } from "../../expression/quantities.ts";
import type { MaintenanceSettings, PlannedTask, PreviewMaintenanceResponse } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { BranchLink } from "../ui/branch-link.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Loading, Notice } from "../ui/states.tsx";
import { Badge, Prose } from "../ui/values.tsx";
import { inputOf, type Place } from "./place.ts";

const PAGE_SIZE = 25;

type PreviewQuery = UseInfiniteQueryResult<InfiniteData<PreviewMaintenanceResponse>>;

/** It is fetched anew for each dialog, and not at all without settings. */
export function usePreview(place: Place, body: MaintenanceSettings | undefined): PreviewQuery {
  const { path, query } = inputOf(place);
  return useInfiniteQuery({
    queryKey: ["preview", place, body],
    initialPageParam: "",
    queryFn: body
      ? ({ pageParam }) =>
          api.call("previewMaintenance", {
            path,
            query: { ...query, maxResults: PAGE_SIZE, pageToken: pageParam || undefined },
            body,
          })
      : skipToken,
    getNextPageParam: (page) => page.nextPageToken,
    gcTime: 0,
  });
}

function Work({ of: { task, detail, leftAlone } }: { of: PlannedTask }): ReactNode {
  return (
    <div className="explained">
      <div className="row wrap">
        {TASK_TEXT[task].label}
        {leftAlone && <Badge>left alone</Badge>}
      </div>
      <Prose>{leftAlone ? `${detail} ${leftAlone}` : detail}</Prose>
    </div>
  );
}

export function Preview({ catalog, query }: { catalog: string; query: PreviewQuery }): ReactNode {
  const { data, error, hasNextPage, isFetchingNextPage, fetchNextPage } = query;
  const unchecked = data?.pages[0]?.unchecked ?? 0;
  return (
    <fieldset className="preview">
      <legend>What it would do now</legend>
      {error && <Notice tone="danger">{userMessage(error)}</Notice>}
      {!data && !error && <Loading />}
      {data && (
        <DataTable
          label="Preview"
          rows={data.pages.flatMap(({ tasks }) => tasks)}
          keyOf={({ database, table, branch, task }) => JSON.stringify([database, table, branch, task])}
          empty={!hasNextPage && <p className="blank">Nothing, on the tables that have been checked.</p>}
          columns={[
            { head: "Table", cell: (planned) => <BranchLink catalog={catalog} to={planned} /> },
            { head: "Work", kind: "roomy", cell: (planned) => <Work of={planned} /> },
          ]}
        />
      )}
      {hasNextPage && (
        <button type="button" disabled={isFetchingNextPage} onClick={() => fetchNextPage()}>
          Show more
        </button>
      )}
      {unchecked > 0 && (
        <Notice>Left out, since they are not checked yet or have files missing: {counted(unchecked, "table")}.</Notice>
      )}
    </fieldset>
  );
}
