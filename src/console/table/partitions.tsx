import { useQuery } from "@tanstack/react-query";
import { Boxes, FolderTree, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { findPartitions } from "../../client/partitions.ts";
import { partitionTitle } from "../../expression/partition-names.ts";
import { bytes, count } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import { visible } from "../../expression/visible.ts";
import type { Partition } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { adminPath, hasHistory, type OpenTable, partitionsAreDirectories } from "../data/table.ts";
import { latestQuery } from "../data/table-queries.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { FilterBox, useFilter } from "../ui/filter.tsx";
import { Empty } from "../ui/states.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";

function Listed({ path, table: { schema } }: OpenTable): ReactNode {
  const filter = useFilter();
  const title = partitionTitle(schema);
  const latest = useQuery({ ...latestQuery(path), enabled: hasHistory(schema) }).data;
  const words = recordWords(schema, latest ? [latest.snapshot] : []);
  const keys = schema.partitionKeys.map((key) => `${visible(key)}=…`).join(" ");
  const pages = usePages(
    ["partitions", path, filter],
    (page) => findPartitions(api, { path: adminPath(path), query: { ...page, q: filter } }),
    (reply) => reply.partitions,
  );
  const largest = (pages.data ?? []).reduce((most, { fileSizeInBytes }) => Math.max(most, Number(fileSizeInBytes)), 1);
  const share = ({ fileSizeInBytes }: Partition): string =>
    `${(100 * Math.max(0, Number(fileSizeInBytes))) / largest}%`;
  return (
    <>
      <FilterBox label={`Filter, as in ${keys}`} />
      <PagedTable
        label="Partitions"
        pages={pages}
        keyOf={({ spec }) => JSON.stringify(spec)}
        empty={
          filter ? (
            <Empty icon={SearchX} title={`No partition matches “${filter}”`}>
              Type any part of a value as it is shown, or {keys} for values that start so. Quotes match a whole value.
            </Empty>
          ) : (
            <Empty icon={Boxes} title="No partitions yet">
              Each appears when an engine first writes to it.
            </Empty>
          )
        }
        columns={[
          {
            head: "Partition",
            cell: ({ spec, done }) => (
              <span className="row">
                <code>{title(spec)}</code>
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
          { head: words.heading, kind: "number", cell: ({ recordCount }) => count(recordCount) },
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

export function Partitions(open: OpenTable): ReactNode {
  if (!partitionsAreDirectories(open.table)) return <Listed {...open} />;
  return (
    <Empty icon={FolderTree} title="Its partitions are its directories">
      Engines find them on storage, and SHOW PARTITIONS lists them. The catalog keeps a list only for a managed format
      table with the option <code>metastore.partitioned-table</code>.
    </Empty>
  );
}
