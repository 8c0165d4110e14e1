import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openStorage } from "../../src/storage/providers.ts";
import { MAX_READ_BYTES } from "../../src/storage/store.ts";
import { failure, fakeS3, KEYS, never } from "./fake-s3.ts";
import { bytes, readText, storeContract } from "./store-contract.ts";

const FILE = "s3://lake/t/file";

async function open({ type = "minio", deadlineMs } = {}) {
  const fake = await fakeS3({ type });
  const settings = { type, endpoint: fake.endpoint, region: "test", credentials: KEYS };
  const storage = openStorage(settings, { now: Date.now, deadlineMs });
  const seed = (location, content) => fake.objects.set(location.split("://")[1], content);
  return { fake, storage, store: storage.store, root: `${type === "oss" ? "oss" : "s3"}://lake/warehouse`, seed };
}

/** The first requests get these answers, and later ones are served. */
function answerFirst(fake, ...answers) {
  fake.intercept = (_request, serve) => (answers.shift() ?? ((next) => next()))(serve);
}

describe.each(["s3", "oss", "r2"])("as a store, of type %s", (type) => storeContract(() => open({ type })));

describe("when the store misbehaves", () => {
  test("a put whose reply is lost is sent again, and finds its own file", async () => {
    const { fake, store } = await open();
    answerFirst(fake, (serve) => serve() && "hang up");
    expect(await store.create(FILE, bytes("mine"))).toBe(false);
    expect(await readText(store, FILE)).toBe("mine");
  });

  test.each([
    [500, "InternalError"],
    [503, "SlowDown"],
    [409, "ConditionalRequestConflict"],
  ])("%i %s is retried", async (status, code) => {
    const { fake, store } = await open();
    answerFirst(fake, () => failure(status, code));
    expect(await store.create(FILE, bytes("x"))).toBe(true);
  });

  test("throttling is waited out for longer than other failures", async () => {
    const { fake, store } = await open();
    answerFirst(
      fake,
      ...["SlowDown", "QpsLimitExceeded", "SlowDown", "SlowDown"].map((code) => () => failure(503, code)),
    );
    expect(await store.create(FILE, bytes("x"))).toBe(true);
  });

  test("a file that stays busy is given up in time, certainly unchanged", async () => {
    const { fake, store } = await open({ deadlineMs: 2_000 });
    fake.intercept = () => failure(429, "TooManyRequests");
    await expect(store.write(FILE, bytes("x"))).rejects.toMatchObject({
      applied: "no",
      message: expect.stringContaining("limiting the rate"),
    });
  });

  test("only OSS may answer a batch delete with nothing", async () => {
    const { fake, store } = await open();
    fake.intercept = () => ({});
    await expect(store.delete([FILE])).rejects.toThrow("check the endpoint");
  });

  test("an OSS account that may not use public endpoints is told which one to use", async () => {
    const { fake, storage, root } = await open({ type: "oss" });
    fake.intercept = () => failure(400, "PublicEndpointForbidden");
    await expect(storage.probe(root)).rejects.toThrow("set endpoint to https://s3.oss-REGION-internal.aliyuncs.com");
  });

  test("retries end, with an unknown outcome for a put and none for a read", async () => {
    const { fake, store } = await open();
    fake.intercept = () => failure(500, "InternalError");
    const [put, read] = await Promise.allSettled([store.create(FILE, bytes("x")), store.read(FILE, MAX_READ_BYTES)]);
    expect([put.reason.applied, read.reason.applied]).toEqual(["unknown", "no"]);
    expect(fake.requests).toHaveLength(8);
  });

  test("a refusal is final and certain, unless an earlier attempt may have landed", async () => {
    const { fake, store } = await open();
    const denied = () => failure(403, "AccessDenied");
    answerFirst(fake, denied, () => "hang up", denied);
    await expect(store.write(FILE, bytes("x"))).rejects.toMatchObject({ applied: "no" });
    await expect(store.write(FILE, bytes("x"))).rejects.toMatchObject({ applied: "unknown" });
  });

  test("a store that is down certainly changed nothing", async () => {
    const { fake, store } = await open();
    fake.stop();
    await expect(store.create(FILE, bytes("x"))).rejects.toMatchObject({
      applied: "no",
      message: `Cannot write ${FILE}: ${fake.endpoint} is unreachable (ECONNREFUSED).`,
    });
  });

  test("a stalled put ends at the deadline and is not sent twice", async () => {
    const { fake, store } = await open({ deadlineMs: 1_000 });
    fake.intercept = never;
    await expect(store.create(FILE, bytes("x"))).rejects.toMatchObject({
      applied: "unknown",
      message: expect.stringContaining("did not answer within 1000 ms"),
    });
    expect(fake.requests.length).toBeLessThan(2);
  });

  test("a stalled read is tried again, and holds up no other file", async () => {
    const { fake, store, seed } = await open({ deadlineMs: 4_000 });
    seed(FILE, bytes("x"));
    answerFirst(fake, never);
    const stalled = readText(store, FILE);
    await expect.poll(() => fake.requests, { timeout: 10_000 }).not.toHaveLength(0);
    expect(await Promise.race([stalled, store.exists("s3://lake/other")])).toBe(false);
    expect(await stalled).toBe("x");
  });

  test("keys that a batch leaves behind are retried or named", async () => {
    const { fake, store, seed } = await open();
    const left = (code) => () => ({
      body: `<DeleteResult><Error><Key>t/file</Key><Code>${code}</Code></Error></DeleteResult>`,
    });
    seed(FILE, bytes("x"));
    answerFirst(fake, left("AccessDenied"), left("InternalError"));
    await expect(store.delete([FILE, `${FILE}2`])).rejects.toMatchObject({
      applied: "unknown",
      message: expect.stringContaining("for t/file, access is denied"),
    });
    await store.delete([FILE, `${FILE}2`]);
    expect(fake.objects.size).toBe(0);
  });

  test("a missing bucket or a proxy's page is never taken for a missing file or an empty directory", async () => {
    const { fake, store } = await open();
    await expect(store.read("s3://missing/file", MAX_READ_BYTES)).rejects.toThrow("the bucket does not exist");
    const page = (status) => () => ({ status, body: "<html>Hello</html>" });
    answerFirst(fake, page(404), page(200), page(200));
    await expect(store.read(FILE, MAX_READ_BYTES)).rejects.toThrow("HTTP 404; check the endpoint");
    await expect(store.list("s3://lake/t")).rejects.toThrow("check the endpoint");
    await expect(store.delete([FILE])).rejects.toThrow("check the endpoint");
  });

  test("a file that inflates past its limit is refused", async () => {
    const { fake, store } = await open();
    const body = gzipSync("x".repeat(10_000));
    fake.intercept = () => ({ body, headers: { "content-encoding": "gzip", "content-length": body.length } });
    expect(await readText(store, FILE)).toHaveLength(10_000);
    await expect(store.read(FILE, 9_999)).rejects.toThrow("larger than 9999 bytes");
  });

  test("a redirect is not followed", async () => {
    const { fake, store } = await open();
    answerFirst(fake, () => ({ ...failure(301, "PermanentRedirect"), headers: { location: `${fake.endpoint}/x/y` } }));
    await expect(store.read(FILE, MAX_READ_BYTES)).rejects.toThrow("another region");
    expect(fake.requests).toHaveLength(1);
  });

  test.each([
    ["", "no way to continue"],
    ["<NextContinuationToken>1</NextContinuationToken>", "same page"],
  ])("a listing that cannot be finished fails (%#)", async (token, message) => {
    const { fake, store } = await open();
    fake.intercept = () => ({ body: `<ListBucketResult><IsTruncated>true</IsTruncated>${token}</ListBucketResult>` });
    await expect(store.list("s3://lake/t")).rejects.toThrow(message);
  });

  test.each(["SignatureDoesNotMatch", "ExpiredToken", "InvalidClientTokenId", "InvalidIdentityToken"])(
    "%s is explained in words that Java clients show",
    async (code) => {
      const { fake, store } = await open();
      fake.intercept = () => failure(403, code);
      const { message } = await store.read(FILE, MAX_READ_BYTES).catch((error) => error);
      expect(message.toLowerCase().replace(/\W/g, "")).not.toMatch(/token|secret|credential|signature|sas|textofthe/);
    },
  );
});

