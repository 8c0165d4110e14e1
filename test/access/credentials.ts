import { createClient } from "../../src/client/client.ts";
import { dlf } from "../../src/client/dlf.ts";
import { checkedFetch } from "../support/api.ts";

/** The client of whoever holds the access key. */
function signedBy(key, { url }) {
  return createClient({ uri: url, auth: dlf({ ...key, region: "local" }), fetch: checkedFetch });
}

/** The two kinds of stored credential. `issue` gives a new one's `path`, and `at`, a client for a replica. */
export const KINDS = [
  {
    kind: "Token",
    list: async (api, name) => (await api.call("listTokens", { path: { name } })).tokens,
    async issue(api, name, body = {}) {
      const { id, token } = await api.call("createToken", { path: { name }, body });
      return { id, path: { name, tokenId: id }, at: (replica) => api.as(token).via(replica) };
    },
  },
  {
    kind: "AccessKey",
    list: async (api, name) => (await api.call("listAccessKeys", { path: { name } })).accessKeys,
    async issue(api, name, body = {}) {
      const key = await api.call("createAccessKey", { path: { name }, body });
      const id = key.accessKeyId;
      return { id, path: { name, accessKeyId: id }, at: (replica) => signedBy(key, replica) };
    },
  },
];
