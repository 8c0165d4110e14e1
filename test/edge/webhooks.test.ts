import { expect, test } from "vitest";
import { isSigned, newReceiver } from "../events/support.ts";
import { newTable } from "../support/tables.ts";
import { newDeployment, startWorker } from "./deployment.ts";

test("the scheduled trigger delivers a table's events, signed and in order, after a refusal", async () => {
  const deployment = await newDeployment();
  const worker = await startWorker(deployment.env);
  const receiver = await newReceiver(() => (receiver.requests.length === 1 ? 503 : 204));
  const body = { url: receiver.url, filter: { types: ["table.*"] } };
  const { secret } = await worker.admin.call("saveWebhook", { path: { name: "hook" }, body });
  await (await newTable(deployment, {}, worker.admin)).commitReadable();

  await expect
    .poll(async () => (await worker.scheduled()) && receiver.requests.map(({ event }) => event.type), {
      timeout: 25_000,
    })
    .toEqual(["table.created", "table.created", "table.committed"]);
  expect(receiver.requests.filter((request) => !isSigned(request, secret))).toEqual([]);
  expect(await worker.admin.call("getWebhook", { path: { name: "hook" } })).toMatchObject({
    state: "active",
    pending: 0,
  });
  expect(worker.log).toEqual([]);
});
