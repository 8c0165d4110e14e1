import { ByteWriter } from "hyparquet-writer";
import { utf8 } from "../json.ts";
import { field } from "./records.ts";

// The Avro libraries compile a schema with `new Function`, which Workers forbid, and drop the ids that Iceberg needs in
// a file's header. So each type here is its schema together with its encoder.

export interface AvroType<Value> {
  readonly schema: unknown;
  write(out: ByteWriter, value: Value): void;
}

export const long: AvroType<bigint | number> = {
  schema: "long",
  write: (out, value) => out.appendZigZag(BigInt(value)),
};
export const int: AvroType<number> = { schema: "int", write: (out, value) => out.appendZigZag(value) };
export const boolean: AvroType<boolean> = { schema: "boolean", write: (out, value) => out.appendUint8(Number(value)) };

export const bytes: AvroType<Uint8Array> = {
  schema: "bytes",
  write(out, value) {
    int.write(out, value.length);
    out.appendBytes(value);
  },
};

export const string: AvroType<string> = {
  schema: "string",
  write: (out, value) => bytes.write(out, utf8.encode(value)),
};

export function fixed(name: string, size: number, attributes: object): AvroType<Uint8Array> {
  return { schema: { type: "fixed", name, size, ...attributes }, write: (out, value) => out.appendBytes(value) };
}

export function annotated<Value>({ schema, write }: AvroType<Value>, attributes: object): AvroType<Value> {
  return { schema: { type: schema, ...attributes }, write };
}

export function optional<Value>(type: AvroType<Value>): AvroType<Value | null | undefined> {
  return {
    schema: ["null", type.schema],
    write(out, value) {
      const isAbsent = value === null || value === undefined;
      int.write(out, isAbsent ? 0 : 1);
      if (!isAbsent) type.write(out, value);
    },
  };
}

export function array<Item>(item: AvroType<Item>, attributes: object = {}): AvroType<readonly Item[]> {
  return {
    schema: { type: "array", items: item.schema, ...attributes },
    write(out, items) {
      if (items.length > 0) int.write(out, items.length);
      for (const each of items) item.write(out, each);
      int.write(out, 0);
    },
  };
}

export type Fields<Value> = { readonly [Name in keyof Value]-?: readonly [id: number, type: AvroType<Value[Name]>] };

export function record<Value extends object>(name: string, fields: Fields<Value>): AvroType<Value> {
  const entries = Object.entries<readonly [number, AvroType<unknown>]>(fields);
  const types = Object.fromEntries(entries.map(([key, [, type]]) => [key, type]));
  return recordOf(name, types, (key) => entries.find(([one]) => one === key)?.[1][0]);
}

/** For records that were read from another file, and so have no type. */
export function recordOf(
  name: string,
  fields: Readonly<Record<string, AvroType<unknown>>>,
  idOf?: (name: string) => number | undefined,
): AvroType<unknown> {
  const entries = Object.entries(fields);
  const described = entries.map(([name, { schema }]) => {
    return { name, type: schema, ...(Array.isArray(schema) && { default: null }), "field-id": idOf?.(name) };
  });
  return {
    schema: { type: "record", name, fields: described },
    write(out, value) {
      for (const [name, type] of entries) type.write(out, field(value, name));
    },
  };
}

const SYNC_MARKER = utf8.encode("lakeward-iceberg");

async function deflate(content: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([new Uint8Array(content)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** A container of one block. */
export async function avroFile<Value>(
  type: AvroType<Value>,
  metadata: Readonly<Record<string, string>>,
  records: readonly Value[],
  codec: "deflate" | "null" = "deflate",
): Promise<Uint8Array> {
  const header = Object.entries({ "avro.schema": JSON.stringify(type.schema), "avro.codec": codec, ...metadata });
  const file = new ByteWriter();
  file.appendBytes(utf8.encode("Obj\x01"));
  int.write(file, header.length);
  for (const text of header.flat()) string.write(file, text);
  int.write(file, 0);
  file.appendBytes(SYNC_MARKER);
  if (records.length > 0) {
    const block = new ByteWriter();
    for (const value of records) type.write(block, value);
    int.write(file, records.length);
    bytes.write(file, codec === "null" ? block.getBytes() : await deflate(block.getBytes()));
    file.appendBytes(SYNC_MARKER);
  }
  return file.getBytes();
}
