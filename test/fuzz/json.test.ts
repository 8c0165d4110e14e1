import fc from "fast-check";
import { expect, it } from "vitest";
import { parsingBody } from "../../src/api/request.ts";
import { parseJson, parseStored, stringifyJson } from "../../src/paimon/json.ts";
import { PIECE_LENGTH } from "../../src/paimon/json-pieces.ts";
import { atOnce } from "../../src/paimon/slices.ts";
import { SEEDED, unlessRefused } from "../paimon/format-fixtures.ts";
import { madeOf } from "./texts.ts";

const parse = (text) => parseJson(text, "The text");
const LONG = "9007199254740993";

const keys = fc.oneof(
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.constantFrom("__proto__", "constructor", "toJSON", "isLosslessNumber", "a"),
);
const { value: documents } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 0, stringUnit: "binary" }).map((leaf) => JSON.stringify(leaf)),
    fc.array(tie("value"), { maxLength: 3 }).map((items) => `[${items}]`),
    fc
      .array(fc.tuple(keys, tie("value")), { maxLength: 3 })
      .map((members) => `{${members.map(([key, member]) => `${JSON.stringify(key)}:${member}`)}}`),
  ),
}));
const scraps = madeOf(...'{}[]":,\\ \n\0-+.eE01', '"a"', "\\u00", "\\ud800", "null", "true", LONG);

function standardReading(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// A long number anywhere in a text sends all of it through another parser.
it.each(["0", LONG])("reads what the standard parser reads, and nothing else, beside the number %s", (number) => {
  fc.assert(
    fc.property(fc.oneof(documents, scraps), (part) => {
      const text = `[${number},${part}]`;
      const read = unlessRefused(() => parse(text));
      expect(read && JSON.stringify(JSON.parse(stringifyJson(read)))).toBe(JSON.stringify(standardReading(text)));
    }),
    SEEDED,
  );
});

it("keeps every digit of an integer, wherever it stands", () => {
  const integers = fc.oneof(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n }), fc.bigInt());
  fc.assert(
    fc.property(integers, fc.constantFrom("#", "[#]", '{"a":#}', '["\\"",#]'), (integer, shape) => {
      const text = shape.replace("#", String(integer));
      expect(stringifyJson(parseStored(stringifyJson(parse(text))))).toBe(text);
    }),
    SEEDED,
  );
});

it("does not count the brackets in a string as depth", () => {
  fc.assert(
    fc.property(madeOf("[", "{", "]", '"', "\\"), fc.integer({ min: 255, max: 258 }), (content, depth) => {
      const text = `[${JSON.stringify(content)},${"[".repeat(depth - 1)}${"]".repeat(depth)}`;
      expect(unlessRefused(() => parse(text))?.[0]).toBe(depth <= 256 ? content : undefined);
    }),
    SEEDED,
  );
});

it("reads any bytes or refuses them", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 6 }), (bytes) => {
      const quoted = Uint8Array.of(0x22, ...bytes, 0x22);
      const read = unlessRefused(() => atOnce(parsingBody(quoted)));
      if (read !== undefined) expect(read).toBe(JSON.parse(Buffer.from(quoted).toString()));
    }),
    SEEDED,
  );
});

// White space makes any array or object long enough to be cut into pieces.
it("reads a long text as it reads the same without its white space, or refuses both", () => {
  const gap = " ".repeat(PIECE_LENGTH + 1);
  const tokens = fc.oneof(
    documents.map((text) => text.match(/"(?:[^"\\]|\\.)*"|[^"[\]{},:]+|./gs) ?? []),
    fc.array(fc.constantFrom(..."[[]]{},,:1", '"a"', '"a":', "[1]", LONG), { maxLength: 8 }),
  );
  const reading = (text) => unlessRefused(() => stringifyJson(parse(text)));
  fc.assert(
    fc.property(tokens, fc.boolean(), fc.infiniteStream(fc.nat(3)), (given, wrapped, dice) => {
      const words = wrapped ? ["[", LONG, ",", ...given, "]"] : given;
      const long = words.map((word) => word + (dice.next().value === 0 ? gap : " ")).join("");
      expect(reading(long)).toBe(reading(words.join(" ")));
    }),
    { ...SEEDED, numRuns: 700 },
  );
});

it("names the position of a fault in a long text", () => {
  const text = `{"a":[${"1,".repeat(PIECE_LENGTH)}1] 2}`;
  expect(() => parse(text)).toThrow(`at position ${text.length - 2}`);
});
