/** How long the worst requests keep a server from answering others. */
import { bearer } from "../../../src/client/auth.ts";
import { createClient } from "../../../src/client/client.ts";
import { dlf } from "../../../src/client/dlf.ts";
import { clientOf } from "../dataset.ts";
import type { Stage } from "../stage.ts";
import { DOCUMENT_CASES } from "./documents.ts";
import { LARGEST_COMMIT, PARTITION_CASES } from "./partitions.ts";
import { type Stall, sendProbing } from "./probe.ts";
import type { Cases, Scene } from "./scene.ts";
import { SCHEMA_CASES } from "./schemas.ts";

const SMALL_REQUEST_BYTES = 1e6;

type Row = Record<"kB" | "longestWaitMs" | "limitMs" | "longestCpuMs" | "totalMs" | "peakMb", number> & {
  verdict: "met" | "MISSED";
};

function rowOf({ requestBytes, longestWaitMs, longestCpuMs, totalMs, peakMb }: Stall): Row {
  const limitMs = requestBytes < SMALL_REQUEST_BYTES ? 100 : 1_000;
  return {
    kB: Math.ceil(requestBytes / 1_000),
    longestWaitMs: Math.ceil(longestWaitMs),
    limitMs,
    verdict: longestWaitMs <= limitMs ? "met" : "MISSED",
    longestCpuMs: Math.ceil(longestCpuMs),
    totalMs: Math.ceil(totalMs),
    peakMb,
  };
}

async function sceneOf(uri: string, token: string, fetch: (request: Request) => Promise<Response>): Promise<Scene> {
  const { call } = clientOf({ url: uri, token });
  const { accessKeyId, secretAccessKey } = await call("createAccessKey", { path: { name: "admin" }, body: {} });
  const key = { accessKeyId, secretAccessKey, region: "local" };
  const auth = dlf({ ...key, algorithm: "openapi-v4" });
  async function replyTo<Reply>(path: string, init: RequestInit): Promise<Reply> {
    const response = await fetch(new Request(uri + path, init));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  return {
    call,
    measured: createClient({ uri, auth: bearer(token), fetch }).call,
    signed: createClient({ uri, auth, fetch }).call,
    async dlf(path, input) {
      const body = JSON.stringify(input);
      const request = { method: "POST", host: new URL(uri).host, path, query: new URLSearchParams(), body };
      // The DLF API shares this scheme with Paimon's, and it does not sign the operation's name.
      const headers = await dlf({ ...key, algorithm: "openapi" })({ ...request, operationId: "getConfig" });
      return replyTo(path, { method: "POST", headers, body });
    },
    iceberg: (table) =>
      replyTo(`/iceberg/v1/default/namespaces/default/tables/${table}`, {
        headers: { authorization: `Bearer ${token}` },
      }),
  };
}

async function run(stage: Stage, name: string, cases: Cases, databaseUrl?: string): Promise<[string, Row][]> {
  const { url, pid, token, stop } = await stage.startApart(name, databaseUrl);
  const stalls: Stall[] = [];
  const scene = await sceneOf(url, token, async (request) => {
    const { response, stall } = await sendProbing(pid, request);
    stalls.push(stall);
    return response;
  });
  const rows: [string, Row][] = [];
  for (const [title, send] of Object.entries(cases)) {
    await send(scene);
    const [stall, ...more] = stalls.splice(0);
    if (!stall || more.length > 0) throw new Error(`The case "${title}" must measure exactly one request.`);
    rows.push([databaseUrl ? title : `${title}, embedded`, rowOf(stall)]);
  }
  await stop();
  return rows;
}

export async function stalls(stage: Stage): Promise<Record<string, Row>> {
  const { databaseUrl } = await stage.newDatabase("stalls");
  return Object.fromEntries([
    ...(await run(stage, "stalls", { ...SCHEMA_CASES, ...PARTITION_CASES, ...DOCUMENT_CASES }, databaseUrl)),
    ...(await run(stage, "stalls-embedded", LARGEST_COMMIT)),
  ]);
}
