import { type Command, Option } from "commander";
import { qualified } from "../../client/names.ts";
import { paginate } from "../../client/paging.ts";
import type { HealthFinding, HealthStatus, TableHealth } from "../../generated/types.ts";
import { LIMIT, remote, type Session } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";
import { place } from "../remote/names.ts";
import { type Columns, commandLine, inCatalog, plain, tabulate } from "../remote/output.ts";
import { FIGURES } from "./table-list.ts";
import { type BranchFlag, ON_BRANCH, TABLE_AND_BRANCH, tablePath } from "./table-path.ts";
import { taskName } from "./tasks.ts";

interface HealthFlags extends BranchFlag {
  readonly limit: number;
  readonly failOn?: HealthStatus;
}

const WORST_FIRST: readonly HealthStatus[] = ["critical", "warning", "unknown"];

const SUMMARY: Columns<TableHealth> = { ...TABLE_AND_BRANCH, HEALTH: ({ status }) => status, ...FIGURES };

const COLUMNS: Columns<TableHealth> = {
  ...SUMMARY,
  FINDINGS: ({ findings }) => findings.map(({ title }) => title).join("; "),
};

/** Names hold no line breaks, so only the statement's layout goes. */
function oneLine(statement: string): string {
  return statement.replaceAll(/,\n */g, ", ").replaceAll(/\n */g, "");
}

function findingText({ at }: Session<object>, health: TableHealth, finding: HealthFinding): string {
  const { severity, title, detail, advice, task, sql } = finding;
  const name = qualified(health.database, health.table);
  const flags = [...(health.branch === "main" ? [] : ["--branch", health.branch]), ...inCatalog(at)];
  const fixes = [
    ...(task ? [`Run:    ${commandLine("maintenance", "run", name, taskName(task), ...flags)}`] : []),
    ...(sql ? [`Flink:  ${oneLine(sql.flink)}`, `Spark:  ${oneLine(sql.spark)}`] : []),
  ];
  return [`${title} (${severity})`, detail, advice, ...fixes].map(plain).join("\n  ");
}

async function checkTable(session: Session<HealthFlags>, name: string): Promise<TableHealth[]> {
  const health = await session.call("getTableHealth", { path: tablePath(session, name) });
  session.out.show(health, () =>
    [tabulate([health], SUMMARY), ...health.findings.map((finding) => findingText(session, health, finding))].join(
      "\n\n",
    ),
  );
  return [health];
}

async function listTables({ call, at, flags, out }: Session<HealthFlags>, database?: string): Promise<TableHealth[]> {
  if (flags.branch !== undefined) throw new CommandError("--branch needs a table. The list covers every branch.");
  const tables = paginate("tables", (pageToken) => call("listHealth", { path: at, query: { database, pageToken } }));
  return out.list(tables, COLUMNS, "No table that you may see needs anything.", flags.limit);
}

export function healthCommand(): Command {
  return remote<HealthFlags>({
    usage: "health [database.table]",
    description: "list the tables that need something, worst first; or check one table now",
    examples: ["health", "health sales --fail-on critical", "health sales.orders"],
    notes: "Give nothing for the whole catalog, a database, or a table. A table whose health is unknown is listed too.",
    options: [
      ON_BRANCH,
      LIMIT,
      new Option("--fail-on <status>", "exit with 7 if a table is this bad, or worse").choices(WORST_FIRST),
    ],
    async run(session, name?: string) {
      const { database, table } = place(name);
      const found = await (name && table ? checkTable(session, name) : listTables(session, database));
      const { failOn } = session.flags;
      const failing = failOn ? WORST_FIRST.slice(0, WORST_FIRST.indexOf(failOn) + 1) : [];
      if (found.some(({ status }) => failing.includes(status))) process.exitCode = EXIT.findings;
    },
  });
}