test("the markers of directories are not listed as files, and go with the tree", async () => {
  const { fake, store, seed } = await open();
  for (const marker of ["s3://lake/t/", "s3://lake/t/tag/"]) seed(marker, bytes(""));
  expect(await store.list("s3a://lake/t")).toEqual({ files: [], directories: ["tag"] });
  expect(await store.list("s3://lake")).toEqual({ files: [], directories: ["t"] });
  expect(await store.deleteTree("s3://lake/t")).toBe(true);
  expect(fake.objects.size).toBe(0);
});

test("without path style the bucket is in the host name, unless it has dots", async () => {
  const urls = [];
  const spy = vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => urls.push(url.href) && new Response());
  onTestFinished(() => spy.mockRestore());
  const settings = { type: "s3", endpoint: "https://store.invalid", pathStyle: false, credentials: KEYS };
  const { store } = openStorage(settings, { now: Date.now });
  await store.exists("s3://lake/a b/c+d");
  await store.exists("s3://my.lake/a");
  expect(urls).toEqual(["https://lake.store.invalid/a%20b/c%2Bd", "https://store.invalid/my.lake/a"]);
});

describe("the probe", () => {
  test("refuses a store that ignores put-if-absent, and cleans up", async () => {
    const { fake, storage, root } = await open();
    fake.intercept = (request, serve) => delete request.headers["if-none-match"] && serve();
    await expect(storage.probe(root)).rejects.toMatchObject({
      kind: "invalid",
      message: expect.stringContaining("silently overwrites"),
    });
    expect(fake.objects.size).toBe(0);
  });

  test.each([
    ["write", ({ method }) => method === "PUT"],
    ["read", ({ method, query }) => method === "GET" && !query.has("prefix")],
    ["list", ({ query }) => query.has("prefix")],
    ["delete", ({ query }) => query.has("delete")],
  ])("refuses keys that may not %s", async (verb, isDenied) => {
    const { fake, storage, root } = await open();
    fake.intercept = (request, serve) => (isDenied(request) ? failure(403, "AccessDenied") : serve());
    await expect(storage.probe(root)).rejects.toThrow(new RegExp(`failed its test. Cannot ${verb} .*access is denied`));
  });
});
