import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { startGateway } from "../../src/runtime/local-engine/gateway.ts";
import { installJars } from "../../src/runtime/local-engine/install.ts";
import { findJava } from "../../src/runtime/local-engine/java.ts";
import { listen } from "../support/flink-gateway.ts";
import { scratchDirectory } from "../support/scratch.ts";

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
  return path;
}

describe("the jars", () => {
  /** Each jar's content is its name. */
  const JARS = ["a", "b"].map((artifactId) => ({
    groupId: "org.example",
    artifactId,
    version: "1",
    sha256: createHash("sha256").update(artifactId).digest("hex"),
  }));

  async function setUp() {
    const home = scratchDirectory();
    const [cacheDir, mavenHome] = [join(home, "cache"), join(home, "m2")];
    const repository = { requests: [], answers: {} };
    const { url } = await listen((request, response) => {
      const [, name] = /^\/repo\/org\/example\/(\w)\/1\/\1-1\.jar$/.exec(request.url);
      repository.requests.push([name, request.headers.authorization].join(" ").trim());
      (repository.answers[name] ?? ((reply) => reply.end(name)))(response);
    });
    const options = { cacheDir, mavenHome, repository: `${url}/repo/`, signal: new AbortController().signal };
    const install = (more = {}) => installJars(JARS, { ...options, onDownload() {}, ...more });
    return { ...repository, url, cacheDir, mavenHome, install };
  }

  test.each([
    ["has other content", (reply) => reply.end("x"), "does not have the SHA-256"],
    ["is not there", (reply) => reply.writeHead(404).end(), "answered 404"],
    ["breaks off", (reply) => reply.write("b", () => reply.destroy()), "Cannot download"],
  ])("one that %s leaves no file, and a second run fetches only that one", async (_, answer, words) => {
    const { install, answers, requests, cacheDir } = await setUp();
    answers.b = answer;
    await expect(install()).rejects.toThrow(words);
    expect(readdirSync(cacheDir)).toEqual(["a-1.jar"]);
    delete answers.b;
    expect((await install()).map((path) => readFileSync(path, "utf8"))).toEqual(["a", "b"]);
    expect(requests).toEqual(["a", "b", "b"]);
  });

  test("Maven's own are used if they are intact, and a damaged one in the cache is replaced", async () => {
    const { install, requests, cacheDir, mavenHome } = await setUp();
    const intact = write(join(mavenHome, "repository/org/example/a/1/a-1.jar"), "a");
    write(join(mavenHome, "repository/org/example/b/1/b-1.jar"), "damaged");
    const cached = write(join(cacheDir, "b-1.jar"), "damaged");
    expect(await install()).toEqual([intact, cached]);
    expect([requests, readFileSync(cached, "utf8")]).toEqual([["b"], "b"]);
  });

  test("Maven's mirror is found, and its password is sent but not shown", async () => {
    const { install, answers, requests, url, mavenHome } = await setUp();
    const mirror = (of, address) => `<mirror><mirrorOf>${of}</mirrorOf><url>${address}</url></mirror>`;
    const mirrors = mirror("*,!central", "unused") + mirror("external:*", `${url.replace("//", "//me:p%40ss@")}/repo`);
    write(join(mavenHome, "settings.xml"), `<settings><mirrors>${mirrors}</mirrors></settings>`);
    answers.b = (reply) => reply.writeHead(500).end();
    await expect(install({ repository: undefined })).rejects.toThrow(`Cannot download ${url}/repo/org/`);
    expect(requests[0]).toBe(`a Basic ${btoa("me:p@ss")}`);
  });
});

describe.skipIf(process.platform === "win32")("the JVM", () => {
  const javaThat = (script) => write(join(scratchDirectory(), "bin/java"), `#!/bin/sh\n${script}\n`);
  const start = (java, signal = new AbortController().signal) =>
    startGateway({ java, classPath: [], port: 8083, memoryMb: 512, maxJobs: 1, signal });

  test("an old Java is refused, and one that is too new for S3 is warned of", async () => {
    const find = (version) =>
      findJava({ JAVA_HOME: join(javaThat(`echo 'openjdk version "${version}"' >&2`), "../..") });
    await expect(find("1.8.0_402")).rejects.toThrow("is Java 8");
    expect((await find("21.0.4")).warning).toBeUndefined();
    expect((await find("25")).warning).toContain("cannot reach object stores");
  });

  test("a missing Java is named", async () => {
    await expect(findJava({ PATH: scratchDirectory() })).rejects.toThrow("needs Java, and java was not found");
  });

  test("it is stopped by the signal, and leaves no files", async () => {
    const java = javaThat('pwd > "$0.cwd"; echo listening on 1234; exec cat');
    const stopping = new AbortController();
    const { url, ended } = await start(java, stopping.signal);
    expect(url).toBe("http://127.0.0.1:1234");
    stopping.abort();
    await ended;
    expect(existsSync(readFileSync(`${java}.cwd`, "utf8").trim())).toBe(false);
  });

  test.each([
    ["java.net.BindException: Could not start rest endpoint on any port in port range 8083", "Port 8083 is taken"],
    ["Terminating due to java.lang.OutOfMemoryError: Java heap space", "ran out of its 512 MB"],
  ])("its end is explained after %j", async (output, words) => {
    await expect(start(javaThat(`echo '${output}' >&2; exit 1`))).rejects.toThrow(words);
  });
});
