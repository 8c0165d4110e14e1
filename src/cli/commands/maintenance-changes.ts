import type { Command } from "commander";
import { scopeText } from "../../client/maintenance-text.ts";
import { paginate } from "../../client/paging.ts";
import type { MaintenancePolicy, MaintenanceSettings } from "../../generated/types.ts";
import { LIMIT, remote, type Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { type Place, place } from "../remote/names.ts";
import { commandLine, inCatalog } from "../remote/output.ts";
import { preview, previewText } from "./maintenance-preview.ts";
import { SETTING_FLAGS, type SettingFlags, settingsFrom } from "./maintenance-settings.ts";
import { TASK_FORMS, taskName } from "./tasks.ts";

export async function policyAt({ call, at }: Session<object>, where: Place): Promise<MaintenancePolicy | undefined> {
  return (await call("getMaintenancePolicy", { path: at, query: where })).policy;
}

export function policies({ call, at }: Session<object>): AsyncIterable<MaintenancePolicy> {
  return paginate("policies", (pageToken) => call("listMaintenancePolicies", { path: at, query: { pageToken } }));
}

/** Also with `--yes`. With `--json` it goes to standard error, which leaves standard output to the result. */
async function showPlan(
  session: Session<{ limit: number }>,
  where: Place,
  settings: MaintenanceSettings,
): Promise<void> {
  const text = previewText(await preview(session, where, settings), session.flags.limit);
  (session.out.json ? console.error : console.log)(text);
}

export const enableCommand = (): Command =>
  remote<SettingFlags & { limit: number }>({
    usage: "enable [database.table]",
    description: "show what a policy would do, then set it on the catalog, a database or a table",
    examples: ['maintenance enable sales --window "22:00-06:00 Europe/Berlin"', "maintenance enable --tasks compact"],
    notes: `A setting that is not given stays as the policy that applies there now has it.\n\n${TASK_FORMS}`,
    options: [...SETTING_FLAGS, LIMIT],
    confirm: "later",
    async run(session, name?: string) {
      const where = place(name);
      const body = settingsFrom(session.flags, await policyAt(session, where));
      await showPlan(session, where, body);
      await session.confirm(`Run these tasks in ${scopeText(where)} whenever they are needed?`);
      const policy = await session.call("setMaintenancePolicy", { path: session.at, query: where, body });
      session.out.done(`Maintenance is on for ${scopeText(where)}.`, policy);
    },
  });

export const disableCommand = (): Command =>
  remote({
    usage: "disable [database.table]",
    description: "turn maintenance off there, whatever the policy above says",
    examples: ["maintenance disable sales.orders"],
    async run(session, name?: string) {
      const where = place(name);
      const present = await policyAt(session, where);
      const body = { ...settingsFrom({}, present), tasks: [] };
      const policy = await session.call("setMaintenancePolicy", { path: session.at, query: where, body });
      session.out.done(`Maintenance is off for ${scopeText(where)}.`, policy);
      if (present?.tasks.length) {
        const words = [
          ...(name ? [name] : []),
          "--tasks",
          present.tasks.map(taskName).join(),
          ...inCatalog(session.at),
        ];
        session.out.note(`To turn it on as it was: ${commandLine("maintenance", "enable", ...words)}`);
      }
      if (where.table !== undefined) return;
      for await (const other of policies(session)) {
        if (other.tasks.length > 0 && other.database === (where.database ?? other.database))
          session.out.note(`It stays on for ${scopeText(other)}, which has a policy of its own.`);
      }
    },
  });

export const removeCommand = (): Command =>
  remote<{ limit: number }>({
    usage: "remove [database.table]",
    description: "remove a policy, so that the one above it applies",
    examples: ["maintenance remove sales.orders"],
    notes: "If the policy above has tasks, it first shows what they would do there, and asks.",
    options: [LIMIT],
    confirm: "later",
    async run(session, name?: string) {
      const where = place(name);
      const own = await policyAt(session, where);
      if (!own || scopeText(own) !== scopeText(where))
        throw new CommandError(`There is no policy on ${scopeText(where)} itself.`, EXIT.notFound);
      const parent = where.table === undefined ? {} : { database: where.database };
      const above = where.database === undefined ? undefined : await policyAt(session, parent);
      if (above?.tasks.length) {
        await showPlan(session, where, settingsFrom({}, above));
        await session.confirm(`Let the policy of ${scopeText(above)} apply to ${scopeText(where)}?`);
      }
      await session.call("deleteMaintenancePolicy", { path: session.at, query: where });
      session.out.done(`Removed the policy of ${scopeText(where)}.`);
    },
  });
