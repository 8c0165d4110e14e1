import type { CatalogContext, Context } from "../catalog/core/context.ts";
import type { TableRef } from "../catalog/state/ref.ts";
import type { Engine } from "../catalog/tables/for-engines.ts";
import type { OperationId, operations as table } from "../generated/operations.ts";
import type { operations } from "../generated/types.ts";
import type { Renderable } from "../paimon/json.ts";

type Table = typeof table;
type Parameters<Id extends OperationId, Place extends "path" | "query"> = NonNullable<
  operations[Id]["parameters"][Place]
>;
type Json<Holder> = Holder extends { content: { "application/json": infer Body } } ? Body : undefined;

/** An operation that names a catalog in its path is given that catalog. */
type Scope<Id extends OperationId> = Table[Id]["path"] extends `${string}{${"prefix" | "catalog"}}${string}`
  ? { catalog: CatalogContext }
  : { server: Context };

/** One that names a table is given a ref, which carries the table if it was prefetched. */
type NamedTable<Id extends OperationId> = Table[Id]["path"] extends `${string}{table}${string}`
  ? { table: TableRef }
  : unknown;

export type Input<Id extends OperationId> = Scope<Id> &
  NamedTable<Id> & {
    engine: Engine | undefined;
    path: Parameters<Id, "path">;
    query: Parameters<Id, "query">;
    body: Json<NonNullable<operations[Id]["requestBody"]>>;
  };

export type Reply<Id extends OperationId> = Renderable<Json<operations[Id]["responses"][200]>>;

export type Handler<Id extends OperationId> = (
  input: Input<Id>,
) => Promise<Table[Id]["hasReply"] extends true ? Reply<Id> : Table[Id]["isFile"] extends true ? Blob : unknown>;

/** A handler for every operation of the contract that has one of the tags. */
export type Handlers<Tag extends Table[OperationId]["tag"] = Table[OperationId]["tag"]> = {
  [Id in OperationId as Table[Id]["tag"] extends Tag ? Id : never]: Handler<Id>;
};
