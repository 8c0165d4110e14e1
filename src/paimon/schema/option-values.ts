import { parseDuration } from "../duration.ts";
import { invalid } from "../errors.ts";
import { quote } from "../json-object.ts";
import { isFloating, parseInteger, trim } from "../types/java-text.ts";
import { FORMER_KEYS, OPTION_CHOICES, TYPED_OPTIONS } from "./known-options.ts";
import { nameList, type Options } from "./options.ts";

interface ValueType {
  readonly expected: string;
  accepts(text: string): boolean;
}

/** By power of 1024. */
const SIZE_UNITS = [
  ["", "b", "bytes"],
  ["k", "kb", "kibibytes"],
  ["m", "mb", "mebibytes"],
  ["g", "gb", "gibibytes"],
  ["t", "tb", "tebibytes"],
];

/** In bytes. */
export function parseSize(text: string): number | undefined {
  const [, digits = "", unit = ""] = /^(\d+)(\D*)$/.exec(trim(text)) ?? [];
  const power = SIZE_UNITS.findIndex((labels) => labels.includes(trim(unit).toLowerCase()));
  return power >= 0 && parseInteger(digits, 64 - 10 * power) !== undefined ? Number(digits) * 1024 ** power : undefined;
}

const isSize = (text: string): boolean => parseSize(text) !== undefined;

export function isDuration(text: string): boolean {
  try {
    // The duration reader allows Unicode spaces, which Java does not.
    return !/[^\S\t-\r ]/.test(text) && parseDuration(text) >= 0n;
  } catch {
    return false;
  }
}

/** Reads text such as `0:avro,3:parquet`. */
export function parseLevelMap(text: string): Map<number, string> | undefined {
  const levels = new Map<number, string>();
  for (const entry of nameList(text)) {
    const parts = entry.split(":").map((part) => trim(part).replace(/^(['"])(.*)\1$/, "$2"));
    const [level = "", value] = parts;
    if (!value || parts.length > 2 || parseInteger(level, 32) === undefined || levels.has(Number(level)))
      return undefined;
    levels.set(Number(level), value);
  }
  return levels;
}

const VALUE_TYPES: readonly (readonly [keys: string, type: ValueType])[] = [
  [TYPED_OPTIONS.boolean, { expected: "true or false", accepts: (text) => /^(?:true|false)$/i.test(text) }],
  [TYPED_OPTIONS.integer, { expected: "a 32-bit integer", accepts: (text) => parseInteger(text, 32) !== undefined }],
  [TYPED_OPTIONS.long, { expected: "a 64-bit integer", accepts: (text) => parseInteger(text, 64) !== undefined }],
  [TYPED_OPTIONS.fraction, { expected: "a number", accepts: isFloating }],
  [TYPED_OPTIONS.duration, { expected: "a duration like '30 s', '10 min', '1 h' or '7 d'", accepts: isDuration }],
  [TYPED_OPTIONS.size, { expected: "a size like '512 kb', '128 mb' or '1 gb'", accepts: isSize }],
  [
    TYPED_OPTIONS.levelMap,
    { expected: "pairs of level and value, like '0:a,3:b'", accepts: (text) => parseLevelMap(text) !== undefined },
  ],
  ...Object.entries(OPTION_CHOICES).map(([key, choices]): [string, ValueType] => [
    key,
    { expected: `one of ${choices.join(", ")}`, accepts: (text) => choices.includes(text.toLowerCase()) },
  ]),
];

const TYPE_BY_KEY = new Map(
  VALUE_TYPES.flatMap(([keys, type]) =>
    keys
      .trim()
      .split(/\s+/)
      .flatMap((key) => [key, ...(FORMER_KEYS.get(key) ?? [])])
      .map((key) => [key, type] as const),
  ),
);

/** Java parses most options only when it needs them, so a malformed one would fail a later write or compaction. */
export function checkOptionValues(options: Options): void {
  for (const key of Object.keys(options)) {
    const [type, value = ""] = [TYPE_BY_KEY.get(key), options[key]];
    if (type && !type.accepts(value)) {
      throw invalid(`Could not parse value ${quote(value)} for option '${key}'. It must be ${type.expected}.`);
    }
  }
}
