import type { Context as HonoContext } from "hono";
import type { AuthRequest } from "../access/auth-request.ts";
import { invalid } from "../paimon/errors.ts";
import { parsingJson } from "../paimon/json.ts";
import type { Work } from "../paimon/slices.ts";
import { type Link, streamSource, type UnreadBody } from "./admission/link.ts";
import type { Ticket } from "./admission/ticket.ts";

/** On Node, `incoming` is the request as it was read from the socket. */
export interface HttpEnv {
  Bindings: { incoming?: { url?: string | undefined } | undefined; link?: Link } | undefined;
}

/** The path and query as sent. A parsed URL will not do: it collapses the names `%2E` and `%2E%2E`. */
export function rawTarget(request: Request, env: HttpEnv["Bindings"]): { path: string; query: string } {
  const sent = env?.incoming?.url;
  const target = sent?.startsWith("/") ? sent : request.url.slice(request.url.indexOf("/", "https://".length));
  const mark = target.indexOf("?");
  return mark < 0 ? { path: target, query: "" } : { path: target.slice(0, mark), query: target.slice(mark + 1) };
}

/** Java writes a space as `+` and Python as `%20`; both write a plus as `%2B`. */
function decodeAny(encoded: string): string {
  if (!/[%+]/.test(encoded)) return encoded;
  try {
    return decodeURIComponent(encoded.replaceAll("+", " "));
  } catch {
    throw invalid("The URL holds a percent escape that is malformed or not UTF-8.");
  }
}

export function formDecode(encoded: string): string {
  if (encoded.includes("%00")) throw invalid("The URL holds a NUL character.");
  return decodeAny(encoded);
}

export function queryPairs(rawQuery: string): [string, string][] {
  if (!rawQuery) return [];
  return rawQuery.split("&").map((pair) => {
    const [name = "", ...value] = pair.split("=");
    // A comment can hold NUL, so a search can. Folding replaces it before it reaches the database.
    return [formDecode(name), (name === "q" ? decodeAny : formDecode)(value.join("="))];
  });
}

export function unreadBody(c: HonoContext<HttpEnv>): UnreadBody {
  const declared = c.req.header("content-length") ?? "";
  return {
    source: c.env?.link ?? streamSource(c.req.raw),
    declaredBytes: /^\d+$/.test(declared) ? Number(declared) : undefined,
  };
}

export interface Received extends AuthRequest {
  readonly link?: Link | undefined;
  /** The body can be read only after this, and counts against the ticket. */
  admit?(ticket: Ticket): void;
}

/** The body is read only when it is first asked for, which with a bearer token is after authentication. */
export function readRequest(c: HonoContext<HttpEnv>): Received {
  let body: Promise<Uint8Array> | undefined;
  let ticket: Ticket | undefined;
  return {
    method: c.req.method,
    rawPath: c.req.path,
    rawQuery: rawTarget(c.req.raw, c.env).query,
    link: c.env?.link,
    header: (name) => c.req.header(name),
    headers: () => c.req.header(),
    body(signer) {
      if (!ticket) throw new Error("A body was asked for before its request was admitted.");
      body ??= ticket.readBody(unreadBody(c), signer);
      return body;
    },
    admit(given) {
      ticket = given;
    },
  };
}

const strictUtf8 = new TextDecoder("utf-8", { fatal: true });

/** Whatever the Content-Type says: some clients send `text/plain`, and some send none. An empty body reads as `{}`. */
export function* parsingBody(bytes: Uint8Array): Work<unknown> {
  let text: string;
  try {
    text = strictUtf8.decode(bytes);
  } catch {
    throw invalid("The request body is not valid UTF-8.");
  }
  return text === "" ? {} : yield* parsingJson(text, "The request body");
}
