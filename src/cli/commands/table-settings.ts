import type { Command } from "commander";
import { qualified as joined } from "../../client/names.ts";
import { paginate } from "../../client/paging.ts";
import { counted } from "../../expression/quantities.ts";
import type { SchemaChange } from "../../generated/types.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { qualified } from "../remote/names.ts";
import { tabulate } from "../remote/output.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";

interface ColumnFlag {
  readonly column?: string;
}

const ON_COLUMN = option("--column <name>", "a column's labels instead, such as address.city for a nested one");

function pairsOf(words: readonly string[]): [key: string, value: string][] {
  const pairs = new Map<string, string>();
  for (const [index, word] of words.entries()) {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    // The word may be a password that a space has parted from its key.
    if (key === undefined)
      throw new CommandError(`Setting ${index + 1} must have the form key=value. Quote a value that holds a space.`);
    if (pairs.has(key)) throw new CommandError(`${key} is given twice.`);
    pairs.set(key, value);
  }
  return [...pairs];
}

async function optionsOf(session: Session<BranchFlag>, name: string): Promise<Record<string, string>> {
  return (await session.call("getTable", { path: tablePath(session, name) })).schema.options;
}

/** All in one new schema, or in none if there is nothing to change. */
async function alter(session: Session<BranchFlag>, name: string, verb: string, changes: SchemaChange[]): Promise<void> {
  if (changes.length > 0) await session.call("alterTable", { path: tablePath(session, name), body: { changes } });
  const done =
    changes.length > 0 ? `${verb} ${counted(changes.length, "option")} of ${name}.` : `Nothing to change in ${name}.`;
  session.out.done(done, { changes });
}

export function optionCommands(): Command {
  return group("options", "show, set and unset a table's options", [
    remote<BranchFlag>({
      usage: "list <table>",
      description: "list a table's options",
      examples: ["tables options list sales.orders"],
      options: [ON_BRANCH],
      async run(session, name) {
        const options = await optionsOf(session, name);
        session.out.show(options, () =>
          tabulate(Object.entries(options).sort(), { OPTION: ([key]) => key, VALUE: ([, value]) => value }),
        );
      },
    }),
    remote<BranchFlag>({
      usage: "set <table> <key=value...>",
      description: "set options, all in one step",
      examples: ["tables options set sales.orders query-auth.enabled=true snapshot.time-retained=7d"],
      options: [ON_BRANCH],
      async run(session, name, ...words) {
        const pairs = pairsOf(words);
        const present = new Map(Object.entries(await optionsOf(session, name)));
        const changed = pairs.filter(([key, value]) => present.get(key) !== value);
        await alter(
          session,
          name,
          "Set",
          changed.map(([key, value]) => ({ action: "setOption", key, value })),
        );
      },
    }),
    remote<BranchFlag>({
      usage: "unset <table> <key...>",
      description: "return options to Paimon's defaults",
      examples: ["tables options unset sales.orders snapshot.time-retained"],
      options: [ON_BRANCH],
      async run(session, name, ...keys) {
        const present = await optionsOf(session, name);
        const isSet = (key: string): boolean => Object.hasOwn(present, key);
        for (const key of keys) if (!isSet(key)) session.out.note(`${key} is not set.`);
        await alter(
          session,
          name,
          "Unset",
          [...new Set(keys)].filter(isSet).map((key) => ({ action: "removeOption", key })),
        );
      },
    }),
  ]);
}

function entityOf(
  { flags: { column } }: Session<ColumnFlag>,
  name: string,
): { entityType: string; entityName: string } {
  const { database, table } = qualified(name);
  const entityName = joined(database, table);
  return column === undefined
    ? { entityType: "TABLE", entityName }
    : { entityType: "COLUMN", entityName: `${entityName}.${column}` };
}

export function labelCommands(): Command {
  return group("labels", "show, set and unset the labels of a table or a column", [
    remote<ColumnFlag>({
      usage: "list <table>",
      description: "list a table's own labels, or with --column a column's",
      examples: ["tables labels list sales.orders"],
      options: [ON_COLUMN],
      run(session, name) {
        const { call, at, out } = session;
        const labels = paginate("labels", (pageToken) =>
          call("listLabels", { path: at, query: { ...entityOf(session, name), pageToken } }),
        );
        return out.table(labels, { LABEL: ({ key }) => key, VALUE: ({ value }) => value });
      },
    }),
    remote<ColumnFlag>({
      usage: "set <table> <key=value...>",
      description: "add labels, or change their values",
      examples: [
        "tables labels set sales.orders team=payments tier=gold",
        "tables labels set sales.orders pii=card --column card",
      ],
      options: [ON_COLUMN],
      async run(session, name, ...words) {
        const [entity, pairs] = [entityOf(session, name), pairsOf(words)];
        for (const [key, value] of pairs)
          await session.call("upsertLabel", { path: session.at, body: { ...entity, key, value } });
        session.out.done(`Set ${counted(pairs.length, "label")} of ${entity.entityName}.`, Object.fromEntries(pairs));
      },
    }),
    remote<ColumnFlag>({
      usage: "unset <table> <key...>",
      description: "remove labels",
      examples: ["tables labels unset sales.orders tier"],
      options: [ON_COLUMN],
      async run(session, name, ...keys) {
        const entity = entityOf(session, name);
        for (const key of keys) await session.call("deleteLabel", { path: session.at, body: { ...entity, key } });
        session.out.done(`${entity.entityName} now has no label ${keys.join(" or ")}.`);
      },
    }),
  ]);
}
