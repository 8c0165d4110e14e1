import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import { createPrivateFile } from "../../runtime/durable-files.ts";
import { path } from "../flag-values.ts";
import { remote } from "../remote/command.ts";
import { CommandError, EXIT } from "../remote/exit.ts";

export function backupCommand(): Command {
  return remote({
    usage: "backup <file>",
    description: "save all catalog state, as of one moment, to a new file",
    examples: ["backup catalog-monday.gz"],
    notes: "The file holds no table data, and not the key that its stored secrets are encrypted with.",
    async run({ call, out }, given) {
      const file = path(given);
      const taken = new CommandError(`${file} exists already. Choose another name.`, EXIT.conflict);
      if (existsSync(file)) throw taken;
      if (!existsSync(dirname(file)))
        throw new CommandError(`There is no directory ${dirname(file)}. Create it first.`);
      out.note("Reading the catalog...");
      const bytes = new Uint8Array(await (await call("getBackup")).arrayBuffer());
      if (!createPrivateFile(file, bytes)) throw taken;
      out.done(`Wrote ${bytes.length} bytes to ${file}.`, { file, bytes: bytes.length });
    },
  });
}
