import { isSecretOption } from "../../../expression/secret-options.ts";
import type { Options } from "../../../generated/setup/types.ts";
import type { Path } from "../faults.ts";
import { NOT_A_REFERENCE } from "../secrets.ts";
import type { Draft } from "./draft.ts";

export interface OptionChanges {
  readonly updates: Record<string, string>;
  readonly removals: string[];
  /** A phrase for each change, without secrets. */
  readonly texts: string[];
  readonly unset: string[];
}

/** @param whose Names the options, for a report of one that the file lacks. */
export function optionChanges(
  draft: Draft,
  at: Path,
  whose: string,
  wanted: Options = {},
  stored: Record<string, string> = {},
): OptionChanges {
  const { secrets } = draft.inputs;
  const present = new Map(Object.entries(stored));
  const [updates, texts, unset] = [new Map<string, string>(), [] as string[], [] as string[]];
  for (const [key, given] of Object.entries(wanted)) {
    const before = present.get(key);
    const isReference = typeof given === "object";
    const value = isReference ? (secrets.valueOf(given) ?? before) : String(given);
    if (!isReference && value && isSecretOption(key, value)) draft.fault([...at, key], NOT_A_REFERENCE);
    if (value !== undefined && value === before) continue;
    if (value !== undefined) updates.set(key, value);
    else if (isReference) unset.push(given.env);
    const was = before === undefined || isSecretOption(key, before) ? "" : ` (was ${before})`;
    texts.push(isReference ? `${key} from $${given.env}` : `${key}=${value}${was}`);
  }
  const removals = [...present.keys()].filter(
    (key) => !Object.hasOwn(wanted, key) && draft.prunes(`option ${key} of ${whose}`),
  );
  return {
    updates: Object.fromEntries(updates),
    removals,
    texts: [...texts, ...removals.map((key) => `without ${key}`)],
    unset,
  };
}
