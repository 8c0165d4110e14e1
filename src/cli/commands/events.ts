import { setTimeout } from "node:timers/promises";
import type { Command } from "commander";
import { stringifyExact } from "../../client/encoding.ts";
import { ApiError } from "../../client/errors.ts";
import { eventText, subjectText } from "../../client/event-text.ts";
import { type EventQuery, latestEvents, type ReadEvents } from "../../client/latest-events.ts";
import { userMessage } from "../../client/user-message.ts";
import type { CatalogEvent } from "../../generated/types.ts";
import { nonEmpty, path, wholeNumber } from "../flag-values.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { EXIT, exitCodeOf } from "../remote/exit.ts";
import { commaSeparated, instant, place } from "../remote/names.ts";
import { aligned, type Columns, type Output, plain, time } from "../remote/output.ts";
import { keepCursor, readCursor } from "./cursor-file.ts";

interface EventFlags {
  readonly type?: string[];
  readonly since?: number;
  readonly cursor?: string;
  readonly cursorFile?: string;
  readonly limit?: number;
  readonly follow?: boolean;
}

const LATEST = 50;
const PAGE_SIZE = 1_000;
const POLL_MS = 1_000;
/** A server whose machine has gone closes no connection. */
const TIMEOUT_MS = 60_000;

const COLUMNS: Columns<CatalogEvent> = {
  TIME: (event) => time(Date.parse(event.time)),
  OBJECT: subjectText,
  TYPE: (event) => event.type,
  ACTOR: (event) => event.data.actor,
  WHAT: eventText,
};

/** Its function resolves once the events have left this process, so that no cursor is kept ahead of them. */
function printer(out: Output): (events: readonly CatalogEvent[]) => Promise<void> {
  let heading = [Object.keys(COLUMNS)];
  return async (events) => {
    if (events.length === 0) return;
    const text = out.json
      ? events.map((event) => plain(stringifyExact(event))).join("\n")
      : aligned([...heading, ...events.map((event) => Object.values(COLUMNS).map((cell) => cell(event)))]);
    heading = [];
    // A failed write ends the command, through the stream's own error.
    await new Promise<void>((resolve) => process.stdout.write(`${text}\n`, (error) => error || resolve()));
  };
}

function isOutage(error: unknown): error is Error {
  return exitCodeOf(error) === EXIT.unavailable || (error instanceof ApiError && error.status === 500);
}

/** Waits out every outage of a server that has answered once. Before that, the address may simply be wrong. */
function throughOutages(read: ReadEvents, out: Output): ReadEvents {
  let hasAnswered = false;
  return async (query) => {
    for (let failures = 0; ; failures++) {
      try {
        const page = await read(query);
        if (failures > 0) out.note("The server answers again.");
        hasAnswered = true;
        return page;
      } catch (error) {
        if (!hasAnswered || !isOutage(error)) throw error;
        if (failures === 0) out.note(`Waiting for the server. ${userMessage(error)}`);
        await setTimeout(POLL_MS);
      }
    }
  };
}

/** Prints what follows `start`, to the end of the feed or the limit, or for ever. */
async function readOn(
  { flags, out }: Session<EventFlags>,
  read: ReadEvents,
  print: (events: readonly CatalogEvent[]) => Promise<void>,
  start: EventQuery,
): Promise<void> {
  const { follow, cursorFile, limit } = flags;
  let left = follow || limit === undefined ? Number.POSITIVE_INFINITY : limit;
  for (let query = start; ; ) {
    const { events, cursor, more } = await read({ ...query, maxResults: Math.min(left, PAGE_SIZE) });
    await print(events);
    left -= events.length;
    // The next run has no `since`, so a place before that time is not kept.
    const hasBegun = events.length > 0 || !more;
    if (cursorFile && hasBegun && cursor !== query.cursor) await keepCursor(cursorFile, cursor);
    query = { since: start.since, cursor };
    if (more && left > 0) continue;
    if (follow) await setTimeout(POLL_MS);
    else if (cursorFile) return;
    else return out.note(`${more ? "There may be more. " : ""}Continue with --cursor ${cursor}`);
  }
}

async function run(session: Session<EventFlags>, name?: string): Promise<void> {
  const { call, at, flags, out } = session;
  const { since, cursorFile, follow, limit = LATEST } = flags;
  const filter = { ...place(name), types: flags.type?.join(",") };
  const once: ReadEvents = (query) =>
    call("listEvents", { path: at, query: { ...filter, ...query } }, { timeoutMs: TIMEOUT_MS });
  const read = follow ? throughOutages(once, out) : once;
  const print = printer(out);

  const kept = cursorFile && readCursor(cursorFile);
  if (kept) return readOn(session, read, print, { cursor: kept });
  if (flags.cursor || since !== undefined) return readOn(session, read, print, { cursor: flags.cursor, since });
  if (cursorFile) {
    out.note(`There is no ${cursorFile} yet, so the events begin now.`);
    return readOn(session, read, print, { start: "now" });
  }

  const { cursor } = await read({ start: "now" });
  const { events } = await latestEvents(read, { count: limit, cursor });
  await print(events.reverse());
  if (follow) return readOn(session, read, print, { cursor });
  out.note(`${events.length === 0 ? "There are no such events. " : ""}Continue with --cursor ${cursor}`);
}

export function eventsCommand(): Command {
  return remote<EventFlags>({
    usage: "events [database.table]",
    description: "show what happened to the catalog, a database or a table, or follow it",
    examples: [
      "events sales.orders --follow",
      "events sales --type table.altered,health.* --since 24h",
      "events --type partition.done --cursor-file done.cursor --json",
    ],
    notes: "You get the events of what you may read, oldest first. With --json, each is one line: a CloudEvent.",
    options: [
      option("--type <types>", "only these, such as table.committed or job.*; repeatable", commaSeparated),
      option("--since <when>", "begin at a duration back from now, or a date", instant("ago")),
      option("--cursor <cursor>", "begin where an earlier run ended", nonEmpty),
      option(
        "--cursor-file <path>",
        "begin where this file says, and keep the place in it; until it exists, begin at --cursor, --since or now",
        path,
      ),
      option(
        "--limit <count>",
        `show this many at most; with no beginning given, the latest ${LATEST}`,
        wholeNumber(1, 10_000_000),
      ),
      option("--follow", "then print each new event, and wait for a server that has gone to return"),
    ],
    run,
  });
}
