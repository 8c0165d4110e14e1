import { crc32, deflateRawSync } from "node:zlib";
import avro from "avsc";
import snappy from "snappyjs";

export const LONG = avro.types.LongType.__with({
  fromBuffer: (buffer) => buffer.readBigInt64LE(),
  toBuffer: (value) => Buffer.from(BigInt64Array.of(BigInt(value)).buffer),
  fromJSON: BigInt,
  toJSON: Number,
  isValid: (value) => typeof value === "bigint" || Number.isInteger(value),
  compare: (a, b) => Number(a - b),
});

export function record(name, fields) {
  return { type: "record", name, fields: Object.entries(fields).map(([name, type]) => ({ name, type })) };
}

/** A streaming Zstandard frame, of unknown size, that holds one stored block. */
function zstdFrame(data) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  header.writeUIntLE((data.length << 3) | 1, 6, 3);
  return Buffer.concat([header, data]);
}

function snappyBlock(data) {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(data));
  return Buffer.concat([snappy.compress(data), checksum]);
}

export const COMPRESSORS = { null: (data) => data, deflate: deflateRawSync, snappy: snappyBlock, zstandard: zstdFrame };

const SYNC = Buffer.alloc(16, 7);
const METADATA = avro.Type.forSchema({ type: "map", values: "string" });

/** A container of blocks that are already encoded and compressed. */
export function container(schema, codec, blocks) {
  return Buffer.concat([
    Buffer.from("Obj\x01"),
    METADATA.toBuffer({ "avro.schema": JSON.stringify(schema), "avro.codec": codec }),
    SYNC,
    ...blocks.flatMap(([count, data]) => [LONG.toBuffer(count), LONG.toBuffer(data.length), data, SYNC]),
  ]);
}

/** Each record gets a block of its own. */
export function avroFile(schema, records, codec = "null") {
  const type = avro.Type.forSchema(schema, { typeHook: (node) => ((node.type ?? node) === "long" ? LONG : undefined) });
  return container(
    schema,
    codec,
    records.map((value) => [1, COMPRESSORS[codec](type.toBuffer(value))]),
  );
}

export async function collect(records) {
  const all = [];
  for await (const value of records) all.push(value);
  return all;
}
