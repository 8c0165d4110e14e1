import { type Check, optional } from "../check.ts";
import { oneOf } from "../pattern.ts";
import { Skipped } from "../probe.ts";
import { authOf } from "../target.ts";

const WRONG = "conformance-kit-wrong-value";
const TURNED_AWAY = { code: oneOf(401, 403) };

export const authenticationChecks: Check[] = [
  optional(
    "authentication.wrong-credentials",
    "Wrong credentials are refused.",
    "Clients report 401 and 403 as a problem with the credentials.",
    async (probe) => {
      const { credentials, warehouse } = probe.target;
      if (!credentials) throw new Skipped("No credentials were given.");
      const wrong = "token" in credentials ? { token: WRONG } : { ...credentials, secretAccessKey: WRONG };
      const stranger = probe.speaking({ auth: authOf(wrong) });
      await stranger.refuse("getConfig", { query: { warehouse } }, TURNED_AWAY);
      await stranger.nowhere().refuse("getDatabase", {}, TURNED_AWAY);
    },
  ),
  optional(
    "authentication.no-credentials",
    "A request without credentials is refused.",
    "Copies of a client skip the configuration call, so each route must ask for them itself.",
    async (probe) => {
      if (!probe.target.credentials) throw new Skipped("No credentials were given.");
      await probe.speaking({ auth: undefined }).nowhere().refuse("getDatabase", {}, TURNED_AWAY);
    },
  ),
];
