import { copiesEffect, engineChoice } from "../../client/copies.ts";
import { DEFAULT_MAX_AGE_MINUTES, isStored } from "../../client/copies-text.ts";
import { ApiError, ConnectionError } from "../../client/errors.ts";
import { unboundText } from "../../client/opened-rules.ts";
import { userMessage } from "../../client/user-message.ts";
import type { CopySettings, ProtectedCopies } from "../../generated/types.ts";
import { option, type Session } from "../remote/command.ts";
import { CommandError, exitCodeOf } from "../remote/exit.ts";
import { maxAge, qualified } from "../remote/names.ts";
import { commandLine, inCatalog } from "../remote/output.ts";
import { accepts } from "../remote/terminal.ts";
import { ENGINE, onText, turnOn } from "./copies.ts";
import { planLines } from "./copies-text.ts";

// What every command that adds a rule says and offers once the rule is stored.

export interface CopyFlags {
  /** A maximum age in seconds. */
  readonly copies?: number | false;
  readonly engine?: string;
  readonly yes?: boolean;
}

export const COPY_FLAGS = [
  option("--copies <max-age>", "also turn on protected copies, with a maximum age such as 15m", maxAge),
  option("--no-copies", "do not offer protected copies"),
  ENGINE,
];

/** Call it before anything is stored. */
export function checkCopyFlags({ copies, engine }: CopyFlags): void {
  if (engine !== undefined && !copies) throw new CommandError("--engine needs --copies, whose engine it names.");
}

async function turnOnAfterRule(session: Session<object>, name: string, body: CopySettings): Promise<ProtectedCopies> {
  try {
    return await turnOn(session, name, body);
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof ConnectionError)) throw error;
    const message = `The rule is stored, but turning on protected copies failed. ${userMessage(error)}`;
    throw new CommandError(message, exitCodeOf(error));
  }
}

async function offerCopies(session: Session<CopyFlags>, name: string, status: ProtectedCopies): Promise<void> {
  const { call, at, flags, out } = session;
  const { names, usual } = await engineChoice(call, { ...at, ...qualified(name) });
  const mustChoose = usual === undefined && names.length > 1;
  out.note("Protected copies would let them read it with any client.");
  for (const line of planLines(status, "would", usual)) out.note(line);
  if (status.obstacle) out.note(status.obstacle);
  if (!status.copies.some(isStored)) return;
  const question = `Turn them on, with a maximum age of ${DEFAULT_MAX_AGE_MINUTES} minutes?`;
  if (!status.obstacle && !mustChoose && !flags.yes && !out.json && (await accepts(question))) {
    const body = { maxAgeSeconds: DEFAULT_MAX_AGE_MINUTES * 60, engine: usual };
    await turnOnAfterRule(session, name, body);
    return out.note(onText(name, body));
  }
  const words = ["--max-age", `${DEFAULT_MAX_AGE_MINUTES}m`, ...(mustChoose ? ["--engine", "ENGINE"] : [])];
  const lead = mustChoose ? `To turn them on, with one of the engines ${names.join(", ")}` : "To turn them on";
  out.note(`${lead}: ${commandLine("copies", "on", name, ...words, ...inCatalog(at))}`);
}

/** Says on standard error how the rule's readers get at the table, and turns copies on if they are wanted. */
export async function afterRule(session: Session<CopyFlags>, name: string, principal: string): Promise<void> {
  const { call, at, flags, out } = session;
  const path = { ...at, ...qualified(name) };
  const unbound = await unboundText(call, at.catalog, path, principal);
  if (unbound) out.note(unbound);
  if (flags.copies) {
    const body = { maxAgeSeconds: flags.copies, engine: flags.engine };
    const status = await turnOnAfterRule(session, name, body);
    for (const line of [...planLines(status, "will", status.settings?.engine), onText(name, body)]) out.note(line);
    return;
  }
  if (unbound) return;
  const { areOn, offer, news, warnings } = await copiesEffect(call, path, principal);
  const way = areOn
    ? "a protected copy in its place"
    : "its files only with a credential that an administrator marked trusted";
  out.note(`${principal} is narrowed on this table. Unless they hold GRANT on it, they get ${way}.`);
  if (news) out.note(`${news} See: ${commandLine("copies", "list", name, ...inCatalog(at))}`);
  for (const warning of warnings) out.note(warning);
  if (offer && flags.copies !== false) await offerCopies(session, name, offer);
}
