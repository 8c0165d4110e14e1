import type { Command } from "commander";
import { scopeText } from "../../client/maintenance-text.ts";
import type { MaintenancePolicy } from "../../generated/types.ts";
import { group, LIMIT, remote } from "../remote/command.ts";
import { place } from "../remote/names.ts";
import { aligned, time } from "../remote/output.ts";
import { disableCommand, enableCommand, policies, policyAt, removeCommand } from "./maintenance-changes.ts";
import { preview, previewText } from "./maintenance-preview.ts";
import { runCommand } from "./maintenance-run.ts";
import { SETTING_FLAGS, SETTINGS, type SettingFlags, settingRows, settingsFrom } from "./maintenance-settings.ts";
import { TASK_FORMS } from "./tasks.ts";

const OFF = "Nothing runs by itself. `lakeward maintenance enable` shows what a policy would do, and sets it.";

function policyText(policy: MaintenancePolicy): string {
  const changed = `${time(policy.updatedAt)} by ${policy.updatedBy}`;
  return aligned([["Policy of", scopeText(policy)], ...settingRows(policy), ["Changed", changed]]);
}

export function maintenanceCommands(): Command {
  return group("maintenance", "compact, expire and clean up tables, by policy or now", [
    remote({
      usage: "list",
      description: "list the catalog's maintenance policies",
      examples: ["maintenance list"],
      async run(session) {
        const settings = Object.fromEntries(Object.entries(SETTINGS).map(([name, cell]) => [name.toUpperCase(), cell]));
        await session.out.list(policies(session), { ON: scopeText, ...settings }, `There is no policy. ${OFF}`);
      },
    }),
    remote({
      usage: "show [database.table]",
      description: "show the policy that applies to the catalog, a database or a table",
      examples: ["maintenance show sales.orders"],
      async run(session, name?: string) {
        const policy = await policyAt(session, place(name));
        session.out.show({ policy }, () => (policy ? policyText(policy) : `No policy applies. ${OFF}`));
      },
    }),
    remote<SettingFlags & { limit: number }>({
      usage: "preview [database.table]",
      description: "show what `enable` with the same flags would do now, and change nothing",
      examples: ["maintenance preview sales --tasks compact,expire-snapshots"],
      notes: TASK_FORMS,
      options: [...SETTING_FLAGS, LIMIT],
      async run(session, name?: string) {
        const where = place(name);
        const plan = await preview(session, where, settingsFrom(session.flags, await policyAt(session, where)));
        session.out.show(plan, () => previewText(plan, session.flags.limit));
      },
    }),
    enableCommand(),
    disableCommand(),
    removeCommand(),
    runCommand(),
  ]);
}
