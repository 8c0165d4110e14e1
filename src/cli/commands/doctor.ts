import type { Command } from "commander";
import type { Finding } from "../../generated/types.ts";
import { option, remote } from "../remote/command.ts";
import { EXIT } from "../remote/exit.ts";
import { qualified } from "../remote/names.ts";
import { tabulate } from "../remote/output.ts";

export function doctorCommand(): Command {
  return remote<{ repair?: boolean; acceptLoss?: boolean; statistics?: boolean; database?: string; table?: string }>({
    usage: "doctor",
    description: "compare the database with storage, and report or repair differences",
    examples: [
      "doctor",
      "doctor --table sales.orders --statistics --repair",
      "doctor --table sales.orders --accept-loss",
    ],
    notes:
      "It checks every catalog unless --catalog, --database or --table narrows it.\nThe exit code is 7 if a problem remains.",
    options: [
      option("--repair", "make the database follow storage, and finish interrupted changes"),
      option("--accept-loss", "give up files that are missing, and carry on from what storage still holds"),
      option("--statistics", "also compare the statistics with the manifests, which reads them all"),
      option("--database <name>", "only this database of the catalog").conflicts("table"),
      option("--table <database.name>", "only this table of the catalog"),
    ],
    confirm: "later",
    async run({ call, namedCatalog, flags, out, confirm }) {
      const { repair, acceptLoss, statistics, catalog, database } = flags;
      const part = flags.table ? qualified(flags.table) : database && { database };
      const only = part ? { catalog, ...part } : { catalog: namedCatalog };
      if (acceptLoss) {
        const tables =
          flags.table ?? `every table of ${database ?? (namedCatalog ? `catalog ${namedCatalog}` : "every catalog")}`;
        await confirm(`Give up the snapshots, schemas and branches whose files are missing, in ${tables}?`);
      }
      const findings: Finding[] = [];
      let checked = 0;
      for (let pageToken: string | null = ""; pageToken !== null; ) {
        const body: { pageToken: string } = { ...only, ...{ repair, acceptLoss, statistics }, pageToken };
        const page = await call("runDoctor", { body });
        findings.push(...page.findings);
        checked += page.checked;
        pageToken = page.nextPageToken;
        out.note(`Tables checked: ${checked}. Problems: ${findings.length}.`);
        if (pageToken === null && page.purgePaused)
          out.note("This deployment does not own all its warehouses. See `lakeward warehouses list`.");
      }
      out.show({ checked, findings }, () =>
        findings.length === 0
          ? "The database and storage agree."
          : tabulate(findings, {
              CATALOG: (one) => one.catalog,
              SUBJECT: (one) => one.subject,
              PROBLEM: (one) => one.problem,
              REPAIRED: (one) => (one.repaired ? "yes" : "no"),
              DETAIL: (one) => one.detail,
            }),
      );
      if (findings.some(({ repaired }) => !repaired)) process.exitCode = EXIT.findings;
    },
  });
}
