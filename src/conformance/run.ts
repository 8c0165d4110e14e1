import { parseAddress } from "../client/client.ts";
import type { OperationId } from "../generated/operations.ts";
import type { Check } from "./check.ts";
import { removeDatabase } from "./cleanup.ts";
import { type Evidence, evidenceOf } from "./evidence.ts";
import { errorOf, type Line } from "./exchange.ts";
import { handshake } from "./families/config.ts";
import { Probe, Skipped, type Trial, Unmet } from "./probe.ts";
import { authOf, secretsOf, type Target } from "./target.ts";

/** After this many checks in a row without a reply, the others would only wait out their deadlines too. */
const SILENT_CHECKS = 3;

export type Status = "passed" | "failed" | "unsupported" | "skipped";

interface Outcome {
  readonly status: Status;
  /** Why it was skipped, or which operation is unsupported. */
  readonly note?: string;
  readonly failure?: Evidence;
}

export interface Result extends Omit<Check, "run">, Outcome {
  readonly milliseconds: number;
  /** The operations that it called. */
  readonly operations: readonly OperationId[];
}

export interface Report {
  readonly uri: string;
  readonly warehouse?: string;
  readonly startedAt: string;
  readonly milliseconds: number;
  /** The run was complete, every required check passed and nothing was left behind. */
  readonly passed: boolean;
  readonly interrupted: boolean;
  readonly counts: Record<Status, number>;
  /** Databases that the kit made, or may have made, and could not drop. */
  readonly leftovers: readonly string[];
  readonly results: readonly Result[];
}

export interface RunOptions {
  /** A failed optional check fails the run too. */
  readonly strict?: boolean;
  /** Ends the run after the request in flight, and the clean-up. */
  readonly signal?: AbortSignal;
  /** Told of each check that was begun, as it ends. */
  readonly onResult?: (result: Result) => void;
}

export const DATABASE_PREFIX = "conformance_";

const INTERRUPTED = "The run was interrupted.";

/** The kit's own trouble with a reply is the reply's fault: a client would trip over it too. */
function asUnmet(error: unknown, { exchanges }: Trial): Unmet {
  if (error instanceof Unmet) return error;
  return new Unmet(exchanges.at(-1), "the reply", { path: [], expected: "usable", actual: String(error) });
}

function outcomeOf(error: unknown, check: Check, trial: Trial, secrets: readonly string[]): Outcome {
  if (error instanceof Skipped) return { status: "skipped", note: error.message };
  if (trial.signal?.aborted && error === trial.signal.reason) return { status: "skipped", note: INTERRUPTED };
  const unmet = asUnmet(error, trial);
  const { exchange } = unmet;
  if (check.level === "optional" && exchange && [exchange.reply?.status, errorOf(exchange)?.code].includes(501)) {
    return { status: "unsupported", note: `${exchange.operation} answered 501.` };
  }
  return { status: "failed", failure: evidenceOf(unmet, secrets) };
}

/** What a client takes from the configuration: the prefix, and headers for all later calls. */
function sessionOf(options: Record<string, string>): { prefix: string; headers: Record<string, string> } {
  const headers = Object.entries(options).filter(([key]) => key.startsWith("header."));
  return {
    prefix: options.prefix ?? "",
    headers: Object.fromEntries(headers.map(([key, value]) => [key.slice("header.".length), value])),
  };
}

/** Runs the handshake and then the checks, one at a time, each in databases of its own that are dropped after it. */
export async function runChecks(target: Target, checks: readonly Check[], options: RunOptions = {}): Promise<Report> {
  const { strict, signal, onResult } = options;
  const { uri, warehouse, credentials, timeoutMs } = target;
  parseAddress(uri);
  const started = new Date();
  const runId = crypto.randomUUID().slice(-12);
  const secrets = secretsOf(credentials);
  const results: Result[] = [];
  const leftovers: string[] = [];
  let line: Line = { uri, timeoutMs, auth: credentials && authOf(credentials) };
  let prefix = "";
  let names = 0;
  let silent = 0;
  // Of one length, so that no name is the start of another.
  const newName = (): string => `${DATABASE_PREFIX}${runId}_${String(++names).padStart(3, "0")}`;

  function obstacle(check: Check): string | undefined {
    if (signal?.aborted) return INTERRUPTED;
    if (check !== handshake && !prefix) return `It needs ${handshake.id} to pass.`;
    return silent >= SILENT_CHECKS ? "The server has stopped answering." : undefined;
  }

  async function attempt(check: Check, trial: Trial): Promise<Outcome> {
    const probe = new Probe(trial, line, { prefix, database: "", table: "" });
    try {
      if (check === handshake) {
        const session = sessionOf(await handshake.run(probe));
        secrets.push(...Object.values(session.headers));
        line = { ...line, headers: session.headers };
        prefix = session.prefix;
      } else {
        await check.run(probe);
      }
      return { status: "passed" };
    } catch (error) {
      return outcomeOf(error, check, trial, secrets);
    }
  }

  for (const check of new Set([handshake, ...checks])) {
    const begun = Date.now();
    const trial: Trial = { target, signal, newName, exchanges: [], databases: new Set() };
    const note = obstacle(check);
    const outcome: Outcome = note ? { status: "skipped", note } : await attempt(check, trial);
    for (const database of trial.databases) {
      if (!(await removeDatabase(line, { prefix, database }).catch(() => false))) leftovers.push(database);
    }
    if (trial.exchanges.length > 0) silent = trial.exchanges.some(({ reply }) => reply) ? 0 : silent + 1;
    const { id, level, title, reason } = check;
    const operations = [...new Set(trial.exchanges.map(({ operation }) => operation))];
    const result = { id, level, title, reason, ...outcome, milliseconds: Date.now() - begun, operations };
    results.push(result);
    if (!note) onResult?.(result);
  }

  const counts = { passed: 0, failed: 0, unsupported: 0, skipped: 0 };
  for (const { status } of results) counts[status]++;
  const interrupted = signal?.aborted ?? false;
  const met = results.every(({ level, status }) => level === "optional" || status === "passed");
  return {
    uri,
    warehouse,
    startedAt: started.toISOString(),
    milliseconds: Date.now() - started.getTime(),
    passed: met && !interrupted && leftovers.length === 0 && !(strict && counts.failed > 0),
    interrupted,
    counts,
    leftovers,
    results,
  };
}
