import type { Secret } from "../../../generated/setup/types.ts";
import type { Path } from "../faults.ts";
import type { Draft } from "./draft.ts";

export interface TokenChange {
  /** For the request: undefined keeps the stored one, and an empty one ends it. */
  readonly token?: string | undefined;
  /** Set if it changes. */
  readonly text?: string;
  readonly unset: readonly string[];
}

interface Holder {
  readonly of: "engine" | "webhook";
  readonly name: string;
  readonly hasToken: boolean | undefined;
  /** A stored token never follows its holder to another address. */
  readonly moves: boolean;
}

/** What becomes of the bearer token of an engine or a webhook. */
export function tokenChange(
  draft: Draft,
  at: Path,
  reference: Secret | undefined,
  { of, name, hasToken, moves }: Holder,
): TokenChange {
  const { secrets } = draft.inputs;
  if (!reference) {
    const ends = hasToken && (moves || draft.prunes(`token of ${of} ${name}`));
    return ends ? { token: "", text: "without its token", unset: [] } : { unset: [] };
  }
  const token = secrets.valueOf(reference);
  if (token !== undefined && !/^[!-~]{1,8000}$/.test(token))
    draft.fault([...at, "token"], `$${reference.env} must be one word of at most 8,000 ASCII characters.`);
  const stays =
    hasToken && !moves && (token === undefined || draft.ask(at, { check: "token", of, name, secret: token }).isCurrent);
  return stays ? { unset: [] } : { token, text: `token from $${reference.env}`, unset: secrets.unset(reference) };
}
