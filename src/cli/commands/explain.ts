import type { Command } from "commander";
import { access, GRANT_FORMS } from "../remote/accesses.ts";
import { remote } from "../remote/command.ts";
import { resource } from "../remote/names.ts";

export function explainCommand(): Command {
  return remote({
    usage: "explain <access> <resource> <user>",
    description: "say why a user has an access, or that they do not",
    examples: ["grants explain select table:sales.orders etl"],
    notes: GRANT_FORMS,
    async run({ call, at, out }, what, name, user) {
      const answer = await call("explainAccess", {
        path: at,
        body: { user: user.replace(/^user:/, ""), resource: resource(name), access: access(what) },
      });
      out.done(`${answer.allowed ? "Allowed" : "Denied"}. ${answer.reason}`, answer);
    },
  });
}
