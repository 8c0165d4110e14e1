import { isSameRule } from "../../../expression/same-rule.ts";
import { ExpressionError } from "../../../expression/sql.ts";
import { ruleText } from "../../../expression/text.ts";
import type { TableEntry } from "../../../generated/setup/types.ts";
import type { Path } from "../faults.ts";
import { ruleJson } from "../values.ts";
import type { Draft } from "./draft.ts";
import { type Place, placeText } from "./place.ts";

interface Rule {
  readonly principal: string;
  /** Undefined for a row filter. */
  readonly column: string | undefined;
  readonly rule: string;
}

type WrittenRule = Rule & { readonly at: Path; readonly text: string };

const FIXED_TEXT_HINT = ` YAML drops the outer quotes, so write fixed text as "'text'".`;

function keyOf({ principal, column }: Omit<Rule, "rule">): string {
  return JSON.stringify([principal, column]);
}

function nameOf(place: Place, { principal, column }: Rule): string {
  return `${column === undefined ? "row filter" : `mask of column ${column}`} on ${placeText(place)} for ${principal}`;
}

export function readRules(
  draft: Draft,
  place: Place,
  { filters = {}, masks = {} }: TableEntry,
): Map<string, WrittenRule> {
  const wanted = new Map<string, WrittenRule>();
  function read(at: Path, whom: string, column: string | undefined, text: string): void {
    const key = { principal: draft.principal(at.slice(0, place.at.length + 2), whom), column };
    if (wanted.has(keyOf(key))) draft.fault(at, `${key.principal} has this rule twice. Keep one.`);
    try {
      wanted.set(keyOf(key), { ...key, at, text, rule: ruleJson(text, column) });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      draft.fault(at, error.message + (column === undefined || text.includes("'") ? "" : FIXED_TEXT_HINT));
    }
  }
  for (const [whom, text] of Object.entries(filters)) read([...place.at, "filters", whom], whom, undefined, text);
  for (const [whom, columns] of Object.entries(masks))
    for (const [column, text] of Object.entries(columns))
      read([...place.at, "masks", whom, column], whom, column, text ?? "NULL");
  return wanted;
}

export function planPolicies(draft: Draft, place: Place, entry: TableEntry): void {
  const { catalog, resource } = place;
  const wanted = readRules(draft, place, entry);
  const present = new Map(
    place.present?.policies.map(({ principal, rowFilter, columnMask }) => {
      const rule = {
        principal,
        column: columnMask?.onColumn,
        rule: rowFilter?.predicate ?? columnMask?.transform ?? "",
      };
      return [keyOf(rule), rule];
    }),
  );
  for (const [key, { at, text: written, ...rule }] of wanted) {
    const before = present.get(key);
    if (before && isSameRule(before.rule, rule.rule)) continue;
    const step = { text: `${nameOf(place, rule)}: ${written.trim()}`, at, stage: "access" } as const;
    const change = { catalog, resource, ...rule };
    if (!before) draft.add({ ...step, action: "add", work: { operation: "createPolicy", ...change } });
    else {
      const work = { operation: "replacePolicy", ...change, replaces: before.rule } as const;
      draft.add({ ...step, action: "change", note: `Was: ${ruleText(before.rule)}`, work });
    }
  }
  for (const [key, rule] of present) {
    if (wanted.has(key)) continue;
    const work = {
      operation: "dropPolicy",
      catalog,
      resource,
      principal: rule.principal,
      column: rule.column,
    } as const;
    const text = `${nameOf(place, rule)}: ${ruleText(rule.rule)}`;
    draft.remove({ text, note: "Its readers then see what it hides.", at: place.at, stage: "access", work });
  }
}
