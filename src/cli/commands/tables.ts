import type { Command } from "commander";
import { READS_COPY } from "../../client/copies-text.ts";
import { ApiError } from "../../client/errors.ts";
import { listed } from "../../client/history-text.ts";
import { paginate } from "../../client/paging.ts";
import { tagNamesBySnapshot } from "../../client/tag-names.ts";
import { userMessage } from "../../client/user-message.ts";
import type { Int64 } from "../../expression/quantities.ts";
import { recordWords } from "../../expression/records.ts";
import { visible } from "../../expression/visible.ts";
import type { Table, TableSnapshot } from "../../generated/types.ts";
import { group, LIMIT, remote, type Session } from "../remote/command.ts";
import { qualified } from "../remote/names.ts";
import { aligned, statistic, tabulate, time } from "../remote/output.ts";
import { icebergLines, icebergStatus, maxAgeCommand, previewCommand, rowCount } from "./exact-reads.ts";
import { partitionsCommand } from "./partitions.ts";
import { rollbackCommand } from "./rewrites.ts";
import { tableListCommand } from "./table-list.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";
import { labelCommands, optionCommands } from "./table-settings.ts";
import { branchCommands, tagCommands } from "./tags-and-branches.ts";
import { askAndDrop } from "./trash.ts";

const NARROWED =
  "A row filter, mask or column grant limits what you may read in this table. Its snapshots and size are shown only to a credential that an administrator has marked as trusted, unless its owner turns on protected copies.";

function typeText(type: unknown): string {
  if (typeof type !== "object" || type === null) return String(type);
  const { type: word, element, key, value, fields, length } = Object.fromEntries(Object.entries(type));
  const parts = Array.isArray(fields)
    ? fields.map((field) => `${field.name} ${typeText(field.type)}`)
    : [element, key, value, length].filter((part) => part !== undefined).map(typeText);
  return String(word).replace(/^\w+/, (root) => `${root}<${parts.join(", ")}>`);
}

/** @param latest Undefined if it is closed to the caller. */
function tableText(
  { schema, ...table }: Table,
  latest: TableSnapshot | null | undefined,
  more: string[][] = [],
  rows?: Int64,
): string {
  const withoutLatest = latest === null ? "none" : "not shown";
  const summary = aligned([
    ["Table", `${visible(table.database)}.${visible(table.name)}`],
    ["Id", table.id],
    ["Location", table.path + (table.isExternal ? " (external)" : "")],
    ["Owner", table.owner],
    ["Comment", schema.comment],
    ["Primary key", schema.primaryKeys.join(", ")],
    ["Partitioned by", schema.partitionKeys.join(", ")],
    ["Schema", table.schemaId],
    ["Snapshot", latest ? `${latest.snapshot.id}, at ${time(latest.snapshot.timeMillis)}` : withoutLatest],
    ...(latest
      ? [
          ["Rows", statistic(rows)],
          ["Records", statistic(latest.recordCount)],
          ["Files", statistic(latest.fileCount)],
          ["Bytes", statistic(latest.fileSizeInBytes)],
        ]
      : []),
    ...more,
  ]);
  const columns = tabulate(schema.fields, {
    COLUMN: ({ name }) => name,
    TYPE: ({ type }) => typeText(type),
    COMMENT: ({ description }) => description,
  });
  const options = Object.entries(schema.options);
  return [summary, columns, ...(options.length > 0 ? [aligned([["OPTION", "VALUE"], ...options])] : [])].join("\n\n");
}

async function describe(session: Session<BranchFlag>, name: string): Promise<void> {
  const { call, at, out } = session;
  const path = tablePath(session, name);
  const table = await call("getTable", { path });
  const { needsTrust, readsCopy } = await call("getRights", { path: at, query: { type: "TABLE", ...qualified(name) } });
  const showDefinition = (...notes: string[]): void => {
    // A copy that is not served has only a placeholder for its location.
    out.show(table, () => tableText(readsCopy ? { ...table, path: "not shown" } : table, undefined));
    for (const note of notes) out.note(note);
  };
  if (needsTrust && !readsCopy) return showDefinition(NARROWED);
  const latest = await call("getLatestSnapshot", { path }).then(
    ({ snapshot }) => snapshot,
    (error: unknown) => {
      if (error instanceof ApiError && error.resourceType === "SNAPSHOT") return null;
      // A copy that is not served yet, or never will be, still has a definition.
      if (error instanceof ApiError && needsTrust && [403, 503].includes(error.status)) return error;
      throw error;
    },
  );
  if (latest instanceof ApiError) return showDefinition(READS_COPY, userMessage(latest));
  const [status, count] = await Promise.all([icebergStatus(session, name), latest && rowCount(session, name)]);
  const iceberg = typeof status === "string" ? undefined : status;
  const rows = count?.snapshotId === latest?.snapshot.id ? count?.rows : undefined;
  out.show({ ...table, latest, rows, iceberg }, () => tableText(table, latest, icebergLines(status), rows));
  const { caveat } = recordWords(table.schema, latest ? [latest.snapshot] : []);
  if (latest && caveat && !out.json && rows !== latest.recordCount) out.note(caveat);
  if (needsTrust) out.note(READS_COPY);
}

