import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { partitionTitle } from "../../expression/partition-names.ts";
import { LIMIT, option, remote } from "../remote/command.ts";
import { statistic } from "../remote/output.ts";
import { type BranchFlag, ON_BRANCH, tablePath } from "./table-path.ts";

export function partitionsCommand(): Command {
  return remote<BranchFlag & { limit: number; match?: string }>({
    usage: "partitions <table>",
    description: "list a table's partitions with their sizes",
    examples: ["tables partitions sales.orders", "tables partitions sales.orders --match 'day=2026-03 region=eu'"],
    options: [
      option("--match <terms>", 'only those whose values start so, by any key; key="text" matches a whole value'),
      ON_BRANCH,
      LIMIT,
    ],
    async run(session, name) {
      const { call, flags, out } = session;
      const path = tablePath(session, name);
      const { schema } = await call("getTable", { path });
      const title = partitionTitle(schema);
      await out.table(
        paginate("partitions", (pageToken) => call("findPartitions", { path, query: { pageToken, q: flags.match } })),
        {
          PARTITION: ({ spec }) => title(spec),
          RECORDS: (partition) => statistic(partition.recordCount),
          FILES: (partition) => statistic(partition.fileCount),
          BYTES: (partition) => statistic(partition.fileSizeInBytes),
        },
        flags.limit,
      );
    },
  });
}
