import { type Command, InvalidArgumentError } from "commander";
import { PREVIEWS_COPY } from "../../client/copies-text.ts";
import { ApiError, ConnectionError } from "../../client/errors.ts";
import { icebergCaveats, MAX_AGE_DAYS, maxAgeText, servedText } from "../../client/iceberg-text.ts";
import { MAX_PREVIEW_ROWS, previewCells, previewNotes } from "../../client/preview-text.ts";
import { userMessage } from "../../client/user-message.ts";
import type { IcebergStatus, RowCount } from "../../generated/types.ts";
import { wholeNumber } from "../flag-values.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { maxAge, qualified } from "../remote/names.ts";
import { aligned } from "../remote/output.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";

/** The check reads the table's files, and the rest of a description must not wait long for storage. */
const STATUS_TIMEOUT_MS = 4_000;

/** The status, or why it is not known. */
export async function icebergStatus(session: Session<BranchFlag>, name: string): Promise<IcebergStatus | string> {
  try {
    return await session.call("getIcebergStatus", { path: tablePath(session, name) }, { timeoutMs: STATUS_TIMEOUT_MS });
  } catch (error) {
    if (error instanceof ConnectionError)
      return `The check gave no answer within ${STATUS_TIMEOUT_MS / 1_000} seconds.`;
    if (error instanceof ApiError) return userMessage(error);
    throw error;
  }
}

/** Undefined if storage fails or is slow, which the status reports. */
export function rowCount(session: Session<BranchFlag>, name: string): Promise<RowCount | undefined> {
  return session
    .call("countRows", { path: tablePath(session, name) }, { timeoutMs: STATUS_TIMEOUT_MS })
    .catch((error) =>
      error instanceof ApiError || error instanceof ConnectionError ? undefined : Promise.reject(error),
    );
}

/** Lines of a table's description. */
export function icebergLines(status: IcebergStatus | string): string[][] {
  if (typeof status === "string") return [["Iceberg", `not known. ${status}`]];
  const { readable, message, mayLag, maxAgeSeconds: seconds } = status;
  return [
    ["Iceberg", readable ? `readable: ${servedText(status)}` : `not readable. ${message}`],
    ...(readable ? icebergCaveats(status).map((caveat) => ["", caveat]) : []),
    ...(seconds !== undefined ? [["Maximum age", maxAgeText(seconds)]] : mayLag ? [["Maximum age", "none"]] : []),
  ];
}

export function previewCommand(): Command {
  return remote<BranchFlag & { limit: number }>({
    usage: "preview <table>",
    description: "show a table's first rows",
    examples: ["tables preview sales.orders --limit 5"],
    notes:
      "It needs SELECT, and is recorded in the audit log. A narrowed reader gets the rows of their protected copy.",
    options: [
      ON_BRANCH,
      option("--limit <count>", "show this many at most", wholeNumber(1, MAX_PREVIEW_ROWS)).default(20),
    ],
    async run(session, name) {
      const { call, at, flags, out } = session;
      const { readsCopy } = await call("getRights", { path: at, query: { type: "TABLE", ...qualified(name) } });
      const preview = await call("previewTable", { path: tablePath(session, name), query: { limit: flags.limit } });
      out.show(preview, () =>
        aligned([
          preview.columns.map((column) => column.name),
          ...previewCells(preview).map((row) => row.map((cell) => cell ?? "NULL")),
        ]),
      );
      if (!out.json) for (const note of previewNotes(preview)) out.note(note);
      if (readsCopy) out.note(PREVIEWS_COPY);
    },
  });
}

function secondsOf(age: string): number {
  try {
    return maxAge(age);
  } catch (error) {
    if (!(error instanceof InvalidArgumentError)) throw error;
  }
  throw new CommandError(
    `The age must be none, or a whole number and a unit (s, m, h or d) from 1s to ${MAX_AGE_DAYS}d.`,
  );
}

export function maxAgeCommand(): Command {
  return remote({
    usage: "max-age <table> <age>",
    description: "let Iceberg readers and previews lag behind a primary-key table",
    examples: ["tables max-age sales.customers 6h", "tables max-age sales.customers none"],
    notes:
      "They get the newest fully compacted snapshot, while the first commit that it lacks is no older than this.\n" +
      "With none, they are refused unless the table is fully compacted. It holds for all branches.",
    async run(session, name, age) {
      const { call, out } = session;
      const path = tablePath(session, name);
      if (age === "none") {
        await call("deleteIcebergMaxAge", { path });
        return out.done(`Iceberg readers and previews of ${name} get its current rows or none.`);
      }
      const seconds = secondsOf(age);
      await call("setIcebergMaxAge", { path, body: { seconds } });
      out.done(`Iceberg readers and previews of ${name} may be up to ${maxAgeText(seconds)} behind.`, { seconds });
    },
  });
}
