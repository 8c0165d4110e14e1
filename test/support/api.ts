import { bearer } from "../../src/client/auth.ts";
import { createClient } from "../../src/client/client.ts";
import { ApiError } from "../../src/client/errors.ts";
import { checkReply } from "./contract.ts";

/** `fetch`, failing if the reply breaks the contract. */
export async function checkedFetch(request: Request) {
  const response = await fetch(request);
  checkReply(request.method, new URL(request.url).pathname, response.status, await response.clone().text());
  return response;
}

/**
 * The API as one caller, with some path parameters filled in:
 * `api.at({ database: "d", table: "t" }).call("getTag", { path: { tag: "v1" } })`.
 */
export function apiOf(url, token, defaults = { prefix: "default", catalog: "default" }) {
  const client = createClient({ uri: url, auth: token && bearer(token), fetch: checkedFetch });
  const call = (operation, input = {}) => client.call(operation, { ...input, path: { ...defaults, ...input.path } });
  return {
    url,
    token,
    path: defaults,
    call,
    /** The `ApiError` that the call must end in. */
    async fail(operation, input = {}) {
      const outcome = await call(operation, input).catch((error) => error);
      if (outcome instanceof ApiError) return outcome;
      throw outcome instanceof Error ? outcome : new Error(`${operation} succeeded`);
    },
    at: (path) => apiOf(url, token, { ...defaults, ...path }),
    as: (otherToken) => apiOf(url, otherToken, defaults),
    via: (replica) => apiOf(replica.url, token, defaults),
    /** A request exactly as given, for what the client would not send. */
    raw: (method, path, body = undefined, headers = {}) =>
      checkedFetch(
        new Request(url + path, { method, body, headers: { authorization: `Bearer ${token}`, ...headers } }),
      ),
  };
}

export type Api = ReturnType<typeof apiOf>;
