import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Backlog } from "../catalog/backlog.ts";
import type { FindingCounts } from "../catalog/health/counts.ts";
import type { Logger } from "../db/replica.ts";
import type { JobState, Warehouse } from "../generated/types.ts";

const WAREHOUSE_STATES: readonly Warehouse["state"][] = ["owned", "foreign", "unclaimed", "missing", "unreachable"];
const JOB_STATES: readonly JobState[] = ["queued", "running", "succeeded", "failed", "cancelled"];

export interface Metrics {
  /** The given log, with its warnings and errors counted. */
  readonly log: Logger;
  observe(operation: string, status: number, milliseconds: number): void;
  swept(backlog: Backlog): void;
  countedHealth(counts: FindingCounts): void;
  /** Never touches the database, so it costs little and works during an outage. */
  scrape(): Promise<Response>;
}

/** No label holds a name that a user chose, so the number of series is bounded and nothing in them is private. */
export function createMetrics(log: Logger): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name, help, labelNames, registers });
  collectDefaultMetrics({ register: registry });

  const requests = new Histogram({
    name: "lakeward_request_duration_seconds",
    help: "Time to answer a request, by operation and HTTP status",
    labelNames: ["operation", "status"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  const problems = new Counter({
    name: "lakeward_logged_problems_total",
    help: "Warnings and errors, whatever the log level; failed background work is a warning",
    labelNames: ["level"],
    registers,
  });
  const sweptAt = gauge("lakeward_last_sweep_timestamp_seconds", "When a sweep last ended with the database reachable");
  const overdue = gauge("lakeward_overdue_changes", "Tables with an interrupted change that the last sweep left");
  const purging = gauge("lakeward_purges_under_way", "Dropped objects whose files are still being deleted");
  const blocked = gauge("lakeward_purges_blocked", "Dropped objects whose time is up, and that may not be purged");
  const paused = gauge("lakeward_purge_paused", "1 while this deployment does not own all of its warehouses");
  const warehouses = gauge("lakeward_warehouses", "Warehouses by what storage showed at the last heartbeat", "state");
  const tables = gauge("lakeward_table_health", "Branches of Paimon tables, by their health", "status");
  const findings = gauge("lakeward_health_findings", "Branches of Paimon tables that have a finding of a kind", "kind");
  const jobs = gauge("lakeward_jobs", "Jobs that are open, or ended in the last 24 hours", "state");
  const longestWait = gauge("lakeward_job_longest_wait_seconds", "How long ago the oldest queued job was queued");
  const pending = gauge("lakeward_webhook_pending", "Events that wait for the receivers of webhooks");
  const pendingWait = gauge("lakeward_webhook_longest_wait_seconds", "How long ago the oldest of those was queued");
  const expired = gauge("lakeward_webhook_expired", "Events that webhooks have given up, and have not replayed");
  const stopped = gauge("lakeward_webhooks_stopped", "Webhooks that send nothing until an administrator acts");

  function counted(level: "warn" | "error"): Logger["warn"] {
    problems.inc({ level }, 0);
    return (fields, message) => {
      problems.inc({ level });
      log[level](fields, message);
    };
  }

  return {
    log: { debug: log.debug.bind(log), info: log.info.bind(log), warn: counted("warn"), error: counted("error") },
    observe: (operation, status, milliseconds) => requests.observe({ operation, status }, milliseconds / 1_000),
    swept(backlog) {
      sweptAt.setToCurrentTime();
      overdue.set(backlog.overdueChanges);
      purging.set(backlog.purgesUnderWay);
      blocked.set(backlog.purgesBlocked);
      paused.set(Number(backlog.warehouseStates.some((state) => state !== "owned")));
      for (const state of WAREHOUSE_STATES)
        warehouses.set({ state }, backlog.warehouseStates.filter((found) => found === state).length);
      for (const state of JOB_STATES) jobs.set({ state }, backlog.jobs[state] ?? 0);
      longestWait.set(backlog.longestWaitMs / 1_000);
      pending.set(backlog.webhooks.pending);
      pendingWait.set(backlog.webhooks.longestWaitMs / 1_000);
      expired.set(backlog.webhooks.expired);
      stopped.set(backlog.webhooks.stopped);
    },
    countedHealth(counts) {
      for (const [status, count] of Object.entries(counts.tables)) tables.set({ status }, count);
      for (const [kind, count] of Object.entries(counts.findings)) findings.set({ kind }, count);
    },
    scrape: async () => new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } }),
  };
}
