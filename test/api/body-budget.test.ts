import { expect, test } from "vitest";
import { readUnproven } from "../../src/api/admission/bodies.ts";
import { BodyBudget } from "../../src/api/admission/body-budget.ts";
import { Shares } from "../../src/api/admission/shares.ts";
import { createAdmission, Ticket } from "../../src/api/admission/ticket.ts";
import { Upload } from "../../src/api/admission/upload.ts";

const MIB = 2 ** 20;

function scene() {
  const budget = new BodyBudget(80 * MIB);
  function claim(holder, mib, state = {}) {
    const made = {
      holder,
      expectedBytes: mib * MIB,
      isWhole: false,
      lagging: false,
      evicted: false,
      held: 0,
      isLagging: () => made.lagging,
      evict() {
        Object.assign(made, { evicted: true, held: 0 });
        budget.release(made);
      },
      hold(amount = mib) {
        const isHeld = budget.tryHold(made, amount * MIB, 0);
        if (isHeld) made.held = amount;
        return isHeld;
      },
      ...state,
    };
    return made;
  }
  return { budget, claim };
}

test("whole bodies, which cannot give way, leave a second user the full size and the next ones something", () => {
  const { claim } = scene();
  const whole = (holder, mib) => claim(holder, mib, { isWhole: true }).hold();
  expect([whole("a", 32), whole("a", 8), whole("a", 1)]).toEqual([true, true, false]);
  expect([whole("b", 32), whole("b", 1)]).toEqual([true, false]);
  expect([whole("c", 6), whole("d", 1)]).toEqual([true, true]);
});

test("the user who wants most gives way, even at full speed, and nobody is evicted in vain", () => {
  const { claim } = scene();
  const greedy = ["a", "b"].flatMap((holder) => [claim(holder, 32), claim(holder, 32)]);
  expect(greedy.map((each) => each.hold(16))).toEqual([true, true, true, true]);
  expect(greedy[3].hold(31)).toBe(false);
  expect(greedy.some(({ evicted }) => evicted)).toBe(false);
  expect(claim("c", 32).hold()).toBe(true);
  expect(greedy.map(({ evicted }) => evicted)).toEqual([false, false, true, true]);
});

test("a user over their own limit evicts only their own uploads", () => {
  const { claim } = scene();
  const [other, older, newer] = [claim("b", 20, { lagging: true }), claim("a", 32), claim("a", 32)];
  expect([other.hold(), older.hold(20), newer.hold(20), older.hold()]).toEqual([true, true, true, true]);
  expect([other.evicted, newer.evicted]).toEqual([false, true]);
});

test("uploads that are resent whenever they are evicted all finish, within the budget", () => {
  const { budget, claim } = scene();
  let uploads = Array.from({ length: 12 }, (_, at) => claim(`user${at % 5}`, 32));
  for (let round = 0; round < 12 * 33; round++) {
    for (const upload of uploads) if (!upload.evicted) upload.hold(upload.held + 1);
    expect(uploads.reduce((sum, { held }) => sum + held, 0)).toBeLessThanOrEqual(80);
    for (const upload of uploads) if (upload.held === 32) budget.release(upload);
    uploads = uploads.filter(({ held }) => held < 32).map((each) => (each.evicted ? claim(each.holder, 32) : each));
  }
  expect(uploads).toEqual([]);
});

test("an upload that finds no room waits five seconds for it, and then gets 503", async () => {
  const { budget, claim } = scene();
  claim("a", 40, { isWhole: true }).hold();
  let now = 0;
  const sleep = async (milliseconds) => {
    now += milliseconds < 500 ? milliseconds : 0;
  };
  const body = { source: { next: async () => new Uint8Array(100_000) }, declaredBytes: MIB };
  const upload = new Upload({ now: () => now, sleep }, budget, "a", body, MIB);
  await expect(upload.read()).rejects.toMatchObject({ kind: "unavailable" });
  expect(Math.floor(now / 1_000)).toBe(5);
});

test("of 257 uploads that nobody has vouched for, the oldest is dropped", async () => {
  const sleepers = [];
  const replica = { now: () => 0, sleep: () => new Promise((wake) => sleepers.push(wake)) };
  const body = { source: { next: () => new Promise(() => {}) }, declaredBytes: 10 };
  const dropped = Array.from({ length: 257 }, (_, at) => readUnproven(replica, "", body, 10).bytes.catch(() => at));
  for (const wake of sleepers.toReversed()) wake();
  expect(await Promise.race(dropped)).toBe(0);
});

test("users who each take all they can leave places for a dozen more, and never pass twice the limit", () => {
  const shares = new Shares(1_024);
  const taken = Array.from({ length: 40 }, (_, user) => {
    let count = 0;
    while (shares.tryTake(`${user}`)) count++;
    return count;
  });
  expect(taken.slice(0, 3)).toEqual([1_024, 342, 228]);
  expect(taken[12]).toBeGreaterThan(1);
  expect(taken.reduce((sum, count) => sum + count)).toBe(2_048);
});

test("a user with over 128 MiB of unread replies is refused until they have gone", () => {
  const admission = createAdmission({}, 100);
  const enter = (user) => {
    const ticket = new Ticket(admission);
    ticket.prove(user);
    return ticket;
  };
  const slow = enter("user:a");
  slow.replyQueued(128 * MIB + 1);
  expect(() => enter("user:a")).toThrow("128 MiB");
  enter("user:b");
  slow.replyEnded();
  enter("user:a");
});
