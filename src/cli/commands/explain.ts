import type { Command } from "commander";
import { type Explanation, explainAccess, filesText } from "../../client/explain.ts";
import { GROUPS_UNSEEN, heldText, RULE_KINDS, ruleTerms } from "../../client/reach-text.ts";
import { access, GRANT_FORMS } from "../remote/accesses.ts";
import { remote } from "../remote/command.ts";
import { resource } from "../remote/names.ts";
import { plain } from "../remote/output.ts";

function linesOf({ answer, someColumns }: Explanation): string[] {
  const { allowed, reason, held, rules, conflicts, groupsUnseen, unguardedFiles } = answer;
  const files = filesText(answer);
  return [
    someColumns ? `Some columns only. ${someColumns}` : `${allowed ? "Allowed" : "Denied"}. ${reason}`,
    `Holds ${held.map(heldText).join(", ")}.`,
    ...(groupsUnseen ? [GROUPS_UNSEEN] : []),
    ...rules.map((rule) => `Narrowed by the ${RULE_KINDS[rule.type]} of ${rule.principal}: ${ruleTerms(rule)}`),
    ...conflicts.map((conflict) => `Every read is refused: ${conflict}`),
    ...(files ? [files] : []),
    ...(unguardedFiles ? [unguardedFiles] : []),
  ];
}

export function explainCommand(): Command {
  return remote({
    usage: "explain <access> <resource> <user>",
    description: "say why a user has an access or does not, and what narrows it",
    examples: ["grants explain select table:sales.orders etl"],
    notes: GRANT_FORMS,
    async run({ call, at, out }, what, name, user) {
      const body = { user, resource: resource(name), access: access(what) };
      const explanation = await explainAccess(call, at.catalog, body);
      out.show(explanation.answer, () => linesOf(explanation).map(plain).join("\n"));
    },
  });
}
