import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  visit,
  YAMLMap,
} from "yaml";
import { count } from "../../expression/quantities.ts";
import { type Fault, FileFaults, type Path } from "./faults.ts";

const MAX_VALUES = 2_000_000;
const MAX_DEPTH = 20;

/** The library's own messages quote the text, which may be a secret. */
const SYNTAX_FAULTS: Partial<Record<ErrorCode, string>> = {
  MULTIPLE_DOCS: "A second document begins here. Keep the whole set-up in one, without ---.",
  TAB_AS_INDENT: "This line is indented with a tab. Use spaces.",
  BAD_INDENT: "This is indented wrongly, or a bracket above is not closed.",
  TAG_RESOLVE_FAILED: "Tags are not read. Put a value that begins with ! in double quotes.",
  NON_STRING_KEY: "A key must be plain text.",
  MISSING_CHAR: "A quote, a comma, a colon or a space is missing here.",
  BAD_DQ_ESCAPE: "In double quotes, a backslash is written \\\\.",
};
const NOT_YAML = "This is not valid YAML. Check the indentation, and put a value that holds : or # in double quotes.";

export interface Yaml {
  /** Every scalar is text, so `007`, `no` and `null` are names like any other. */
  readonly value: unknown;
  /** The line of that value, or else of the nearest one above it that the file has. */
  lineOf(path: Path): number;
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

const PAIRS = new WeakMap<YAMLMap, Map<unknown, Pair>>();

/** By key. Thousands of tables in one mapping may each need their line. */
function pairsOf(map: YAMLMap): Map<unknown, Pair> {
  const pairs = PAIRS.get(map) ?? new Map(map.items.map((pair) => [keyOf(pair), pair]));
  PAIRS.set(map, pairs);
  return pairs;
}

function keyOf({ key }: Pair): unknown {
  return isScalar(key) ? key.value : key;
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? pairsOf(node).get(key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return offset;
}

/** Finds repeated keys and unknown aliases in one pass. A name without a value, as in `ada:`, gets an empty mapping. */
function tidy(document: Document, lineAt: (node: unknown) => number): Fault[] {
  const faults: Fault[] = [];
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, alias) {
      if (anchors.has(alias.source)) return;
      faults.push({
        line: lineAt(alias),
        message: "This alias has no anchor above it. Put a value that begins with * in double quotes.",
      });
    },
    Map(_key, map) {
      anchors.add(map.anchor);
      const seen = new Map<unknown, number>();
      for (const pair of map.items) {
        const [key, line] = [keyOf(pair), lineAt(pair.key)];
        const first = seen.get(key);
        if (first === undefined) seen.set(key, line);
        else
          faults.push({
            line,
            message: `The key ${keyText(String(key))} is given twice, first on line ${first}. Keep one.`,
          });
        const isBlank =
          pair.value === null || (isScalar(pair.value) && pair.value.type === "PLAIN" && pair.value.source === "");
        // An empty section says that nothing may exist, which a file that was cut short must not say.
        if (isBlank && map !== document.contents) pair.value = new YAMLMap();
      }
    },
  });
  return faults;
}

/** Without what follows a slip such as `password:hunter2`, where a missing space makes the value part of the key. */
export function keyText(key: string): string {
  return /^(?:(?:user|role|oidc):)*[^:=\s]{0,60}/.exec(key)?.[0] ?? "";
}

/** Aliases share their values, so a short text can stand for billions, or for itself. */
function expanded(document: Document): unknown {
  let left = MAX_VALUES;
  const fits = (value: unknown, depth: number): boolean =>
    --left >= 0 &&
    (typeof value !== "object" ||
      value === null ||
      (depth < MAX_DEPTH && Object.values(value).every((inner) => fits(inner, depth + 1))));
  const refusal = (message: string): FileFaults => new FileFaults([{ line: 1, message }]);
  const tooLarge = `With its aliases written out, the file has over ${count(MAX_VALUES)} values or ${MAX_DEPTH} levels.`;
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 100_000 });
  } catch (error) {
    throw refusal(
      error instanceof Error && error.message.startsWith("Merge") ? "Only a mapping can follow <<." : tooLarge,
    );
  }
  if (!fits(value, 0)) throw refusal(tooLarge);
  return value;
}

export function readYaml(text: string): Yaml {
  const lineCounter = new LineCounter();
  // The library's own search for repeated keys takes quadratic time.
  const options = {
    schema: "failsafe",
    merge: true,
    stringKeys: true,
    uniqueKeys: false,
    prettyErrors: false,
    resolveKnownTags: false,
  };
  // YAML takes a lone CR for a line break, and the library does not.
  const document = parseDocument(text.replaceAll(/\r\n?/g, "\n"), { ...options, lineCounter });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  // What follows a syntax error is mostly its echo.
  const [error] = [...document.errors, ...document.warnings];
  if (error) throw new FileFaults([{ line: lineAt(error.pos[0]), message: SYNTAX_FAULTS[error.code] ?? NOT_YAML }]);
  const faults = tidy(document, (node) => lineAt(startOf(node) ?? 0));
  if (faults.length > 0) throw new FileFaults(faults);
  return { value: expanded(document), lineOf: (path) => lineAt(offsetOf(document, path)) };
}
