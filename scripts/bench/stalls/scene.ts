import { deepStrictEqual, rejects } from "node:assert/strict";
import type { Client, Input } from "../../../src/client/client.ts";
import type { Schema } from "../../../src/generated/types.ts";
import type { Table } from "../dataset.ts";

/** Cases share a server and run in order, so a later one may use what an earlier one made. */
export interface Scene {
  /** For preparing and checking. */
  readonly call: Client["call"];
  /** For the one request that is measured. */
  readonly measured: Client["call"];
  /** The same, signed with an access key. */
  readonly signed: Client["call"];
  /** The same, for one of the DLF API's POST requests. */
  dlf(path: string, body: object): Promise<unknown>;
  /** The same, for a table's metadata through the Iceberg API. */
  iceberg(table: string): Promise<{ metadata: { "last-column-id": number } }>;
}

export type Cases = Record<string, (scene: Scene) => Promise<void>>;

export const DATABASE = { prefix: "default", database: "default" };

export function at(table: string): Input<"getTable">["path"] {
  return { ...DATABASE, table };
}

export function times<Item>(length: number, make: (number: number) => Item): Item[] {
  return Array.from({ length }, (_, number) => make(number));
}

export function creation(object: string, schema: Schema): Input<"createTable"> {
  return { path: DATABASE, body: { identifier: { database: DATABASE.database, object }, schema } };
}

/** Partitioned by the text `dt`. */
export async function partitionedTable({ call }: Scene, name: string): Promise<Table> {
  const fields = [
    { id: 0, name: "dt", type: "STRING" },
    { id: 1, name: "amount", type: "INT" },
  ];
  await call("createTable", creation(name, { fields, partitionKeys: ["dt"] }));
  return { database: DATABASE.database, name, id: (await call("getTable", { path: at(name) })).id };
}

export async function expectColumns(call: Scene["call"], table: string, count: number): Promise<void> {
  deepStrictEqual((await call("getTable", { path: at(table) })).schema.fields.length, count);
}

export function expectRefusal(reply: Promise<unknown>, message: RegExp): Promise<void> {
  return rejects(reply, { status: 400, message });
}
