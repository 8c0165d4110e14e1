import { setImmediate } from "node:timers/promises";
import { crc32, inflateRawSync } from "node:zlib";
import avro from "avsc";
import { decompress } from "fzstd";
import snappy from "snappyjs";
import { isJsonObject, quote } from "../paimon/json-object.ts";

/** Writers close a block at about 64 KB. */
const MAX_BLOCK_BYTES = 64 * 1024 * 1024;
const MAX_SCHEMA_BYTES = 256 * 1024;
const ZSTD_BLOCK_BYTES = 128 * 1024;
const MAGIC = Buffer.from("Obj\x01");
const SYNC_BYTES = 16;
/** Only nulls and records take no bytes, and real files have far fewer of those than this. */
const VALUES_PER_BYTE = 4;

function exactLong(): avro.Type {
  return avro.types.LongType.__with({
    fromBuffer: (buffer: Buffer) => buffer.readBigInt64LE(),
    toBuffer: (value: bigint) => Buffer.from(BigInt64Array.of(value).buffer),
    fromJSON: BigInt,
    toJSON: Number,
    isValid: (value: unknown) => typeof value === "bigint",
    compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
  });
}

/**
 * The most that a Zstandard frame can hold, from its block headers. Given a buffer of that size, fzstd allocates nothing
 * on the word of a damaged frame header.
 */
function zstdCapacity(frame: Buffer): number {
  const flags = frame.readUInt8(4);
  const singleSegment = (flags >> 5) & 1;
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : singleSegment;
  let at = 6 - singleSegment + ((1 << (flags & 3)) >> 1) + sizeBytes;
  let capacity = 0;
  for (let last = false; !last; capacity += ZSTD_BLOCK_BYTES) {
    const header = frame.readUIntLE(at, 3);
    const runLength = ((header >> 1) & 3) === 1;
    at += 3 + (runLength ? 1 : header >> 3);
    last = (header & 1) === 1;
  }
  if (at + (flags & 4) !== frame.length) throw new Error("a block is not one Zstandard frame");
  if (capacity > MAX_BLOCK_BYTES) throw new Error(`a block is larger than ${MAX_BLOCK_BYTES} bytes`);
  return capacity;
}

/** Avro follows a Snappy block with the checksum of its content. */
function inflateSnappy(data: Buffer): Uint8Array {
  const content = snappy.uncompress(data.subarray(0, -4), MAX_BLOCK_BYTES);
  if (crc32(content) !== data.readUInt32BE(data.length - 4)) throw new Error("a block fails its checksum");
  return content;
}

/** A result may end in padding. */
const CODECS = new Map<string, (data: Buffer) => Uint8Array>([
  ["null", (data) => data],
  ["deflate", (data) => inflateRawSync(data, { maxOutputLength: MAX_BLOCK_BYTES })],
  ["snappy", inflateSnappy],
  ["zstandard", (data) => decompress(data, new Uint8Array(zstdCapacity(data)))],
]);

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A position in Avro-encoded bytes, and how many more values they can still hold. */
class Cursor {
  offset = 0;
  allowance: number;

  constructor(readonly bytes: Buffer) {
    this.allowance = VALUES_PER_BYTE * bytes.length;
  }

  take(length: number): Buffer {
    if (length < 0 || length > this.bytes.length - this.offset) throw new Error("it is cut short");
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }
}

type Decoder = (cursor: Cursor) => unknown;

/**
 * avsc believes any length that an array claims, even past the end of the input. So every item and record field is
 * charged to the cursor's allowance, which bounds time and memory by the size of the input.
 */
function decoderOf(schema: avro.Schema): Decoder {
  let current = new Cursor(Buffer.alloc(0));
  const seen = new WeakSet<object>();

  class Charged extends avro.types.LogicalType {
    cost = 1;
    protected override _fromValue(value: unknown): unknown {
      current.allowance -= this.cost;
      if (current.allowance < 0) throw new Error("it claims more values than it holds");
      return value;
    }
    protected override _toValue(value: unknown): unknown {
      return value;
    }
  }

  function typeHook(node: avro.Schema, options: avro.ForSchemaOptions): avro.Type | undefined {
    if (typeof node !== "object" || !("type" in node) || seen.has(node)) return undefined;
    seen.add(node);
    if (node.type === "long") return exactLong();
    if ("items" in node) node.items = new Charged(node.items, options);
    if ("values" in node) node.values = new Charged(node.values, options);
    if (!("fields" in node)) return undefined;
    // A default is of no use to a reader, and avsc would check it against the types above.
    for (const field of node.fields) delete field.default;
    return Object.assign(new Charged(node, options), { cost: node.fields.length });
  }

  const type = avro.Type.forSchema(schema, { typeHook, wrapUnions: "auto" });
  return (cursor) => {
    current = cursor;
    const { value, offset } = type.decode(cursor.bytes, cursor.offset);
    cursor.take(offset - cursor.offset);
    return value;
  };
}

const readLong = decoderOf("long");
const readMetadata = decoderOf({ type: "map", values: "bytes" });

function readHeader(file: Cursor): { readRecord: Decoder; inflate: (data: Buffer) => Uint8Array; sync: Buffer } {
  if (!file.bytes.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error("it is not an Avro file");
  file.take(MAGIC.length);
  const metadata = readMetadata(file);
  const { "avro.schema": schema, "avro.codec": codec = "null" } = isJsonObject(metadata) ? metadata : {};
  const inflate = CODECS.get(String(codec));
  if (!inflate) {
    throw new Error(`its compression ${quote(String(codec))} is not one of ${[...CODECS.keys()].join(", ")}`);
  }
  if (!Buffer.isBuffer(schema) || schema.length > MAX_SCHEMA_BYTES) throw new Error("its header is damaged");
  return { readRecord: decoderOf(JSON.parse(schema.toString())), inflate, sync: file.take(SYNC_BYTES) };
}

/**
 * Yields the records of an Avro container, with longs as bigints, holding one block at a time. Throws if it is damaged:
 * avsc's own block stream is not used because it takes a file that is cut short for a whole one.
 */
export async function* readAvro(bytes: Uint8Array): AsyncGenerator<unknown> {
  const file = new Cursor(asBuffer(bytes));
  const { readRecord, inflate, sync } = readHeader(file);
  while (file.offset < bytes.length) {
    const count = Number(readLong(file));
    const data = file.take(Number(readLong(file)));
    if (!file.take(SYNC_BYTES).equals(sync)) throw new Error("a block does not end where it should");
    const block = new Cursor(asBuffer(inflate(data)));
    if (count < 0 || count > block.bytes.length) throw new Error("a block claims more records than it holds");
    for (let index = 0; index < count; index++) yield readRecord(block);
    // Decoding never waits for anything, so other requests get their turn here.
    await setImmediate();
  }
}
