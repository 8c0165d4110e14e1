import { healthHandlers } from "../../src/api/admin/health.ts";
import { jobHandlers } from "../../src/api/admin/jobs.ts";
import { maintenanceHandlers } from "../../src/api/admin/maintenance.ts";
import { trashHandlers } from "../../src/api/admin/trash.ts";
import { warehouseHandlers } from "../../src/api/admin/warehouses.ts";
import { branchHandlers } from "../../src/api/paimon/branches.ts";
import { historyHandlers } from "../../src/api/paimon/history.ts";
import { tableHandlers } from "../../src/api/paimon/tables.ts";

export const HANDLERS = {
  ...tableHandlers,
  ...historyHandlers,
  ...branchHandlers,
  ...trashHandlers,
  ...maintenanceHandlers,
  ...warehouseHandlers,
  ...healthHandlers,
  ...jobHandlers,
};

/** Status 0: no reply came. */
export interface Reply<Body = unknown> {
  readonly status: number;
  readonly body?: Body;
  readonly resourceType?: string | undefined;
}

/** How the model follows one copy of a request. */
export interface Watch<Body> {
  /** The database has just recorded its change. */
  applied?(detail: Record<string, unknown>): void;
  /** The replica has answered, whether or not the client will hear. */
  answered?(reply: Reply<Body>): void;
}

export interface Call<Body = unknown> {
  readonly operation: keyof typeof HANDLERS;
  readonly path?: Record<string, string>;
  readonly body?: object;
  /** Without one, the administrator sends it. */
  readonly token?: string;
  /** For the trace. */
  readonly label: string;
  /** The network may deliver it twice. */
  readonly repeatable?: boolean;
  /** Called as each copy arrives at a replica. */
  readonly watch?: (() => Watch<Body>) | undefined;
}
