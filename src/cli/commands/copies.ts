import type { Command } from "commander";
import { copyCount, isAwaited, isServed, isStored, readersOf, unservedText } from "../../client/copies-text.ts";
import { maxAgeText } from "../../client/iceberg-text.ts";
import type { CopySettings, ProtectedCopies } from "../../generated/types.ts";
import { group, option, remote, type Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { follow } from "../remote/follow.ts";
import { maxAge, qualified } from "../remote/names.ts";
import { planLines, statusText } from "./copies-text.ts";

export const ENGINE = option(
  "--engine <name>",
  "the engine that refreshes the copies; by default, their present one, the maintenance policy's, or the only one",
);

function statusOf({ call, at }: Session<object>, name: string): Promise<ProtectedCopies> {
  return call("getProtectedCopies", { path: { ...at, ...qualified(name) } });
}

export function turnOn({ call, at }: Session<object>, name: string, body: CopySettings): Promise<ProtectedCopies> {
  return call("setProtectedCopies", { path: { ...at, ...qualified(name) }, body });
}

export function onText(name: string, { maxAgeSeconds }: CopySettings): string {
  return `Protected copies of ${name} are on, with a maximum age of ${maxAgeText(maxAgeSeconds)}.`;
}

/** Why waiting would not bring the copies that are still to come. */
function failures({ settings, obstacle, copies }: ProtectedCopies): string[] {
  if (!settings) return ["Someone has turned them off meanwhile."];
  if (obstacle) return [obstacle];
  return copies
    .filter((copy) => isAwaited(copy) && copy.cause !== undefined)
    .map(
      ({ principals, cause }) => `The copy for ${principals.join(", ")} has failed, and will be tried again. ${cause}`,
    );
}

function progressText({ copies }: ProtectedCopies): string {
  return `Ready: ${copies.filter(isServed).length} of ${copyCount(copies.filter(isStored).length)}.`;
}

/** Unless every reader then has a copy, the command's exit code says so. */
async function waitForCopies(session: Session<object>, name: string, first: ProtectedCopies): Promise<ProtectedCopies> {
  const status = await follow(session.out, first, {
    read: () => statusOf(session, name),
    isOpen: (now) => failures(now).length === 0 && now.copies.some(isAwaited),
    line: progressText,
  });
  const failed = failures(status);
  for (const line of failed.length > 0 ? failed : [progressText(status)]) session.out.note(line);
  if (failed.length > 0 || unservedText(status).length > 0) process.exitCode = EXIT.failed;
  return status;
}

export function copyCommands(): Command {
  return group("copies", "let narrowed readers use any client, through protected copies of a table", [
    remote({
      usage: "list <table>",
      description: "show a table's protected copies or, while they are off, what they would store",
      examples: ["copies list sales.orders"],
      async run(session, name) {
        const status = await statusOf(session, name);
        session.out.show(status, () => statusText(status));
      },
    }),
    remote<{ maxAge?: number; engine?: string; wait?: boolean }>({
      usage: "on <table>",
      description: "keep a copy for each set of rules that readers hold, or change the settings",
      examples: ["copies on sales.orders --max-age 15m --wait", "copies on sales.orders --engine spark"],
      notes:
        "A narrowed reader is given, under the table's name, a read-only copy that holds only what their rules leave.\nIt needs GRANT on the table. A setting that is not given stays as it is.",
      options: [
        option("--max-age <age>", "refuse reads of a copy that has lacked a commit for longer, such as 15m", maxAge),
        ENGINE,
        option("--wait", "until the copies are ready or one fails; the exit code is then 1 if a reader has none"),
      ],
      async run(session, name) {
        const { flags, out } = session;
        const maxAgeSeconds = flags.maxAge ?? (await statusOf(session, name)).settings?.maxAgeSeconds;
        if (maxAgeSeconds === undefined)
          throw new CommandError(`Say how far the copies of ${name} may lag behind it, as in --max-age 15m.`);
        const body = { maxAgeSeconds, engine: flags.engine };
        const started = await turnOn(session, name, body);
        for (const line of planLines(started, "will", started.settings?.engine)) out.note(line);
        const status = flags.wait ? await waitForCopies(session, name, started) : started;
        out.done(status.settings ? onText(name, status.settings) : `Protected copies of ${name} are off.`, status);
      },
    }),
    remote({
      usage: "off <table>",
      description: "turn protected copies off, and delete them",
      examples: ["copies off sales.orders --yes"],
      confirm: "later",
      async run(session, name) {
        const { call, at, out, confirm } = session;
        const { settings, copies } = await statusOf(session, name);
        if (!settings) return out.done(`Protected copies of ${name} are off already.`);
        const stored = copies.filter(isStored);
        const loss = stored.length > 0 ? `${readersOf(stored)} will be refused without a trusted credential. ` : "";
        await confirm(`${loss}Turn off the protected copies of ${name}, and delete them?`);
        await call("deleteProtectedCopies", { path: { ...at, ...qualified(name) } });
        out.done(`Protected copies of ${name} are off.`);
      },
    }),
  ]);
}
