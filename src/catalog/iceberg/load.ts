import { LRUCache } from "lru-cache";
import { memoizePer, perProcess } from "../../db/replica.ts";
import { READERS, type Reader, readsMilliseconds } from "../../iceberg/readers.ts";
import { unavailable } from "../../paimon/errors.ts";
import { Inexact } from "../../paimon/exact/inexact.ts";
import { withCurrentHead } from "../changes/head-check.ts";
import type { CatalogContext } from "../core/context.ts";
import { attempt, withinTime } from "../core/failures.ts";
import type { Services } from "../core/services.ts";
import { ageOf } from "../exact/current.ts";
import { tooOld } from "../exact/refusals.ts";
import { branchResource, schemaOf, type TableState } from "../state/table.ts";
import { millisecondsRefused } from "./judge.ts";
import { type Rendered, render } from "./render.ts";
import { buildView } from "./view.ts";

/** Clients expire snapshots and write tags without telling the server, which notices this soon. */
const RECHECK_AFTER_MS = 10_000;
/** DuckDB gives up after 30 seconds. */
const LONGEST_WAIT_MS = 25_000;
const CACHE_BYTES = 32_000_000;

export interface Loaded extends Rendered {
  /** Set if newer commits are left out. */
  readonly ageSeconds: number | undefined;
}

/** What one kind of reader is answered. */
interface Answer {
  readonly table: Pick<TableState["table"], "version" | "location" | "icebergMaxAge">;
  readonly validUntil: number;
  readonly outcome: Inexact | (Rendered & { readonly behindSince: number | undefined });
}

const answersOf = perProcess(
  (_: Services) =>
    new LRUCache<string, Answer>({
      maxSize: CACHE_BYTES,
      sizeCalculation: ({ outcome }) => 1_000 + (outcome instanceof Inexact ? 0 : outcome.metadata.text.length),
    }),
);

/** A branch is derived by one request of a replica at a time. */
const runningOn = memoizePer((_: Services) => new Map<string, Promise<unknown>>());

function cacheKey({ branch }: TableState, reader: Reader): string {
  return `${branch.id} ${reader}`;
}

/** Has the next load look at storage. */
export function forgetAnswers({ services }: CatalogContext, state: TableState): void {
  for (const reader of READERS) answersOf(services).delete(cacheKey(state, reader));
}

function cached({ services, time }: CatalogContext, { table }: TableState, key: string): Answer | undefined {
  const answer = answersOf(services).get(key);
  if (!answer || time >= answer.validUntil || answer.table.version < table.version) return undefined;
  return answer.table.location === table.location && answer.table.icebergMaxAge === table.icebergMaxAge
    ? answer
    : undefined;
}

async function answerFromStorage(context: CatalogContext, state: TableState, reader: Reader): Promise<Answer> {
  const { services, catalog } = context;
  const { version, location, icebergMaxAge } = state.table;
  const table = { version, location, icebergMaxAge };
  const former = answersOf(services).get(cacheKey(state, reader))?.outcome;
  try {
    const view = await buildView(context, state);
    if (view.millisecondColumns.length > 0 && !readsMilliseconds(reader))
      throw millisecondsRefused(view.millisecondColumns, catalog.name);
    const rendered = await render(view, state, reader, former instanceof Inexact ? undefined : former);
    const validUntil = services.now() + (view.isComplete ? RECHECK_AFTER_MS : 0);
    return { table, validUntil, outcome: { ...rendered, behindSince: view.behindSince } };
  } catch (error) {
    if (!(error instanceof Inexact)) throw error;
    return { table, validUntil: services.now() + RECHECK_AFTER_MS, outcome: error };
  }
}

/** The work goes on if the request stops waiting for it. */
async function refresh(context: CatalogContext, state: TableState, reader: Reader): Promise<Answer> {
  const { services } = context;
  const { id } = state.branch;
  const key = cacheKey(state, reader);
  const running = runningOn(services);
  const answering = Promise.resolve(running.get(id)).then(async () => {
    const answer = cached(context, state, key) ?? (await answerFromStorage(context, state, reader));
    answersOf(services).set(key, answer);
    return answer;
  });
  const done: Promise<unknown> = attempt(services, "prepare a table for Iceberg readers", () => answering).finally(
    () => running.get(id) === done && running.delete(id),
  );
  running.set(id, done);

  const { name } = branchResource(state, state.branch.name);
  const late = `Table ${name} is being prepared for Iceberg readers, which reads each file's footer once. Try again.`;
  return withinTime(services, answering, LONGEST_WAIT_MS, unavailable(late));
}

/** A branch as an Iceberg table, for a caller whose access has been checked. Throws `Inexact`. */
export async function loadIcebergTable(context: CatalogContext, opened: TableState, reader: Reader): Promise<Loaded> {
  const state = await withCurrentHead(context, opened);
  const { outcome } = cached(context, state, cacheKey(state, reader)) ?? (await refresh(context, state, reader));
  function refusal({ reason, message }: Inexact): Inexact {
    return new Inexact(
      reason,
      `Table ${branchResource(state, state.branch.name).name} cannot be read through Iceberg. ${message}`,
    );
  }
  if (outcome instanceof Inexact) throw refusal(outcome);
  const { metadataLocation, metadata, version, behindSince } = outcome;
  const ageSeconds = ageOf(behindSince, context.time);
  const maxAge = state.table.icebergMaxAge ?? 0;
  if (ageSeconds !== undefined && ageSeconds > maxAge) throw refusal(tooOld(schemaOf(state.branch), maxAge));
  return { metadataLocation, metadata, version, ageSeconds: ageSeconds ?? state.copy?.ageSeconds };
}
