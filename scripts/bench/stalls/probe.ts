/** Sends a request while asking the same server, without pause, whether it is alive. */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { Agent, request as httpRequest, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { residentMb } from "../usage.ts";

export interface Stall {
  readonly requestBytes: number;
  readonly longestWaitMs: number;
  /** The most that the server's main thread worked during one probe. Other load on the machine hardly changes it. */
  readonly longestCpuMs: number;
  readonly totalMs: number;
  readonly peakMb: number;
}

const RESET_PEAK_MEMORY = "5";

function mainThreadCpuMs(pid: number): number {
  return Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, "utf8"), 10) / 1e6;
}

/** Not `fetch`, which copies a large body, and would hold up this process's own probes. */
async function exchange(agent: Agent, { url, method, headers }: Request, body?: Uint8Array): Promise<IncomingMessage> {
  const sent = httpRequest(url, { agent, method, headers: Object.fromEntries(headers) }).end(body);
  const [reply] = await once(sent, "response");
  return reply;
}

export async function sendProbing(pid: number, request: Request): Promise<{ response: Response; stall: Stall }> {
  const agent = new Agent({ keepAlive: true });
  const live = new Request(new URL("/health/live", request.url));
  async function probe(): Promise<void> {
    const reply = await exchange(agent, live);
    await once(reply.resume(), "end");
    if (reply.statusCode !== 200) throw new Error(`${live.url} answered ${reply.statusCode}.`);
  }

  const body = new Uint8Array(await request.arrayBuffer());
  let [longestWaitMs, longestCpuMs, answered] = [0, 0, false];
  async function keepProbing(): Promise<void> {
    for (let cpu = mainThreadCpuMs(pid); !answered; ) {
      const [start, cpuBefore] = [performance.now(), cpu];
      await probe();
      longestWaitMs = Math.max(longestWaitMs, performance.now() - start);
      cpu = mainThreadCpuMs(pid);
      longestCpuMs = Math.max(longestCpuMs, cpu - cpuBefore);
    }
  }
  async function send(): Promise<{ status: number | undefined; content: Buffer }> {
    try {
      const reply = await exchange(agent, request, body);
      return { status: reply.statusCode, content: await buffer(reply) };
    } finally {
      answered = true;
    }
  }

  try {
    await probe();
    writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK_MEMORY);
    const start = performance.now();
    const [, { status, content }] = await Promise.all([keepProbing(), send()]);
    const totalMs = performance.now() - start;
    const requestBytes = request.url.length + body.length;
    const stall = { requestBytes, longestWaitMs, longestCpuMs, totalMs, peakMb: residentMb(pid, "VmHWM") };
    return { response: new Response(content.toString(), { status }), stall };
  } finally {
    agent.destroy();
  }
}
