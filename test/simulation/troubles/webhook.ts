import { WEBHOOK_LIMITS } from "../../../src/catalog/webhooks/limits.ts";
import { checkEverything } from "../ending.ts";
import type { Stage } from "../stage.ts";
import type { Trouble } from "../story.ts";

const SECRETS = JSON.stringify({ secret: `whsec_${"A".repeat(32)}` });
/** Longer than any back-off. */
const LONGEST_WAIT_MS = 6 * 60_000;

/** Stands in for `fetch`. It takes an event, or refuses it, or takes it and loses the answer, or takes it late. */
function receiver({ world, faults }: Stage, taken: Set<number>): typeof fetch {
  const { random } = world;
  return async (_url, request) => {
    const position = Number.parseInt(JSON.parse(String(request?.body)).id, 10);
    const fault = faults.rate > 0 && random.chance(0.3) ? random.pick(["refused", "lost", "late"]) : undefined;
    if (fault) world.count(`fault: ${fault} at receiver`);
    if (fault === "late") world.after(random.between(1, 60_000), () => taken.add(position));
    await world.sleep(random.duration(WEBHOOK_LIMITS.timeoutMs));
    if (fault === "refused") return new Response(null, { status: 500 });
    if (fault !== "late") taken.add(position);
    if (fault) throw new Error("simulated: no answer");
    return new Response(null, { status: 204 });
  };
}

/** Replicas push the table's events to a receiver that is as unreliable as they are. */
export const webhook: Trouble = async (clients, table) => {
  const { stage } = clients;
  const { world, cluster, database } = stage;
  const taken = new Set<number>();
  globalThis.fetch = receiver(stage, taken);
  database.rows(
    `insert into webhooks (id, name, url, filter, secrets, position, updated_at, updated_by)
     select $1, 'hook', 'http://receiver.invalid/', '{}', $2, coalesce(max(position), 0), 0, '' from audit_state`,
    world.random.uuid(),
    SECRETS,
  );
  await clients.prepare(table);
  clients.stir(table);
  let isWorking = true;
  void (async () => {
    for (; isWorking; await world.sleep(world.random.between(1, 4_000))) void cluster.push();
  })();
  await clients.work(table);
  isWorking = false;
  await clients.calm();
  await checkEverything(clients, table);
  await world.sleep(LONGEST_WAIT_MS);
  await cluster.push();

  const events = database.rows<{ position: number; type: string; operation: string }>(
    "select position::int, feed_type as type, operation from audit_entries where feed_type is not null order by id",
  );
  const commits = events.filter(({ operation }) => operation === "commitTable").length;
  world.check(commits === world.counts["applied: commitTable"], "events", "A commit has no event.");
  const inOrder = events.map(({ position }) => position).join() === [...taken].join();
  world.check(inOrder, "events", "The receiver has not first got each event in the order of the changes.");
  const [{ pending } = {}] = database.rows<{ pending: number }>("select pending::int from webhooks");
  world.check(pending === 0, "events", `The webhook counts ${pending} pending deliveries.`);
};
