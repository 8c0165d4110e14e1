import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import { FILTER, type FilterFlag, group, option, remote } from "../remote/command.ts";
import { keyValue } from "../remote/names.ts";
import { time } from "../remote/output.ts";
import { askAndDrop } from "./trash.ts";

export function databaseCommands(): Command {
  return group("databases", "list, create and drop databases", [
    remote<FilterFlag>({
      usage: "list",
      description: "list the databases that you may see",
      examples: ["databases list --catalog finance"],
      options: [FILTER],
      run: ({ call, at, flags, out }) =>
        out.table(
          paginate("databases", (pageToken) =>
            call("listDatabases", { path: at, query: { q: flags.filter, pageToken } }),
          ),
          { NAME: String },
        ),
    }),
    remote({
      usage: "describe <database>",
      description: "show a database",
      examples: ["databases describe sales"],
      async run({ call, at, out }, database) {
        const found = await call("getDatabase", { path: { ...at, database } });
        const options = Object.entries(found.options)
          .map((pair) => pair.join("="))
          .join(", ");
        out.record(found, {
          Name: found.name,
          Location: found.location,
          Owner: found.owner,
          Created: time(found.createdAt),
          Options: options,
        });
      },
    }),
    remote<{ option?: Record<string, string> }>({
      usage: "create <database>",
      description: "create a database",
      examples: ["databases create sales --option comment='Orders and returns'"],
      options: [option("--option <key=value>", "an option; repeat for several", keyValue)],
      async run({ call, at, flags, out }, name) {
        await call("createDatabase", { path: at, body: { name, options: flags.option } });
        out.done(`Created database ${name}.`);
      },
    }),
    remote({
      usage: "drop <database>",
      description: "move a database, with all that it holds, to the trash",
      examples: ["databases drop sales --yes"],
      confirm: "later",
      run: (session, database) =>
        askAndDrop(session, {
          kind: "database",
          database,
          name: database,
          subject: `database ${database}`,
          look: async () => ({
            ...(await session.call("getRights", { path: session.at, query: { type: "DATABASE", database } })),
            ...(await session.call("getDatabase", { path: { ...session.at, database } })),
          }),
          drop: () => session.call("dropDatabase", { path: { ...session.at, database } }),
        }),
    }),
  ]);
}
