import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { bytes, counted } from "../../expression/quantities.ts";
import type { TableHealth } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import type { Place } from "../maintenance/place.ts";
import { RunDialog, type RunRequest } from "../maintenance/run-now.tsx";
import { BranchLink } from "../ui/branch-link.tsx";
import { More } from "../ui/data-table.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { When } from "../ui/values.tsx";
import { HealthBadge } from "./badge.tsx";
import { Findings } from "./findings.tsx";

const PAGE_SIZE = 25;
const REFRESH_MS = 10_000;

function Figures({ of: { figures, checkedAt } }: { of: TableHealth }): ReactNode {
  const { fileCount, fileSizeInBytes } = figures;
  return (
    <small className="row wrap">
      {fileCount !== undefined && <span>{counted(fileCount, "file")}</span>}
      {fileSizeInBytes !== undefined && <span>{bytes(fileSizeInBytes)}</span>}
      {checkedAt !== undefined && (
        <span>
          checked <When time={checkedAt} />
        </span>
      )}
    </small>
  );
}

/** The tables of a catalog or a database that need something, in the server's order: worst first. */
export function HealthList({ catalog, database }: Place): ReactNode {
  const pages = usePages(
    ["health", catalog, database],
    (page) => api.call("listHealth", { path: { catalog }, query: { ...page, database } }),
    (reply) => reply.tables,
    { maxResults: PAGE_SIZE, refreshMs: () => REFRESH_MS },
  );
  // Kept here, since a table leaves the list once its job has mended it.
  const [request, setRequest] = useState<RunRequest>();
  return (
    <>
      <Loaded query={pages}>
        {(tables) => (
          <>
            {tables.length === 0 && !pages.hasNextPage && (
              <Empty icon={CircleCheck} title="No findings to show">
                This covers the Paimon tables whose statistics you may see, as of their last check.
              </Empty>
            )}
            {tables.map((health) => (
              <article key={JSON.stringify([health.database, health.table, health.branch])} className="table-health">
                <header className="row wrap">
                  <BranchLink catalog={catalog} to={health} />
                  <HealthBadge status={health.status} />
                  <Figures of={health} />
                </header>
                <Findings of={health} onRun={setRequest} />
              </article>
            ))}
            <More pages={pages} />
          </>
        )}
      </Loaded>
      {request && <RunDialog catalog={catalog} request={request} close={() => setRequest(undefined)} />}
    </>
  );
}
