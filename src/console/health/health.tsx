import { useQuery } from "@tanstack/react-query";
import { ChevronDown, CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { counted, isKnown } from "../../expression/quantities.ts";
import type { TableSnapshot } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import type { OpenTable, TablePath } from "../data/table.ts";
import { fetchConsumers, fetchSnapshot } from "../data/table-queries.ts";
import { Code } from "../ui/code.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Evidence, type Hint, hints } from "./rules.ts";

type Sample = Pick<Evidence, "earliest" | "partitions" | "consumers"> & { readonly limits: string[] };

async function fetchSample(path: TablePath): Promise<Sample> {
  const [earliest, { partitions, nextPageToken: morePartitions }, { consumers, nextPageToken: moreConsumers }] =
    await Promise.all([
      fetchSnapshot(path, "EARLIEST"),
      api.call("listPartitions", { path, query: { maxResults: 1_000 } }),
      fetchConsumers(path),
    ]);
  const limits = [
    morePartitions && counted(partitions.length, "partition"),
    moreConsumers && counted(consumers.length, "consumer"),
  ];
  return { earliest, partitions, consumers, limits: limits.flatMap((limit) => limit || []) };
}

function HintList({ found, measured }: { found: Hint[]; measured: boolean }): ReactNode {
  if (found.length === 0) {
    return (
      <Empty icon={CircleCheck} title="Nothing needs attention">
        {measured
          ? "No small files, skew, stalled consumer or pile of snapshots."
          : "No stalled consumer or pile of snapshots. The files' statistics are not known."}
      </Empty>
    );
  }
  return (
    <div className="hints">
      {found.map(({ title, finding, advice, fix }) => (
        <details key={finding}>
          <summary>
            <TriangleAlert size={16} />
            <span>
              <strong>{title}</strong>
              {finding}
            </span>
            <ChevronDown size={16} />
          </summary>
          <p>{advice}</p>
          <Code variants={fix} />
        </details>
      ))}
    </div>
  );
}

export function Health({ open: { path, table }, latest }: { open: OpenTable; latest: TableSnapshot }): ReactNode {
  const sample = useQuery({ queryKey: ["health", path], queryFn: () => fetchSample(path) });
  const limits = sample.data?.limits.join(" and ");
  return (
    <Section title="Health" actions={limits && <span className="muted">From the first {limits}</span>}>
      <Loaded query={sample}>
        {(statistics) => (
          <HintList
            measured={isKnown(latest.fileCount)}
            found={hints({
              ...statistics,
              name: path,
              options: table.schema.options,
              latest: latest.snapshot,
              now: Date.now(),
            })}
          />
        )}
      </Loaded>
    </Section>
  );
}
