import { expect, test } from "vitest";
import { expectConformance, newDeployment, startWorker } from "./deployment.ts";

test("the kit passes in workerd, connected directly", async () => {
  const worker = await startWorker((await newDeployment()).env);
  await expectConformance(worker.url);
  expect(worker.complaints()).toEqual([]);
});
