import { messageOf } from "../../paimon/errors.ts";
import { type HttpReply, NotSent } from "../http.ts";
import { API, type Cluster } from "./cluster.ts";
import { Failure, failureOf } from "./failures.ts";

const METHODS = {
  GETFILESTATUS: "GET",
  GETACLSTATUS: "GET",
  LISTSTATUS_BATCH: "GET",
  OPEN: "GET",
  CREATE: "PUT",
  MKDIRS: "PUT",
  MODIFYACLENTRIES: "PUT",
  RENAME: "PUT",
  DELETE: "DELETE",
};

export interface WebHdfsRequest {
  readonly op: keyof typeof METHODS;
  readonly path: string;
  readonly parameters?: Record<string, string | undefined>;
  /** For CREATE. */
  readonly content?: Uint8Array;
  /** For OPEN: the most bytes to take. */
  readonly limit?: number;
  /** Others can see its effect. */
  readonly changes?: boolean;
}

/** One try of a request at one endpoint. */
export interface Attempt {
  readonly cluster: Cluster;
  readonly endpoint: string;
  readonly request: WebHdfsRequest;
  /** By `performance.now()`. */
  readonly endsAt: number;
}

/** Knox and Hadoop can be set to demand the first, and HttpFS takes no upload without the second. */
const HEADERS = { "x-xsrf-header": "lakeward", "content-type": "application/octet-stream" };

function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

function isEndpoint({ endpoints }: Cluster, url: URL): boolean {
  return endpoints.some((endpoint) => new URL(endpoint).origin === url.origin);
}

async function send({ cluster, request, endsAt }: Attempt, url: URL, body?: Uint8Array): Promise<HttpReply> {
  const authorization = isEndpoint(cluster, url) && cluster.authorization;
  const timeoutMs = endsAt - performance.now();
  const patienceMs = cluster.deadlineMs / 4;
  if (timeoutMs <= 0) throw new Failure(`it took more than ${cluster.deadlineMs} ms`, { refused: true });
  try {
    return await cluster.send({
      url,
      method: METHODS[request.op],
      headers: authorization ? { ...HEADERS, authorization } : HEADERS,
      body,
      limit: request.limit,
      timeoutMs,
      connectTimeoutMs: patienceMs,
      // A stalled change is never given up for a second try: it could land after the caller had moved on.
      idleTimeoutMs: request.changes ? timeoutMs : patienceMs,
    });
  } catch (error) {
    const refused = error instanceof NotSent;
    throw new Failure(`${url.origin} is unreachable (${messageOf(error)})`, { retry: "briefly", refused });
  }
}

function redirectTarget(from: URL, location: string, path: string): URL {
  const url = URL.canParse(location, from) ? new URL(location, from) : undefined;
  const at = url?.pathname.indexOf(`${API}/`) ?? -1;
  if (!url || at === -1 || url.username || url.password) {
    throw new Failure(`${from.origin} redirects to an address that is not WebHDFS`);
  }
  if (url.protocol !== "https:" && url.protocol !== from.protocol) {
    throw new Failure(`${from.origin} redirects to ${url.origin}, which is not encrypted`);
  }
  // Hadoop's spelling of the path is not to be trusted: Java composes accents, and leaves + and ; unescaped.
  url.pathname = url.pathname.slice(0, at) + API + encodePath(path);
  return url;
}

async function follow(attempt: Attempt, url: URL): Promise<HttpReply> {
  const { cluster, request } = attempt;
  try {
    const reply = await send(attempt, url, request.content);
    if (reply.status === (request.content ? 201 : 200)) return reply;
    if (reply.status !== 401 || isEndpoint(cluster, url)) throw failureOf(reply, url.origin);
    throw new Failure(`a redirect led to ${url.origin}, which wants a sign-in but is not among the endpoints`);
  } catch (error) {
    if (!(error instanceof Failure) || isEndpoint(cluster, url)) throw error;
    throw new Failure(error.message, { ...error.traits, dataNode: url.hostname });
  }
}

/** Throws a `Failure` unless the request succeeds. Only the endpoints get the `Authorization` header. */
export async function runAttempt(attempt: Attempt): Promise<HttpReply> {
  const { op, path, parameters, content } = attempt.request;
  const query = Object.entries({ op, "user.name": attempt.cluster.user, ...parameters })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeURIComponent(value)}`))
    .join("&");
  const url = new URL(`${attempt.endpoint}${API}${encodePath(path)}?${query}`);
  const reply = await send(attempt, url);
  if (reply.status === 307 && reply.location && (op === "OPEN" || op === "CREATE")) {
    return follow(attempt, redirectTarget(url, reply.location, path));
  }
  // An upload that was not redirected has sent no content.
  if (reply.status === 200 && !content) return reply;
  throw failureOf(reply, url.origin);
}
