import type { Context as HonoContext } from "hono";
import type { AuthRequest } from "../access/auth-request.ts";
import { CatalogError, invalid } from "../paimon/errors.ts";
import { parsingJson } from "../paimon/json.ts";
import { LIMITS } from "../paimon/limits.ts";
import type { Work } from "../paimon/slices.ts";

/** On Node, `incoming` is the request as it was read from the socket. */
export interface HttpEnv {
  Bindings: { incoming?: { url?: string | undefined } } | undefined;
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

function tooLarge(): CatalogError {
  return new CatalogError("tooLarge", `The request body is over the limit of ${LIMITS.bodyBytes / 2 ** 20} MiB.`);
}

/** Called with the body's length so far, before that much is buffered. Throws to refuse the request. */
type SizeGuard = (bytes: number) => void;

export interface Received extends AuthRequest {
  guardBody?(checkSize: SizeGuard): void;
}

async function readBody(
  request: Request,
  declaredLength: string | undefined,
  checkSize?: SizeGuard,
): Promise<Uint8Array> {
  if (Number(declaredLength) > LIMITS.bodyBytes) throw tooLarge();
  if (declaredLength) checkSize?.(Number(declaredLength));
  let length = 0;
  const counted = (): TransformStream<Uint8Array, Uint8Array> =>
    new TransformStream({
      transform(chunk, controller) {
        length += chunk.length;
        if (length > LIMITS.bodyBytes) throw tooLarge();
        checkSize?.(length);
        controller.enqueue(chunk);
      },
    });
  try {
    const source = declaredLength
      ? request
      : new Response(request.body?.pipeThrough(counted(), { preventCancel: true }));
    return new Uint8Array(await source.arrayBuffer());
  } catch (error) {
    throw error instanceof CatalogError ? error : invalid("The connection closed before the request body ended.");
  }
}

/** The body is read only when it is first asked for, which with a bearer token is after authentication. */
export function readRequest(c: HonoContext<HttpEnv>): Received {
  let body: Promise<Uint8Array> | undefined;
  let checkSize: SizeGuard | undefined;
  return {
    method: c.req.method,
    rawPath: c.req.path,
    rawQuery: rawTarget(c.req.raw, c.env).query,
    header: (name) => c.req.header(name),
    headers: () => c.req.header(),
    body: () => (body ??= readBody(c.req.raw, c.req.header("content-length"), checkSize)),
    guardBody(guard) {
      checkSize = guard;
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
