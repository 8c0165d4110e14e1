import { statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { applyPlan, demandSecrets, Interrupted } from "../../client/setup/apply.ts";
import { setupOf, setupYaml } from "../../client/setup/export.ts";
import { type Fault, FileFaults } from "../../client/setup/faults.ts";
import { checkFileSize, readSetup } from "../../client/setup/file.ts";
import { hasDrift, type Plan, planSetup } from "../../client/setup/plan.ts";
import { firstOf, noteOf, remarksOf, summaryOf } from "../../client/setup/plan-text.ts";
import { readState } from "../../client/setup/state.ts";
import { counted } from "../../expression/quantities.ts";
import { explain } from "../../runtime/setup-error.ts";
import { decodeText, readTextFile } from "../../runtime/text-file.ts";
import type { Session } from "../remote/command.ts";
import { CommandError, EXIT, exitCodeOf } from "../remote/exit.ts";
import { type Output, plain } from "../remote/output.ts";

export interface ApplyFlags {
  readonly dryRun?: boolean;
  readonly prune?: boolean;
  readonly skipMissing?: boolean;
}

const SIGNS = { add: "+", change: "~", remove: "-" } as const;

/** Someone who passes it would expect the other catalogs to be left out. */
function refuseCatalogFlag({ namedCatalog }: Session<object>): void {
  if (namedCatalog !== undefined) throw new CommandError("A set-up covers the whole server, so leave out --catalog.");
}

export async function runExport(session: Session<object>): Promise<void> {
  refuseCatalogFlag(session);
  const setup = setupOf(await readState(session.call));
  session.out.show(setup, () => setupYaml(setup, session.uri).trimEnd());
}

async function textOf(file: string): Promise<string> {
  try {
    if (file === "-") return decodeText(await buffer(process.stdin));
    checkFileSize(statSync(file).size);
    return readTextFile(file);
  } catch (error) {
    throw error instanceof FileFaults ? error : new CommandError(`Cannot read ${file}: ${explain(error)}`);
  }
}

function showPlan(out: Output, plan: Plan): void {
  const { steps, extras, kept, missing, heldBack } = plan;
  const changes = steps.map((step) => ({ action: step.action, text: step.text, note: noteOf(step) || undefined }));
  out.show({ drift: hasDrift(plan), changes, extras, kept, missing, heldBack }, () => {
    const blocks = [
      changes.flatMap(({ action, text, note }) => [`${SIGNS[action]} ${text}`, ...(note ? [`    ${note}`] : [])]),
      ...remarksOf(plan).map(([heading, lines]) => [`${heading}:`, ...firstOf(lines).map((line) => `  ${line}`)]),
      [summaryOf(plan)],
    ];
    return blocks.flatMap((lines) => (lines.length > 0 ? lines.map(plain).join("\n") : [])).join("\n\n");
  });
}

async function apply(
  session: Session<ApplyFlags>,
  file: string,
  report: (faults: readonly Fault[]) => void,
): Promise<void> {
  const { call, flags, out } = session;
  // The server's own secrets are no file's to send anywhere.
  const environment = { ...process.env, LAKEWARD_TOKEN: "", LAKEWARD_ADMIN_TOKEN: "", LAKEWARD_SECRET_KEY: "" };
  const plan = await planSetup(call, readSetup(await textOf(file)), { prune: flags.prune ?? false, environment });
  if (plan.missing.length > 0 && !flags.dryRun && !flags.skipMissing) {
    report(plan.missing);
    throw new CommandError(
      "Nothing was changed. Create what is missing, or apply the rest with --skip-missing.",
      EXIT.notFound,
    );
  }
  showPlan(out, plan);
  if (flags.dryRun) {
    if (hasDrift(plan)) process.exitCode = EXIT.drift;
    return;
  }
  if (plan.steps.length === 0) return;
  demandSecrets(plan);
  const changes = counted(plan.steps.length, "change");
  await session.confirm(`Make ${changes}?`);
  await applyPlan(call, plan);
  out.note(`Made ${changes}.`);
}

export async function runApply(session: Session<ApplyFlags>, file: string): Promise<void> {
  refuseCatalogFlag(session);
  const name = file === "-" ? "stdin" : file;
  const report = (faults: readonly Fault[]): void => {
    for (const line of firstOf(faults.map(({ line, message }) => `${name}:${line}: ${message}`)))
      session.out.note(line);
  };
  try {
    await apply(session, file, report);
  } catch (error) {
    if (!(error instanceof FileFaults || error instanceof Interrupted)) throw error;
    report(error.faults);
    if (error instanceof FileFaults)
      throw new CommandError(`${name} has ${counted(error.faults.length, "fault")}. Nothing was changed.`);
    const message = `Stopped after ${counted(error.stepsDone, "change")}. Apply again to make the rest.`;
    throw new CommandError(message, error.cause ? exitCodeOf(error.cause) : EXIT.conflict);
  }
}