function reading(): Command[] {
  return [
    tableListCommand(),
    remote<BranchFlag>({
      usage: "describe <table>",
      description: "show a table's columns, options and size, and whether Iceberg readers can read it",
      examples: ["tables describe sales.orders"],
      options: [ON_BRANCH],
      run: describe,
    }),
    previewCommand(),
    remote<BranchFlag & { limit: number }>({
      usage: "history <table>",
      description: "list a table's snapshots, newest first",
      examples: ["tables history sales.orders --limit 10"],
      options: [ON_BRANCH, LIMIT],
      async run(session, name) {
        const { call, flags, out } = session;
        const path = tablePath(session, name);
        const tags = await tagNamesBySnapshot(call, path).catch((error: Error) => {
          // The reader of a protected copy has its snapshots, and no tags.
          if (!(error instanceof ApiError && [403, 404].includes(error.status)))
            out.note(`The tags could not be read. ${userMessage(error)}`);
          return undefined;
        });
        const snapshots = paginate("snapshots", (pageToken) =>
          call("listSnapshots", { path, query: { pageToken, maxResults: flags.limit } }),
        );
        return out.table(
          snapshots,
          {
            ID: (snapshot) => snapshot.id,
            TIME: (snapshot) => time(snapshot.timeMillis),
            KIND: (snapshot) => snapshot.commitKind,
            ADDED: (snapshot) => snapshot.deltaRecordCount,
            RECORDS: (snapshot) => snapshot.totalRecordCount,
            SCHEMA: (snapshot) => snapshot.schemaId,
            WRITER: (snapshot) => snapshot.commitUser,
            TAGS: (snapshot) => listed(tags?.get(String(snapshot.id)) ?? []),
          },
          flags.limit,
        );
      },
    }),
    partitionsCommand(),
  ];
}

function changing(): Command[] {
  return [
    rollbackCommand(),
    maxAgeCommand(),
    remote({
      usage: "rename <table> <new-name>",
      description: "rename a table, or move it to another database",
      examples: ["tables rename sales.orders archive.orders_2025"],
      async run({ call, at, out }, from, to) {
        const identifier = (name: string): { database: string; object: string } => ({
          database: qualified(name).database,
          object: qualified(name).table,
        });
        await call("renameTable", { path: at, body: { source: identifier(from), destination: identifier(to) } });
        out.done(`Renamed ${from} to ${to}.`);
      },
    }),
    remote({
      usage: "register <table> <location>",
      description: "add a Paimon table that exists on storage, as an external table",
      examples: ["tables register sales.legacy s3://bucket/old/legacy"],
      async run({ call, at, out }, name, location) {
        const { database, table: object } = qualified(name);
        await call("registerTable", {
          path: { ...at, database },
          body: { identifier: { database, object }, path: location },
        });
        out.done(`Registered ${name}.`);
      },
    }),
    remote({
      usage: "drop <table>",
      description: "move a table to the trash",
      examples: ["tables drop sales.orders --yes"],
      confirm: "later",
      run(session, name) {
        const { call, at } = session;
        const path = tablePath(session, name);
        const { database, table } = qualified(name);
        return askAndDrop(session, {
          kind: "table",
          database,
          name: table,
          subject: `table ${name}`,
          look: async () => ({
            ...(await call("getRights", { path: at, query: { type: "TABLE", database, table } })),
            // A table whose storage is in trouble cannot be got, and can still be dropped.
            ...(await call("getTable", { path }).catch(() => undefined)),
          }),
          drop: () => call("dropTable", { path }),
        });
      },
    }),
  ];
}

export function tableCommands(): Command {
  return group("tables", "inspect tables and their history; tag, branch and roll back", [
    ...reading(),
    tagCommands(),
    branchCommands(),
    optionCommands(),
    labelCommands(),
    ...changing(),
  ]);
}
