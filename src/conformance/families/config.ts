import { formEncode } from "../../client/encoding.ts";
import type { GetConfigResponse } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import { ABSENT, isObject, oneOf, Rule, TEXT, UNSET } from "../pattern.ts";
import { type Probe, Skipped } from "../probe.ts";

const OPTIONS = new Rule(
  "an object of strings",
  (value) => isObject(value) && Object.values(value).every((member) => member === null || typeof member === "string"),
);

function getConfig(probe: Probe, pattern?: unknown, warehouse = probe.target.warehouse): Promise<GetConfigResponse> {
  return probe.call("getConfig", { query: { warehouse } }, pattern);
}

/** The options as Java merges them: a null removes its key. */
async function mergedOptions(probe: Probe): Promise<Record<string, string>> {
  const { defaults, overrides } = await getConfig(probe, {
    defaults: oneOf(OPTIONS, UNSET),
    overrides: oneOf(OPTIONS, UNSET),
  });
  const merged = Object.fromEntries(
    Object.entries({ ...defaults, ...overrides }).filter(([, value]) => value !== null),
  );
  probe.expect("the merged options", merged, { prefix: TEXT });
  return merged;
}

/** Every run begins with this check, and goes on with the options that it gives. */
export const handshake = {
  ...required(
    "config.handshake",
    "The configuration gives a prefix.",
    "Every client asks for it first, and Java cannot build a path without a prefix.",
    mergedOptions,
  ),
  run: mergedOptions,
};

export const configChecks: Check[] = [
  handshake,
  required(
    "config.prefix-in-defaults",
    "The prefix is among the defaults.",
    "pypaimon up to 2.0 never reads the overrides.",
    async (probe) => {
      const { prefix } = await mergedOptions(probe);
      await getConfig(probe, { defaults: { prefix } });
    },
  ),
  required(
    "config.plain-prefix",
    "The prefix needs no encoding.",
    "Java encodes the prefix in paths and pypaimon does not.",
    async (probe) => {
      const plain = new Rule("the same when it is encoded", (prefix) => formEncode(String(prefix)) === prefix);
      probe.expect("the merged options", await mergedOptions(probe), { prefix: plain });
    },
  ),
  optional(
    "config.warehouse-encoded-twice",
    "A warehouse name that was encoded twice is understood.",
    "pypaimon, and Java up to 1.4, encode it twice. That matters only for a name with special characters.",
    async (probe) => {
      const { warehouse = "" } = probe.target;
      if (formEncode(warehouse) === warehouse)
        throw new Skipped("The warehouse's name is the same when it is encoded.");
      const { prefix } = await mergedOptions(probe);
      await getConfig(probe, oneOf({ defaults: { prefix } }, { overrides: { prefix } }), formEncode(warehouse));
    },
  ),
  optional(
    "config.no-connection-overrides",
    "The configuration does not replace the client's credentials.",
    "A client ignores such options, but the copies that it makes for tasks and commits obey them.",
    async (probe) =>
      probe.expect("the merged options", await mergedOptions(probe), {
        token: ABSENT,
        "dlf.access-key-secret": ABSENT,
      }),
  ),
];
