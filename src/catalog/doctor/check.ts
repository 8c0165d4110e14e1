import type { Finding } from "../../generated/types.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableState } from "../state/table.ts";

export interface Symptom extends Pick<Finding, "problem" | "detail"> {
  readonly repair?: () => Promise<unknown>;
  /** Gives up what is missing. Runs only if the administrator accepts the loss. */
  readonly accept?: () => Promise<unknown>;
}

/** Looks, and changes nothing. */
export type Check = (context: CatalogContext, state: TableState) => Promise<Symptom | undefined>;
