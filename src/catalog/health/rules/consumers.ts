import { procedureCall } from "../../../engines/sql.ts";
import type { TableName } from "../../../engines/work.ts";
import { counted, span } from "../../../expression/quantities.ts";
import type { Consumer } from "../../../generated/types.ts";
import { forEachLimited } from "../../../storage/concurrency.ts";
import { HOUR } from "../../needs/need.ts";
import type { Subject } from "../../needs/subject.ts";
import { type Finding, notChecked, type Verdict } from "../finding.ts";

const STALLED_AFTER_MS = HOUR;
/** So many stalled consumers get a finding each, and the rest share one. */
const NAMED = 10;

const STALLED = { kind: "stalledConsumer", title: "Stalled consumer", mayPass: true } as const;
const HOLDS_BACK = "A consumer keeps the snapshots ahead of it from expiring.";

interface Lagging {
  readonly consumerId: string;
  readonly unread: number;
  /** When the first snapshot that it has not read was made. Undefined if that has expired. */
  readonly since: number | undefined;
}

async function lagging(subject: Subject, consumers: readonly Consumer[], newest: number): Promise<Lagging[]> {
  const behind = consumers.filter(({ nextSnapshot }) => nextSnapshot <= newest);
  const positions = new Set(behind.map(({ nextSnapshot }) => Number(nextSnapshot)));
  const times = new Map<number, number>();
  await forEachLimited([...positions], async (id) => {
    const snapshot = await subject.snapshot(id);
    if (snapshot) times.set(id, Number(snapshot.timeMillis));
  });
  return behind
    .map(({ consumerId, nextSnapshot }) => {
      const next = Number(nextSnapshot);
      return { consumerId, unread: newest + 1 - Math.max(1, next), since: times.get(next) };
    })
    .sort((a, b) => b.unread - a.unread);
}

export function stalledConsumer(name: TableName, { consumerId, unread, since }: Lagging, now: number): Finding {
  const wait = since === undefined ? "and the oldest has expired" : `the oldest for ${span(now - since)}`;
  return {
    ...STALLED,
    severity: since === undefined ? "critical" : "warning",
    detail: `${consumerId} has left ${counted(unread, "snapshot")} unread, ${wait}.`,
    advice: `${HOLDS_BACK} Restart its job. If the job is gone for good, delete the consumer with \`sys.reset_consumer\`.`,
    amount: unread,
    consumers: [consumerId],
    sql: procedureCall("reset_consumer", name, ["consumer_id", "consumerId", consumerId]),
  };
}

function stalledRest(rest: readonly Lagging[]): Finding[] {
  if (rest.length === 0) return [];
  const detail = `The same holds for ${counted(rest.length, "more consumer")}.`;
  const advice = `${HOLDS_BACK} Restart their jobs, or delete those that are gone for good.`;
  return [{ ...STALLED, severity: "warning", detail, advice, consumers: rest.map(({ consumerId }) => consumerId) }];
}

function ahead(consumers: readonly Consumer[], newest: number): Finding[] {
  const found = consumers.filter(({ nextSnapshot }) => nextSnapshot > newest + 1);
  if (found.length === 0) return [];
  const named = found.slice(0, NAMED).map(({ consumerId, nextSnapshot }) => `${consumerId} (at ${nextSnapshot})`);
  const more = found.length > NAMED ? ` and ${found.length - NAMED} more` : "";
  const wait = found.length === 1 ? "waits" : "wait";
  return [
    {
      kind: "consumerAhead",
      severity: "critical",
      title: "Consumer ahead of the table",
      detail: `The next snapshot will be ${newest + 1}, but ${named.join(", ")}${more} ${wait} for a later one.`,
      advice: "It would skip the commits until then. Stop its job, and move it back with `lakeward doctor --repair`.",
      amount: found.length,
      consumers: found.map(({ consumerId }) => consumerId),
      mayPass: true,
    },
  ];
}

function unreadable(ids: string[]): Finding[] {
  if (ids.length === 0) return [];
  const detail = `The position of ${counted(ids.length, "consumer")} cannot be read, such as ${ids[0]}.`;
  return [{ ...notChecked(detail, "Its file is damaged. Reset that consumer."), consumers: ids, mayPass: true }];
}

export async function checkConsumers(subject: Subject, name: TableName): Promise<Verdict> {
  const { files, now } = subject;
  const { headId } = subject.state.branch;
  const { consumers, damaged } = await subject.consumerFiles();
  // A consumer may have read a commit that is newer than the head that this check began with.
  const seemsAhead = consumers.some(({ nextSnapshot }) => nextSnapshot > headId + 1);
  const newest = seemsAhead ? Math.max(headId, await files.newestId()) : headId;
  const stallsAt = ({ since }: Lagging): number => (since === undefined ? now : since + STALLED_AFTER_MS);
  const behind = newest === 0 ? [] : await lagging(subject, consumers, newest);
  const stalled = behind.filter((consumer) => stallsAt(consumer) <= now);
  const findings = [
    ...ahead(consumers, newest),
    ...stalled.slice(0, NAMED).map((consumer) => stalledConsumer(name, consumer, now)),
    ...stalledRest(stalled.slice(NAMED)),
    ...unreadable(damaged),
  ];
  const [dueAt] = behind
    .map(stallsAt)
    .filter((time) => time > now)
    .sort((a, b) => a - b);
  return { findings, dueAt };
}
