import { expect, it } from "vitest";
import { batched } from "../../src/db/batch.ts";

function doubler() {
  const batches = [];
  const deferred = [];
  const read = batched({ defer: (task) => deferred.push(task) }, async (keys) => {
    batches.push([...keys]);
    return keys.map((key) => 2 * key);
  });
  return { batches, read, endTick: () => deferred.splice(0).map((task) => task()) };
}

it("sends a full batch at once, and the rest when the tick ends", async () => {
  const { batches, read, endTick } = doubler();
  const keys = Array.from({ length: 20 }, (_, key) => key);
  const answers = keys.map(read);
  await answers[0];
  expect(batches).toEqual([keys.slice(0, 16)]);
  endTick();
  expect(await Promise.all(answers)).toEqual(keys.map((key) => 2 * key));
  expect(batches).toEqual([keys.slice(0, 16), keys.slice(16)]);
});

it("never lets a read join a batch that has been sent", async () => {
  const { batches, read, endTick } = doubler();
  const first = read(1);
  endTick();
  const second = read(2);
  endTick();
  expect([await first, await second, batches]).toEqual([2, 4, [[1], [2]]]);
});
