import type { Command } from "commander";
import { columnsOutcome, outcomeText, previewText } from "../../client/history-text.ts";
import { forwardedSchemaText, keptColumnsText, restoredColumnsText } from "../../client/schema-text.ts";
import type { HistoryChange, HistoryPreview, Instant } from "../../generated/types.ts";
import { wholeNumber } from "../flag-values.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { commandLine, inCatalog } from "../remote/output.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";

interface FromFlag {
  readonly from?: number;
}

const snapshotNumber = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const FROM = option("--from <id>", "refuse unless this is still the newest snapshot", snapshotNumber);

/** Shows what would go, and asks. Returns the guard with which whatever happens to the table meanwhile stops the change. */
async function agree(
  { confirm, flags, out }: Session<FromFlag>,
  question: string,
  preview: HistoryPreview,
  schemaText: (changes: HistoryPreview["schemaChanges"]) => string,
): Promise<Pick<HistoryPreview, "previewId" | "tableId" | "fromSnapshot">> {
  const fromSnapshot = flags.from ?? preview.fromSnapshot;
  if (fromSnapshot !== preview.fromSnapshot) {
    throw new CommandError(
      `Latest snapshot ${preview.fromSnapshot} is not ${fromSnapshot}, so nothing was changed. Look at the table's history again.`,
    );
  }
  out.note(previewText(preview));
  if (preview.schemaChanges.length > 0) out.note(schemaText(preview.schemaChanges));
  await confirm(`${question} This cannot be undone.`);
  return { previewId: preview.previewId, tableId: preview.tableId, fromSnapshot };
}

function instantOf(snapshotId: number | undefined, tagName: string | undefined): Instant {
  if (snapshotId !== undefined) return { type: "snapshot", snapshotId };
  if (tagName) return { type: "tag", tagName };
  throw new CommandError("Say where to go back to, with --snapshot or --tag.");
}

function offerColumns(changes: HistoryPreview["schemaChanges"]): string {
  return `${keptColumnsText(changes)} To restore them, add --restore-columns.`;
}

/** With `--from`, the command cannot discard a commit that comes first. */
function noteLaterRestore({ at, flags, out }: Session<BranchFlag>, name: string, { toSnapshot }: HistoryChange): void {
  const id = String(toSnapshot);
  const where = [...(flags.branch ? ["--branch", flags.branch] : []), ...inCatalog(at)];
  const command = commandLine(
    "tables",
    "rollback",
    name,
    "--snapshot",
    id,
    "--from",
    id,
    "--restore-columns",
    ...where,
  );
  out.note(`Until the next commit, \`${command}\` restores the columns.`);
}

export function rollbackCommand(): Command {
  return remote<BranchFlag & FromFlag & { snapshot?: number; tag?: string; restoreColumns?: boolean }>({
    usage: "rollback <table>",
    description: "take a table back to a snapshot or tag",
    examples: [
      "tables rollback sales.orders --snapshot 41 --restore-columns",
      "tables rollback sales.orders --tag v1 --from 57 --yes",
    ],
    options: [
      option("--snapshot <id>", "the snapshot to go back to; 0 undoes snapshot 1", snapshotNumber).conflicts("tag"),
      option("--tag <name>", "the tag to go back to"),
      option("--restore-columns", "also bring back the columns that it had then, with their values"),
      FROM,
      ON_BRANCH,
    ],
    confirm: "later",
    async run(session, name) {
      const { snapshot: snapshotId, tag: tagName, restoreColumns } = session.flags;
      const instant = instantOf(snapshotId, tagName);
      const path = tablePath(session, name);
      const target = snapshotId === 0 ? "empty" : `${instant.type} ${snapshotId ?? tagName}`;
      const preview = await session.call("previewRollback", { path, query: { snapshotId, tagName } });
      const guard = await agree(
        session,
        `Roll ${name} back to ${target}?`,
        preview,
        restoreColumns ? restoredColumnsText : offerColumns,
      );
      const change = await session.call("rollbackTable", { path, body: { instant, restoreColumns, ...guard } });
      const columns = columnsOutcome(preview, restoreColumns);
      session.out.done(outcomeText(`Rolled ${name} back to ${target}${columns}.`, change), change);
      if (preview.schemaChanges.length > 0 && !restoreColumns) noteLaterRestore(session, name, change);
    },
  });
}

export function forwardCommand(): Command {
  return remote<BranchFlag & FromFlag>({
    usage: "forward <table> <branch>",
    description: "make main what the branch is",
    examples: [
      "tables branches forward sales.orders backfill",
      "tables branches forward sales.orders backfill --from 57 --yes",
    ],
    options: [FROM],
    confirm: "later",
    async run(session, name, branch) {
      const path = { ...tablePath(session, name), branch };
      const preview = await session.call("previewForward", { path });
      const question = `Replace the history of ${name}, from where ${branch} begins, with that branch's?`;
      const change = await session.call("forwardBranch", {
        path,
        body: await agree(session, question, preview, forwardedSchemaText),
      });
      session.out.done(outcomeText(`Fast-forwarded ${name} to branch ${branch}.`, change), change);
    },
  });
}
