import { unsupported } from "../../paimon/errors.ts";
import type { Handlers } from "../handler.ts";

export const jobHandlers = {
  startJob: () => Promise.reject(unsupported("This server cannot do that yet.")),
  listJobs: () => Promise.reject(unsupported("This server cannot do that yet.")),
  getJob: () => Promise.reject(unsupported("This server cannot do that yet.")),
  cancelJob: () => Promise.reject(unsupported("This server cannot do that yet.")),
} satisfies Handlers<"jobs">;
