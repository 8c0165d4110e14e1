import type { Command } from "commander";
import { option, remote } from "../remote/command.ts";
import type { ApplyFlags } from "./setup-run.ts";

export function exportCommand(): Command {
  return remote({
    usage: "export",
    description: "print the server's set-up as YAML, without its secrets",
    examples: ["export > lakeward.yaml"],
    notes:
      "It holds every catalog with its databases, grants, policies and maintenance, and the users, roles, engines and webhooks.\nIt needs the role admin.",
    run: async (session) => (await import("./setup-run.ts")).runExport(session),
  });
}

export function applyCommand(): Command {
  return remote<ApplyFlags>({
    usage: "apply <file>",
    description: "make the server match a set-up file; it is safe to repeat",
    examples: ["apply lakeward.yaml", "apply lakeward.yaml --dry-run --prune", "apply - --yes < lakeward.yaml"],
    notes:
      "It checks the whole file, shows a plan and asks. It never creates or drops a table, and needs the role admin.",
    options: [
      option("--dry-run", "only show the plan, and exit with 8 if the server differs from the file"),
      option("--prune", "also remove what the file's sections lack, except anything that holds data"),
      option("--skip-missing", "apply the rest although the file names tables that do not exist yet"),
    ],
    confirm: "later",
    run: async (session, file) => (await import("./setup-run.ts")).runApply(session, file),
  });
}
