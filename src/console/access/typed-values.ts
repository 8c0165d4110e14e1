// Values as people type or paste them. A value that is read wrongly makes a filter that hides nothing, so what could
// be meant in two ways is refused.

/** Editors curl quotes in either direction. A straight quote closes only a straight one, so that ’ can be text. */
const QUOTED = /^(?:'((?:[^']|'')*)'|"((?:[^"]|"")*)"|`([^`]*)`|[‘’‚]([^‘’]*)[‘’]|[“”„]([^“”]*)[“”]|[«»]([^«»]*)[«»])/;
const QUOTE_AT_AN_END = /^['"`‘’‚“”„«»]|['"`‘’“”«»]$/;
const BRACKETED = /^(?:\((.*)\)|\[(.*)\]|\{(.*)\})$/s;
const OTHER_SEPARATOR = /[;\t，、；]|\s(or|and)\s/i;
const OPERATOR = /^((not\s+)?in\s*[([{]|[=<>]|!=)/i;

function unclear(text: string, why: string): Error {
  return new Error(`Cannot read ${text}: ${why}`);
}

function badQuotes(text: string): Error {
  return unclear(text, `put each value in one pair of quotes, with commas between values, as in 'Oslo', "St. John's".`);
}

/** The quoted value that the text starts with, and what follows it. */
function leadingQuoted(text: string): { value: string; rest: string } | undefined {
  const [whole, single, double, ...others] = QUOTED.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const value = single?.replaceAll("''", "'") ?? double?.replaceAll('""', '"') ?? others.join("");
  return { value, rest: text.slice(whole.length).trimStart() };
}

function bare(text: string): string {
  if (text === "") throw new Error("A value is missing. For empty text, write ''.");
  if (OPERATOR.test(text)) throw unclear(text, "leave the operator out of the value, or put the value in quotes.");
  if (QUOTE_AT_AN_END.test(text)) throw badQuotes(text);
  if (OTHER_SEPARATOR.test(text)) throw unclear(text, "separate values with commas, or put one value in quotes.");
  if (/^null$/i.test(text)) throw unclear(text, "choose “is null” or “is not null”, or put the word in quotes.");
  if (/^[([{]/.test(text) || text.split(/[([{]/).length !== text.split(/[)\]}]/).length)
    throw unclear(text, "put a value with such brackets in quotes.");
  return text;
}

/** Separated by commas, each in quotes or bare, and all of them perhaps in brackets. */
export function typedValues(typed: string): string[] {
  const text = typed.trim();
  if (/^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text))
    throw unclear(text, "write one number without commas, or put a space after each comma.");
  const inner = BRACKETED.exec(text)?.slice(1).join("").trim();
  // A single word in brackets, such as (none), may be the value itself.
  const isList = inner !== undefined && (inner.includes(",") || QUOTED.test(inner) || /^-?\d+$/.test(inner));
  const values: string[] = [];
  let rest = isList ? inner : text;
  do {
    const quoted = leadingQuoted(rest);
    if (quoted && !/^(,|$)/.test(quoted.rest)) throw badQuotes(text);
    const [item = ""] = rest.split(",", 1);
    values.push(quoted ? quoted.value : bare(item.trimEnd()));
    rest = (quoted?.rest ?? rest.slice(item.length)).slice(1).trimStart();
  } while (rest !== "");
  return values;
}

export function typedValue(typed: string): string {
  const [value = "", ...more] = typedValues(typed);
  if (more.length === 0) return value;
  throw unclear(typed.trim(), "choose “in” or “not in” for several values, or put one value in quotes.");
}

/** Free text, which needs no quotes but may have them. */
export function typedText(typed: string): string {
  const text = typed.trim();
  const quoted = leadingQuoted(text);
  if (quoted?.rest === "") return quoted.value;
  if (text === "" || QUOTE_AT_AN_END.test(text))
    throw unclear(text || "a blank", "put the whole text in one pair of quotes.");
  return text;
}
