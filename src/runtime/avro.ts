import { setImmediate } from "node:timers/promises";
import { crc32, inflateRawSync } from "node:zlib";
import { decompress } from "fzstd";
import snappy from "snappyjs";
import { quote } from "../paimon/json-object.ts";
import { zstdCapacity } from "../paimon/zstd.ts";
import { Cursor, type Decoder, decoderOf, mapOf, readBytes } from "./avro-decoder.ts";

/** Writers close a block at about 64 KB. */
const MAX_BLOCK_BYTES = 64 * 1024 * 1024;
const MAX_SCHEMA_BYTES = 256 * 1024;
const RECORDS_IN_SLICE = 500;
const MAGIC = Buffer.from("Obj\x01");
const SYNC_BYTES = 16;

function inflateZstd(frame: Buffer): Uint8Array {
  const capacity = zstdCapacity(frame);
  if (capacity > MAX_BLOCK_BYTES) throw new Error(`a block is larger than ${MAX_BLOCK_BYTES} bytes`);
  return decompress(frame, new Uint8Array(capacity));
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
  ["zstandard", inflateZstd],
]);

function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

const readMetadata = mapOf(readBytes);

function readHeader(file: Cursor): { readRecord: Decoder; inflate: (data: Buffer) => Uint8Array; sync: Buffer } {
  if (!file.bytes.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error("it is not an Avro file");
  file.take(MAGIC.length);
  const { "avro.schema": schema, "avro.codec": codec = "null" } = readMetadata(file);
  const inflate = CODECS.get(String(codec));
  if (!inflate) {
    throw new Error(`its compression ${quote(String(codec))} is not one of ${[...CODECS.keys()].join(", ")}`);
  }
  if (!schema || schema.length > MAX_SCHEMA_BYTES) throw new Error("its header is damaged");
  return { readRecord: decoderOf(JSON.parse(schema.toString())), inflate, sync: file.take(SYNC_BYTES) };
}

/** Yields the records of an Avro container, with longs as bigints, holding one block at a time. Throws if it is damaged. */
export async function* readAvro(bytes: Uint8Array): AsyncGenerator<unknown> {
  const file = new Cursor(asBuffer(bytes));
  const { readRecord, inflate, sync } = readHeader(file);
  while (file.offset < bytes.length) {
    const count = Number(file.long());
    const data = readBytes(file);
    if (!file.take(SYNC_BYTES).equals(sync)) throw new Error("a block does not end where it should");
    const block = new Cursor(asBuffer(inflate(data)));
    if (count < 0 || count > block.bytes.length) throw new Error("a block claims more records than it holds");
    // Decoding never waits for anything, so other requests get their turn within a long block, and after each.
    for (let index = 1; index <= count; index++) {
      yield readRecord(block);
      if (index % RECORDS_IN_SLICE === 0) await setImmediate();
    }
    await setImmediate();
  }
}
