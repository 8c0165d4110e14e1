import { deepStrictEqual } from "node:assert/strict";
import { type Cases, DATABASE, times } from "./scene.ts";

function upserting(content: () => string): Cases[string] {
  return async ({ measured }) => {
    const definition = { format: "ossie-yaml", content: content() };
    const path = { ...DATABASE, semanticView: "model" };
    deepStrictEqual((await measured("upsertSemanticView", { path, body: { definition } })).definition, definition);
  };
}

/** The server reads a member that it does not know, and then ignores it. */
function carrying(name: string, extra: () => unknown, sender: "measured" | "signed" = "measured"): Cases[string] {
  return async (scene) => {
    const body = { name, extra: extra() };
    await scene[sender]("createDatabase", { path: DATABASE, body });
    deepStrictEqual((await scene.call("getDatabase", { path: { ...DATABASE, database: name } })).name, name);
  };
}

function withOptions(name: string, make: () => Record<string, string>): Cases[string] {
  return async ({ call, measured }) => {
    const options = make();
    await measured("createDatabase", { path: DATABASE, body: { name, options } });
    deepStrictEqual((await call("getDatabase", { path: { ...DATABASE, database: name } })).options, options);
  };
}

export const DOCUMENT_CASES: Cases = {
  "A database with 70,000 options": withOptions("short_options", () =>
    Object.fromEntries(times(70_000, (number) => [`o${number}`, "1"])),
  ),
  async "Set one more option of it"({ measured }) {
    const path = { ...DATABASE, database: "short_options" };
    deepStrictEqual((await measured("alterDatabase", { path, body: { updates: { more: "1" } } })).updated, ["more"]);
  },
  "YAML of 20,000 dimensions": upserting(
    () => `dimensions:\n${times(20_000, (number) => `  - name: d${number}\n    expr: sum(c${number})\n`).join("")}`,
  ),
  "YAML of 25 lists of 19,000 values": upserting(() => `- [${"a,".repeat(19_000)}]\n`.repeat(25)),
  "A body of 49,000 64-bit numbers": carrying("numbers", () => times(49_000, () => 2n ** 62n)),
  "A body of 1.6 million 64-bit numbers": carrying("more_numbers", () => times(1_600_000, () => 2n ** 62n)),
  "A body of 1.4 million objects, no two alike": carrying("objects", () =>
    times(1_400_000, (number) => ({ [`k${number}`]: 1 })),
  ),
  "A signed body of 31 MiB": carrying("signed", () => "a".repeat(31 * 2 ** 20), "signed"),
  "A database with 100,000 options": withOptions("options", () =>
    Object.fromEntries(times(100_000, (number) => [`option${number}`, "value"])),
  ),
  "A database with one option of 31 MiB": withOptions("option", () => ({ text: "a".repeat(31 * 2 ** 20) })),
};
