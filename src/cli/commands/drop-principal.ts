import type { Command } from "commander";
import { openedBySuccessor } from "../../client/opened-rules.ts";
import { isFromProvider } from "../../client/reach-text.ts";
import { option, remote } from "../remote/command.ts";
import { principal } from "../remote/names.ts";
import { noteOpening } from "./opened-rules.ts";
import { noteDirect } from "./reach.ts";

interface Wording {
  readonly description: string;
  readonly example: string;
  effect(name: string): string;
}

export function dropPrincipalCommand(kind: "user" | "role", { description, example, effect }: Wording): Command {
  return remote<{ successor?: string }>({
    usage: `drop <${kind}>`,
    description,
    examples: [example],
    options: [option("--successor <principal>", `who gets what the ${kind} owns; by default, role:admin`, principal)],
    confirm: "later",
    async run(session, name) {
      const { call, out, confirm } = session;
      const { successor } = session.flags;
      const owns = await noteDirect(session, kind, name, "owned", `The ${kind} ${name} owns:`);
      if (owns && successor) noteOpening(session, await openedBySuccessor(call, `${kind}:${name}`, successor));
      const heir = owns ? ` Ownership passes to ${successor ?? "role:admin"}.` : "";
      const offer = heir && !successor ? " Name another with --successor." : "";
      await confirm(`Drop ${kind} ${name}? ${effect(name)}${heir}${offer}`);
      await call(kind === "user" ? "dropUser" : "dropRole", { path: { name }, query: { successor } });
      const staysIn = kind === "user" && isFromProvider(name);
      const lockOut = staysIn ? " They can still sign in: `lakeward users disable` locks a user out." : "";
      out.done(`Dropped ${kind} ${name}.${heir}${lockOut}`);
    },
  });
}
