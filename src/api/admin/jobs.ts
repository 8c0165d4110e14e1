import { cancelJob } from "../../catalog/jobs/cancel.ts";
import { getJob, listJobs } from "../../catalog/jobs/read.ts";
import { startJob } from "../../catalog/jobs/request.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const jobHandlers = {
  startJob: ({ catalog, table, body }) => startJob(catalog, table, body),
  listJobs: ({ catalog, query }) => paged("jobs", listJobs(catalog, query)),
  getJob: ({ catalog, path }) => getJob(catalog, path.id),
  cancelJob: ({ catalog, path }) => cancelJob(catalog, path.id),
} satisfies Handlers<"jobs">;
