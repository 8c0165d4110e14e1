import { expect, test } from "vitest";
import { parseSchemaFile, serializeSchema } from "../../../src/paimon/schema/table-schema.ts";
import { fieldIds } from "../../../src/paimon/types/field-ids.ts";
import { randomRequests } from "./random/requests.ts";

const requests = [];
for (const request of randomRequests(42, 1000))
  requests.push({ ...request, file: request.accepted && serializeSchema(request.accepted) });
const accepted = requests.filter((request) => request.accepted);

test("an accepted schema reads back from its file, untouched by the requests that followed", () => {
  expect(accepted.length).toBeGreaterThan(1000);
  for (const request of accepted) expect(parseSchemaFile(request.file)).toStrictEqual(request.accepted);
});

test("field ids stay unique, and a new one is above all that were ever used", () => {
  for (const { before, accepted: after } of accepted) {
    const ids = fieldIds(after.fields);
    const old = new Set(before ? fieldIds(before.fields) : ids);
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids.filter((id) => id > after.highestFieldId || !(old.has(id) || id > before.highestFieldId))).toEqual([]);
  }
});

test("no refusal has words that make a Java client hide the message", () => {
  const messages = requests.flatMap(({ refused }) => refused?.message ?? []);
  const hidden =
    /password|secret|token|credential|accesskey|accountkey|encryptionkey|authorization|privatekey|apikey|signature|sas/;
  expect(messages.length).toBeGreaterThan(1000);
  expect(messages.filter((message) => hidden.test(message.toLowerCase().replace(/[^a-z\d]/g, "")))).toEqual([]);
});
