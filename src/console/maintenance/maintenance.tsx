import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mayRunJobs, useRights } from "../data/rights.ts";
import type { OpenTable } from "../data/table.ts";
import { Jobs } from "./jobs.tsx";
import type { Place } from "./place.ts";
import { NearerPolicies } from "./policies.tsx";
import { Policy } from "./policy.tsx";
import { RunDialog } from "./run-now.tsx";

/** The tab of a catalog or a database. */
export function Maintenance(place: Place): ReactNode {
  return (
    <>
      <Policy place={place} />
      {place.database === undefined && <NearerPolicies catalog={place.catalog} />}
      <Jobs place={place} />
    </>
  );
}

export function TableMaintenance({ root: { prefix: catalog, database, table }, branch }: OpenTable): ReactNode {
  const place = { catalog, database, table };
  const [isAsking, setAsking] = useState(false);
  const run = mayRunJobs(useRights()) && (
    <button type="button" onClick={() => setAsking(true)}>
      <Play size={14} />
      Run a task
    </button>
  );
  return (
    <>
      <Policy place={place} />
      <Jobs place={place} actions={run} />
      {isAsking && <RunDialog catalog={catalog} request={{ database, table, branch }} close={() => setAsking(false)} />}
    </>
  );
}
