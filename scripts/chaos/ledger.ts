import type { PartitionStatistics } from "../../src/generated/types.ts";
import type { Reply } from "./exchange.ts";
import { isAcknowledgement, isRefusal } from "./proxy.ts";

/** What the servers said to the copies of one request. */
export type Answer = "acknowledged" | "refused" | "notApplied" | "unknown" | "rejected";

/** One snapshot that a writer offered. A commit may take several. */
export interface Attempt {
  readonly snapshotId: number;
  /** The snapshot, exactly as sent. */
  readonly text: string;
  readonly answers: Answer[];
}

/** A batch of rows that a writer has to get into its table once. */
export interface Commit {
  readonly name: string;
  readonly statistics: PartitionStatistics;
  readonly attempts: Attempt[];
}

/** What the writers of one table did and were told. */
export interface TableLedger {
  readonly name: string;
  readonly id: string;
  readonly location: string;
  readonly commits: Commit[];
  /** The options whose setting was acknowledged. */
  readonly options: string[];
  /** The newest snapshot that any reply has vouched for. */
  head: number;
  /** When the newest acknowledged commit was sent. */
  lastCommit: number;
}

export interface Ledger {
  readonly tables: TableLedger[];
  /** Broken guarantees. */
  readonly violations: string[];
  /** Commits that their writers know to have landed. */
  finished: number;
  /** Those of them whose reply was lost, and which the writer found on storage. */
  foundOnStorage: number;
  /** Requests that got a 5xx or no reply. */
  failures: number;
}

export function answerOf(reply: Reply | undefined): Answer {
  if (isAcknowledgement(reply)) return "acknowledged";
  if (isRefusal(reply)) return "refused";
  if (reply?.status === 503) return "notApplied";
  return !reply || reply.status >= 500 ? "unknown" : "rejected";
}
