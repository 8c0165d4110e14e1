import { type Evidence, hints } from "../../src/console/health/rules.ts";

const DAY = 86_400_000;

function partition(dt: string, recordCount: number): Evidence["partitions"][number] {
  return { spec: { dt, region: "eu" }, recordCount, fileSizeInBytes: 1_000, fileCount: 10, totalBuckets: 1 };
}

/** A table that raises every hint. The engines' `HealthFixTest` makes a small one of this name and shape. */
const AILING: Evidence = {
  name: { database: "health", table: "ailing" },
  options: { bucket: "1" },
  now: 2 * DAY,
  earliest: { id: 1, timeMillis: 0 },
  latest: { id: 100, timeMillis: DAY },
  partitions: [partition("2030-01-01", 100_000), partition("2030-01-02", 1), partition("2030-01-03", 1)],
  consumers: [{ consumerId: "gone", nextSnapshot: 1, unread: null }],
};

/** The SQL that the console shows, by the hint's title and by engine, as JSON. */
export const HEALTH_FIXES = JSON.stringify(Object.fromEntries(hints(AILING).map(({ title, fix }) => [title, fix])));
