/** Avro's binary encoding, interpreted. The Avro libraries compile a schema with `new Function`, which Workers forbid. */
import { isJsonObject, type JsonObject, quote } from "../paimon/json-object.ts";

/** Only nulls and records take no bytes, and real files have far fewer of those than this. */
const VALUES_PER_BYTE = 4;
/** Seven bytes of seven bits each still fit a double. */
const SMALL_VARINT_BYTES = 7;

/** A position in Avro-encoded bytes. */
export class Cursor {
  offset = 0;
  private allowance: number;

  constructor(readonly bytes: Buffer) {
    this.allowance = VALUES_PER_BYTE * bytes.length;
  }

  /** Every item and field is charged before it is read, which bounds time and memory by the size of the input. */
  charge(values: number): void {
    this.allowance -= values;
    if (this.allowance < 0) throw new Error("it claims more values than it holds");
  }

  take(length: number): Buffer {
    if (length < 0 || length > this.bytes.length - this.offset) throw new Error("it is cut short");
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  byte(): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined) throw new Error("it is cut short");
    return byte;
  }

  /** A count, a length, an index or an `int`. */
  integer(): number {
    let zigzag = 0;
    for (let read = 0, scale = 1; read < SMALL_VARINT_BYTES; read++, scale *= 128) {
      const byte = this.byte();
      zigzag += (byte & 0x7f) * scale;
      if (byte < 0x80) return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }
    throw new Error("a count or a length is too large");
  }

  long(): bigint {
    let zigzag = 0n;
    for (let shift = 0n; shift < 64n; shift += 7n) {
      const byte = this.byte();
      zigzag |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return BigInt.asIntN(64, (zigzag >> 1n) ^ -(zigzag & 1n));
    }
    throw new Error("a number is longer than 64 bits");
  }
}

export type Decoder<Value = unknown> = (cursor: Cursor) => Value;

export const readBytes: Decoder<Buffer> = (cursor) => cursor.take(cursor.integer());
const readString: Decoder<string> = (cursor) => readBytes(cursor).toString();

const PRIMITIVES = new Map<string, Decoder>([
  ["null", () => null],
  ["boolean", (cursor) => cursor.byte() !== 0],
  ["int", (cursor) => cursor.integer()],
  ["long", (cursor) => cursor.long()],
  ["float", (cursor) => cursor.take(4).readFloatLE()],
  ["double", (cursor) => cursor.take(8).readDoubleLE()],
  ["bytes", readBytes],
  ["string", readString],
]);

function arrayOf<Item>(readItem: Decoder<Item>): Decoder<Item[]> {
  return (cursor) => {
    const items: Item[] = [];
    for (let count = cursor.integer(); count !== 0; count = cursor.integer()) {
      // A negative count is followed by the size of its items in bytes.
      if (count < 0) cursor.integer();
      cursor.charge(Math.abs(count));
      for (let left = Math.abs(count); left > 0; left--) items.push(readItem(cursor));
    }
    return items;
  };
}

export function mapOf<Value>(readValue: Decoder<Value>): Decoder<Record<string, Value>> {
  const readEntries = arrayOf((cursor): [string, Value] => [readString(cursor), readValue(cursor)]);
  return (cursor) => Object.fromEntries(readEntries(cursor));
}

function choose<Choice>(choices: readonly Choice[], cursor: Cursor): Choice {
  const choice = choices[cursor.integer()];
  if (choice === undefined) throw new Error("a value is none of those that its schema allows");
  return choice;
}

function malformed(what: string): Error {
  return new Error(`its schema has ${what}`);
}

function listAt(node: JsonObject, key: string): unknown[] {
  const list = node[key];
  if (!Array.isArray(list)) throw malformed(`a type without ${key}`);
  return list;
}

function fullName(name: string, namespace: string): string {
  return name.includes(".") || namespace === "" ? name : `${namespace}.${name}`;
}

/** Longs become bigints. A union's value is given bare, and logical types as the types beneath them. */
export function decoderOf(schema: unknown): Decoder {
  const named = new Map<string, Decoder>();

  /** Returns the namespace of the types inside this one. */
  function define({ name, namespace }: JsonObject, enclosing: string, decoder: Decoder): string {
    if (typeof name !== "string") throw malformed("a type without a name");
    const full = fullName(name, typeof namespace === "string" ? namespace : enclosing);
    named.set(full, decoder);
    return full.slice(0, Math.max(full.lastIndexOf("."), 0));
  }

  function recordOf(node: JsonObject, enclosing: string): Decoder {
    const fields: { name: string; read: Decoder }[] = [];
    const decoder: Decoder = (cursor) => {
      cursor.charge(fields.length);
      const record: Record<string, unknown> = {};
      for (const { name, read } of fields) record[name] = read(cursor);
      return record;
    };
    const namespace = define(node, enclosing, decoder);
    for (const field of listAt(node, "fields")) {
      const { name, type } = isJsonObject(field) ? field : {};
      if (typeof name !== "string" || name === "__proto__") throw malformed("a field without a usable name");
      fields.push({ name, read: compile(type, namespace) });
    }
    return decoder;
  }

  function compile(node: unknown, namespace: string): Decoder {
    if (typeof node === "string") {
      const known = PRIMITIVES.get(node) ?? named.get(fullName(node, namespace)) ?? named.get(node);
      if (!known) throw malformed(`the unknown type ${quote(node)}`);
      return known;
    }
    if (Array.isArray(node)) {
      const branches = node.map((branch) => compile(branch, namespace));
      return (cursor) => choose(branches, cursor)(cursor);
    }
    if (!isJsonObject(node)) throw malformed("a gap in place of a type");
    switch (node.type) {
      case "record":
        return recordOf(node, namespace);
      case "array":
        return arrayOf(compile(node.items, namespace));
      case "map":
        return mapOf(compile(node.values, namespace));
      case "enum": {
        const symbols = listAt(node, "symbols");
        const decoder: Decoder = (cursor) => choose(symbols, cursor);
        define(node, namespace, decoder);
        return decoder;
      }
      case "fixed": {
        const { size } = node;
        if (typeof size !== "number" || !Number.isInteger(size)) throw malformed("a fixed type without a size");
        const decoder: Decoder = (cursor) => cursor.take(size);
        define(node, namespace, decoder);
        return decoder;
      }
      default:
        return compile(node.type, namespace);
    }
  }

  return compile(schema, "");
}
