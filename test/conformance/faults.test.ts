import { expect, it } from "vitest";
import { FAMILIES, selectChecks } from "../../src/conformance/checks.ts";
import { runChecks } from "../../src/conformance/run.ts";
import { ADMIN_TOKEN, useServer } from "../support/server.ts";
import { answering, on, replacing, startProxy } from "./proxy.ts";

const server = useServer();

const ignoring = (operation) => on(operation, answering(200));
const asking = (pattern, replacement) => (request, forward) =>
  forward({ url: request.url.replace(pattern, replacement) });
const sending = (pattern, replacement) => (request, forward) =>
  forward({ body: request.body.replace(pattern, replacement) });

/** Answers a body that it has seen before with false. */
function forgetful(seen = new Set()) {
  return ({ body }, forward) => (seen.has(body) ? answering(200, { success: false })() : seen.add(body) && forward());
}

async function created(_, forward) {
  return { ...(await forward()), status: 201 };
}

const needingJson = ({ body, headers }, forward) =>
  body && !headers["content-type"]?.startsWith("application/json") ? { status: 415, body: "" } : forward();

it("asks no reply body of a rollback or a fast-forward, since other servers send none", async () => {
  const bodiless = (request, forward) =>
    ["rollbackTable", "forwardBranch"].includes(request.operation) ? replacing(/.*/s, "")(request, forward) : forward();
  const proxy = await startProxy(server.url, bodiless);
  const target = { uri: proxy.url, credentials: { token: ADMIN_TOKEN }, principal: "user:admin", timeoutMs: 60_000 };
  const { results } = await runChecks(target, selectChecks({ only: ["snapshots.rollback", "branches.forward"] }));
  expect(results.map(({ status }) => status)).toEqual(["passed", "passed", "passed"]);
});

/** The check, what the proxy does wrong, the fault, and what the failure must say. */
const FAULTS = [
  [
    "config.prefix-in-defaults",
    "has the prefix only in the overrides",
    on("getConfig", answering(200, { defaults: {}, overrides: { prefix: "default" } })),
    "defaults.prefix",
  ],
  [
    "authentication.wrong-credentials",
    "lets anyone in",
    (_, forward) => forward({ authorization: `Bearer ${ADMIN_TOKEN}` }),
    "should be an error, but is 200",
  ],
  [
    "databases.alter",
    "answers with no body",
    on("alterDatabase", replacing(/.*/s, "")),
    "should be an object, but is absent",
  ],
  [
    "tables.unset-fields",
    "writes null comments",
    on("getTable", replacing('"name":"city"', '$&,"description":null')),
    "schema.fields.1.description",
  ],
  [
    "schemas.missing-column",
    "leaves out the resource type",
    on("alterTable", replacing('"COLUMN"', "null")),
    'should be "COLUMN"',
  ],
  [
    "commits.race",
    "tells every writer that it won",
    on("commitTable", replacing("false", "true")),
    "should be 1, but is 6",
  ],
  ["commits.replay", "refuses a resent commit", on("commitTable", forgetful()), "should be true, but is false"],
  [
    "commits.stale-base",
    "ignores the base uuid",
    on("commitTable", sending(/"(baseSnapshotUuid|uuid)":"[^"]*",/g, "")),
    "should be false, but is true",
  ],
  [
    "snapshots.fields",
    "loses the index manifest",
    on("commitTable", sending(/"indexManifest":"[^"]*",/, "")),
    "indexManifest",
  ],
  [
    "numbers.commit-identifier",
    "reads replies into doubles",
    replacing(/.+/s, (body) => JSON.stringify(JSON.parse(body))),
    "but is 9223372036854776000",
  ],
  ["encoding.java-paths", "takes + for itself", on("getTable", asking("+", "%2B")), 'should be "a b", but is "a+b"'],
  [
    "encoding.queries",
    "takes + in a query for itself",
    on("listTables", asking("+", "%2B")),
    'should be ["a b"], but is []',
  ],
  ["encoding.text-plain", "insists on JSON's content type", needingJson, "but is 415"],
  ["encoding.no-content-type", "insists on JSON's content type", needingJson, "but is 415"],
  ["encoding.success-status", "answers 201", on("createTable", created), "but is 201"],
  [
    "errors.body",
    "leaves out the code",
    replacing(/"code":\d+,|,"code":\d+/, ""),
    "code in the error should be 404, but is absent",
  ],
  [
    "errors.no-percent",
    "echoes a pattern",
    on("listTables", answering(400, { code: 400, message: "Bad %zz" })),
    "free of percent signs",
  ],
  ["paging.complete", "ignores the page token", on("listTables", asking(/&pageToken=.*/, "")), "nextPageToken"],
  ["paging.last-page", "leaves out a null token", replacing(',"nextPageToken":null', ""), "but is absent"],
  [
    "tags.lifecycle",
    "always tags the latest snapshot",
    on("createTag", sending('"snapshotId":1', '"snapshotId":null')),
    "snapshot.id",
  ],
  [
    "branches.name",
    "drops the branch from the name",
    on("getTable", replacing("$branch_audit", "")),
    'but is "orders"',
  ],
  ["consumers.reset", "cannot delete a consumer", on("resetConsumer", sending("null", "1")), '"consumerId":"c"'],
  [
    "partitions.by-names",
    "stops at 100",
    on("listPartitionsByNames", sending(/\{"dt":"day1\d\d"\},/g, "")),
    "should be 120, but is 100",
  ],
  [
    "views.lifecycle",
    "writes null dialects",
    on("getView", replacing('"dialects":{}', '"dialects":null')),
    "schema.dialects",
  ],
  ["functions.lifecycle", "never drops", ignoring("dropFunction"), "should be an error, but is 200"],
  ["semantic-views.lifecycle", "trims lines", on("upsertSemanticView", sending("  \\n", "\\n")), "definition.content"],
  ["labels.by-path", "never deletes", ignoring("deleteLabelByPath"), "should be an error, but is 200"],
  ["permissions.lifecycle", "never revokes", ignoring("revokePermission"), "should be [], but is"],
  ["policies.applied", "hands out no rules", on("authTableQuery", answering(200, {})), "filter"],
  [
    "data-access.storage-options",
    "calls the expiry expiresAt",
    on("getTableToken", replacing("expiresAtMillis", "expiresAt")),
    "expiresAtMillis",
  ],
  [
    "leases.lifecycle",
    "grants every request",
    on("acquireCommitLock", replacing('"acquired":false', '"acquired":true')),
    "should be false, but is true",
  ],
];

it("has a fault for every family", () => {
  expect(new Set(FAULTS.map(([id]) => id.split(".")[0]))).toEqual(new Set(FAMILIES));
});

it.each(FAULTS)("%s catches a server that %s", async (id, _, fault, problem) => {
  const { url } = await startProxy(server.url, fault);
  const target = { uri: url, credentials: { token: ADMIN_TOKEN }, principal: "user:admin", timeoutMs: 60_000 };

  const { results, passed, leftovers } = await runChecks(target, selectChecks({ only: [id] }));

  const [handshake, result] = results;
  expect([handshake.status, result.id, result.status]).toEqual(["passed", id, "failed"]);
  expect(result.failure.expectation).toContain(problem);
  expect(passed).toBe(result.level === "optional");
  expect(leftovers).toEqual([]);
});
