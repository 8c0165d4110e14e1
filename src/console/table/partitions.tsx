import { Boxes } from "lucide-react";
import type { ReactNode } from "react";
import { partitionName, startingWith } from "../../client/names.ts";
import { bytes, count } from "../../expression/quantities.ts";
import type { Partition } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import type { OpenTable } from "../data/table.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { FilterBox, NoMatch, useFilter } from "../ui/filter.tsx";
import { Empty } from "../ui/states.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";

export function Partitions({ path, table }: OpenTable): ReactNode {
  const filter = useFilter();
  const pages = usePages(
    ["partitions", path, filter],
    (page) => api.call("listPartitions", { path, query: { ...page, partitionNamePattern: startingWith(filter) } }),
    (reply) => reply.partitions,
  );
  const largest = (pages.data ?? []).reduce((most, { fileSizeInBytes }) => Math.max(most, Number(fileSizeInBytes)), 1);
  const share = ({ fileSizeInBytes }: Partition): string =>
    `${(100 * Math.max(0, Number(fileSizeInBytes))) / largest}%`;
  return (
    <>
      <FilterBox label={`Filter, as in ${table.schema.partitionKeys[0]}=…`} />
      <PagedTable
        label="Partitions"
        pages={pages}
        keyOf={({ spec }) => JSON.stringify(spec)}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={Boxes} title="No partitions yet">
              Each appears with the first commit that writes to it.
            </Empty>
          )
        }
        columns={[
          {
            head: "Partition",
            cell: ({ spec, done }) => (
              <span className="row">
                <code>{partitionName(spec)}</code>
                {done && <Badge tone="good">done</Badge>}
              </span>
            ),
          },
          {
            head: "Size",
            kind: "number",
            cell: (partition) => (
              <span className="meter">
                <span>
                  <i style={{ width: share(partition) }} />
                </span>
                {bytes(partition.fileSizeInBytes)}
              </span>
            ),
          },
          { head: "Rows", kind: "number", cell: ({ recordCount }) => count(recordCount) },
          { head: "Files", kind: "number", cell: ({ fileCount }) => count(fileCount) },
          {
            head: "Buckets",
            kind: "number",
            cell: ({ totalBuckets }) => (totalBuckets > 0 ? count(totalBuckets) : <Muted>–</Muted>),
          },
          {
            head: "Last file",
            kind: "number",
            cell: ({ lastFileCreationTime }) => (
              <Muted>
                <When time={lastFileCreationTime || null} />
              </Muted>
            ),
          },
        ]}
      />
    </>
  );
}
