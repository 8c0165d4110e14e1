import type { Command } from "commander";
import { ApiError } from "../../client/errors.ts";
import { paginate } from "../../client/paging.ts";
import { bytes } from "../../expression/quantities.ts";
import { nameFilter } from "../../expression/search-terms.ts";
import type { Identifier, TableFigures, TableSummary } from "../../generated/types.ts";
import { FILTER, type FilterFlag, option, remote, type Session } from "../remote/command.ts";
import { type Columns, collect, statistic, time } from "../remote/output.ts";

type Listed = TableSummary & { database: string };

export const FIGURES: Columns<{ figures: TableFigures }> = {
  SIZE: ({ figures }) => bytes(figures.fileSizeInBytes),
  FILES: ({ figures }) => statistic(figures.fileCount),
  "LAST COMMIT": ({ figures }) => time(figures.lastCommitAt) || "-",
};

const COLUMNS: Columns<Listed> = { NAME: ({ name }) => name, ...FIGURES, HEALTH: ({ health }) => health ?? "-" };

async function* tablesIn({ call, at, flags }: Session<FilterFlag>, database: string): AsyncGenerator<Listed> {
  const path = { ...at, database };
  for await (const table of paginate("tables", (pageToken) =>
    call("listTableSummaries", { path, query: { q: flags.filter, pageToken } }),
  ))
    yield { database, ...table };
}

async function* allTables(session: Session<FilterFlag>): AsyncGenerator<Listed> {
  const { call, at } = session;
  const databases = paginate("databases", (pageToken) => call("listDatabases", { path: at, query: { pageToken } }));
  for await (const database of databases) {
    yield* await collect(tablesIn(session, database)).catch((error: unknown) =>
      // It was dropped after it was listed.
      error instanceof ApiError && error.resourceType === "DATABASE" && error.status === 404
        ? []
        : Promise.reject(error),
    );
  }
}

async function* allNames({ call, at, flags }: Session<FilterFlag>): AsyncGenerator<Identifier> {
  const tables = paginate("tables", (pageToken) => call("listTablesGlobally", { path: at, query: { pageToken } }));
  for await (const table of tables) if (nameFilter(flags.filter ?? "", table.database)(table.object)) yield table;
}

function names(session: Session<FilterFlag>, database: string | undefined): AsyncIterable<unknown> {
  if (database === undefined) return allNames(session);
  const { call, at, flags } = session;
  return paginate("tables", (pageToken) =>
    call("listTables", { path: { ...at, database }, query: { q: flags.filter, pageToken } }),
  );
}

export function tableListCommand(): Command {
  return remote<FilterFlag & { details?: boolean }>({
    usage: "list [database]",
    description: "list the tables that you may see, with their size and health, in one database or in all",
    examples: ["tables list sales", "tables list --filter chargeback", "tables list --json --details"],
    options: [FILTER, option("--details", "with --json, print each table's figures and health, and not only its name")],
    run(session, database?: string) {
      const { flags, out } = session;
      if (out.json && !flags.details) return out.table(names(session, database), {});
      if (database !== undefined) return out.table(tablesIn(session, database), COLUMNS);
      return out.table(allTables(session), { DATABASE: (table) => table.database, ...COLUMNS });
    },
  });
}
