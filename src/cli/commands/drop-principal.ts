import type { Command } from "commander";
import { isFromProvider } from "../../client/reach-text.ts";
import { resourceText } from "../../expression/resource-text.ts";
import { option, remote } from "../remote/command.ts";
import { principal } from "../remote/names.ts";

const SHOWN = 20;
const OPERATIONS = {
  user: { list: "listUserReach", drop: "dropUser" },
  role: { list: "listRoleReach", drop: "dropRole" },
} as const;

interface Wording {
  readonly description: string;
  readonly example: string;
  effect(name: string): string;
}

export function dropPrincipalCommand(kind: "user" | "role", { description, example, effect }: Wording): Command {
  const { list, drop } = OPERATIONS[kind];
  return remote<{ successor?: string }>({
    usage: `drop <${kind}>`,
    description,
    examples: [example],
    options: [option("--successor <principal>", `who gets what the ${kind} owns; by default, role:admin`, principal)],
    confirm: "later",
    async run({ call, flags: { successor }, out, confirm }, name) {
      const query = { kind: "owned", directOnly: true, maxResults: SHOWN } as const;
      const { entries, nextPageToken } = await call(list, { path: { name }, query });
      if (entries.length > 0) out.note(`The ${kind} ${name} owns:`);
      for (const { resource, catalog, inTrash } of entries)
        out.note(`  ${resourceText(resource)} in ${inTrash ? "the trash of " : ""}catalog ${catalog}`);
      if (nextPageToken) out.note(`  and more. See: lakeward ${kind}s access ${name} --kind owned --direct`);

      const heir = entries.length > 0 ? ` Ownership passes to ${successor ?? "role:admin"}.` : "";
      const offer = heir && !successor ? " Name another with --successor." : "";
      await confirm(`Drop ${kind} ${name}? ${effect(name)}${heir}${offer}`);
      await call(drop, { path: { name }, query: { successor } });
      const staysIn = kind === "user" && isFromProvider(name);
      const lockOut = staysIn ? " They can still sign in: `lakeward users disable` locks a user out." : "";
      out.done(`Dropped ${kind} ${name}.${heir}${lockOut}`);
    },
  });
}
