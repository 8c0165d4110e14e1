import { createContext, useContext } from "react";
import { type CopiesPath, copiesEffect } from "../../client/copies.ts";
import { unboundText } from "../../client/opened-rules.ts";
import { api } from "../data/api.ts";

// What a form says and offers once it has stored a filter, mask or column grant.

export interface RuleOutcome {
  readonly news?: string;
  readonly warning?: string;
  readonly offersCopies?: boolean;
}

/** Opens the offer of protected copies. Only a table's page has rules, and so only it provides this. */
export const OfferCopies = createContext<(() => void) | undefined>(undefined);

export async function ruleOutcome(path: CopiesPath, principal: string): Promise<RuleOutcome> {
  const unbound = await unboundText(api.call, path.catalog, path, principal);
  if (unbound) return { warning: unbound };
  const { offer, news, warnings } = await copiesEffect(api.call, path, principal);
  return { news, warning: warnings.join(" "), offersCopies: offer !== undefined };
}

interface OutcomeProps {
  done(outcome: RuleOutcome): string;
  caveat(outcome: RuleOutcome): string | undefined;
  after(outcome: RuleOutcome): void;
}

/** The props of the form's `Action`. */
export function useRuleOutcome(done: string): OutcomeProps {
  const offerCopies = useContext(OfferCopies);
  return {
    done: ({ news }) => (news ? `${done}. ${news}` : done),
    caveat: ({ warning }) => warning,
    after: ({ offersCopies }) => offersCopies && offerCopies?.(),
  };
}
