import { createSecureContext } from "node:tls";
import { Client, credentials, Metadata, type StatusObject, status } from "@grpc/grpc-js";
import { CALL_TIMEOUT_MS, type EngineAddress } from "../../engines/driver.ts";
import { encode, type Requests } from "./messages.ts";

export interface Answer {
  readonly replies: readonly Uint8Array[];
  /** `DEADLINE_EXCEEDED` if the call was still open when its time was up. */
  readonly end: StatusObject;
}

/** Calls a method in one session, and never rejects. On the wire, a single reply is a stream of one. */
export type Call = <Method extends keyof Requests>(
  method: Method,
  fields: Requests[Method],
  options?: { readonly forMs?: number; readonly untilReply?: boolean },
) => Promise<Answer>;

const CHANNEL = {
  "grpc.enable_http_proxy": 0,
  "grpc.enable_channelz": 0,
  "grpc.service_config_disable_resolution": 1,
  // A shared connection would go on backing off after the engine is up again.
  "grpc.use_local_subchannel_pool": 1,
};

/** A procedure answers with a few rows. This bounds what anything else at the address can make us hold. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

const OK: StatusObject = { code: status.OK, details: "", metadata: new Metadata() };
const TIME_UP: StatusObject = { ...OK, code: status.DEADLINE_EXCEEDED };

const same = (bytes: Buffer): Buffer => bytes;

/** One connection, for one call of the driver. All calls on it end within `CALL_TIMEOUT_MS` of its start. */
export async function withSession<T>(
  { url, token }: EngineAddress,
  session: string,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  const { host, pathname } = new URL(url);
  // Node's own context trusts the certificates that the server's other connections do.
  const security = pathname.includes(";use_ssl=true")
    ? credentials.createFromSecureContext(createSecureContext())
    : credentials.createInsecure();
  const client = new Client(`dns:${host}`, security, CHANNEL);
  const metadata = new Metadata();
  if (token) metadata.set("authorization", `Bearer ${token}`);
  const limit = Date.now() + CALL_TIMEOUT_MS;
  const opened: { stream: { cancel(): void }; timer: NodeJS.Timeout }[] = [];

  const call: Call = (method, fields, { forMs = CALL_TIMEOUT_MS, untilReply } = {}) =>
    new Promise((resolve) => {
      const replies: Buffer[] = [];
      const path = `/spark.connect.SparkConnectService/${method}`;
      const request = encode(method, session, fields);
      const stream = client.makeServerStreamRequest(path, same, same, request, metadata);
      // Not gRPC's own deadline: when the server's timer fires first, the call looks cancelled.
      const timer = setTimeout(() => resolve({ replies, end: TIME_UP }), Math.min(forMs, limit - Date.now()));
      opened.push({ stream, timer });
      let size = 0;
      stream.on("data", (reply: Buffer) => {
        size += reply.length;
        if (size > MAX_REPLY_BYTES) stream.cancel();
        else replies.push(reply);
        if (untilReply) resolve({ replies, end: OK });
      });
      stream.on("error", (end: StatusObject) => resolve({ replies, end }));
      stream.on("end", () => resolve({ replies, end: OK }));
    });

  try {
    return await work(call);
  } finally {
    for (const { stream, timer } of opened) {
      clearTimeout(timer);
      stream.cancel();
    }
    client.close();
  }
}
