import type { ReactNode } from "react";
import { RULE_KINDS, ruleTerms } from "../../client/reach-text.ts";
import { visible } from "../../expression/visible.ts";
import type { Rule } from "../../generated/types.ts";
import { Badge, Muted } from "../ui/values.tsx";

export function RuleTerms({ rule }: { rule: Rule }): ReactNode {
  return (
    <>
      <Badge>{RULE_KINDS[rule.type]}</Badge> <code>{ruleTerms(rule)}</code>
    </>
  );
}

export function RuleList({ rules }: { rules: readonly Rule[] }): ReactNode {
  return rules.map((rule) => (
    <div key={JSON.stringify(rule)}>
      <RuleTerms rule={rule} /> <Muted>of {visible(rule.principal)}</Muted>
    </div>
  ));
}
