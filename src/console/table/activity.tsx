import { lazy, type ReactNode, Suspense } from "react";
import { counted } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import type { OpenTable } from "../data/table.ts";
import { useSnapshots } from "../data/table-queries.ts";
import { Section } from "../ui/page.tsx";
import { Loaded, Loading } from "../ui/states.tsx";
import { timeline } from "./timeline.ts";

const Chart = lazy(() => import("./chart.tsx"));

export function Activity({ path, table }: OpenTable): ReactNode {
  const pages = useSnapshots(path);
  const words = recordWords(table.schema, pages.data);
  const extent = pages.data && `${pages.hasNextPage ? "The latest " : ""}${counted(pages.data.length, "snapshot")}`;
  return (
    <Section title={`Commits and ${words.noun}s`} actions={<span className="muted">{extent}</span>}>
      <div className="chart">
        <Loaded query={pages}>
          {(snapshots) => (
            <Suspense fallback={<Loading />}>
              <Chart {...timeline(snapshots)} words={words} />
            </Suspense>
          )}
        </Loaded>
      </div>
    </Section>
  );
}
