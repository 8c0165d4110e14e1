import { expect, test } from "vitest";
import { expectConformance, newDeployment, startWorker } from "./deployment.ts";

test("the kit passes in workerd, connected through Hyperdrive", async () => {
  const worker = await startWorker((await newDeployment()).env, { hyperdrive: true });
  await expectConformance(worker.url);
  expect(worker.complaints()).toEqual([]);
});
