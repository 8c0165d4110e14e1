import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { bytes, count } from "../../expression/quantities.ts";
import { recordsAreRows, STORED_RECORDS } from "../../expression/records.ts";
import type { TableSnapshot } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { adminPath, type OpenTable } from "../data/table.ts";
import { type Fact, Facts, Muted, When } from "../ui/values.tsx";

export function Totals({ path, table, latest }: OpenTable & { latest: TableSnapshot }): ReactNode {
  const { snapshot, recordCount } = latest;
  const isPlain = recordsAreRows(table.schema, [snapshot]);
  const counted = useQuery({
    queryKey: ["rows", path, snapshot.id],
    queryFn: () => api.call("countRows", { path: adminPath(path) }),
    enabled: !isPlain,
  });
  // A commit may have come between the two replies.
  const exact = counted.data?.snapshotId === snapshot.id ? counted.data.rows : undefined;
  const rows = isPlain ? recordCount : exact;
  const stored: Fact[] = isPlain ? [] : [[STORED_RECORDS.heading, count(recordCount)]];
  return (
    <div className="totals">
      <Facts
        of={[
          [
            "Rows",
            rows === undefined ? <Muted key="rows">{counted.isPending ? "…" : "not counted"}</Muted> : count(rows),
          ],
          ...stored,
          ["Size", bytes(latest.fileSizeInBytes)],
          ["Files", count(latest.fileCount)],
          ["Snapshot", String(snapshot.id)],
          ["Last commit", <When key="time" time={snapshot.timeMillis} />],
        ]}
      />
      {!isPlain && (
        <small>
          {STORED_RECORDS.caveat} {rows === undefined && !counted.isPending && "An engine's COUNT(*) gives the rows."}
        </small>
      )}
    </div>
  );
}
