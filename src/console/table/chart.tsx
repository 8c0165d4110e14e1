import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from "recharts";
import { counted, span, timestamp } from "../../expression/quantities.ts";
import type { RecordWords } from "../../expression/records.ts";
import type { Interval, Timeline } from "./timeline.ts";

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--muted)", fontSize: 11 } };
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact" });
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const DATE = { month: "short", day: "numeric" } as const;

/** By the shortest interval that each suits. */
const TICK_FORMATS: readonly (readonly [number, Intl.DateTimeFormatOptions])[] = [
  [30 * 86_400_000, { year: "numeric", month: "short" }],
  [43_200_000, DATE],
  [3_600_000, { ...DATE, ...CLOCK }],
  [60_000, CLOCK],
  [0, { ...CLOCK, second: "2-digit" }],
];

function Reading({ interval, noun }: { interval: Interval | undefined; noun: string }): ReactNode {
  return (
    interval && (
      <div className="reading">
        <small>From {timestamp(interval.start)}</small>
        <span>{counted(interval.rows ?? -1, noun)}</span>
        <span>{counted(interval.commits, "commit")}</span>
      </div>
    )
  );
}

export default function Chart({ step, intervals, words }: Timeline & { words: RecordWords }): ReactNode {
  const format = TICK_FORMATS.find(([shortest]) => step >= shortest)?.[1];
  // Only the drawing is rounded: the reading comes from the interval itself.
  const points = intervals.map((interval) => ({
    ...interval,
    rows: interval.rows === null ? null : Number(interval.rows),
  }));
  return (
    <>
      <div className="legend row">
        <span className="line">{words.heading}</span>
        <span className="bars end">Commits per {span(step).replace(/^1 /, "")}</span>
      </div>
      <ComposedChart
        responsive
        width="100%"
        height={196}
        data={points}
        margin={{ top: 8 }}
        aria-label={`Commits and ${words.noun}s over time`}
      >
        <CartesianGrid yAxisId="rows" vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="start"
          minTickGap={40}
          tickFormatter={(time) => new Date(time).toLocaleString("en-US", format)}
        />
        <YAxis {...AXIS} yAxisId="rows" width={44} allowDecimals={false} tickFormatter={COMPACT.format} />
        <YAxis {...AXIS} yAxisId="commits" width={28} orientation="right" allowDecimals={false} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--line-strong)" }}
          content={({ label }) => (
            <Reading noun={words.noun} interval={intervals.find(({ start }) => start === label)} />
          )}
        />
        <Bar
          yAxisId="commits"
          dataKey="commits"
          fill="var(--bars)"
          radius={[2, 2, 0, 0]}
          maxBarSize={24}
          isAnimationActive={false}
        />
        <Line
          yAxisId="rows"
          dataKey="rows"
          stroke="var(--accent)"
          strokeWidth={2}
          dot={points.length < 3}
          isAnimationActive={false}
        />
      </ComposedChart>
    </>
  );
}
