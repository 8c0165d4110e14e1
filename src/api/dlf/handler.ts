import type { CatalogContext, Context } from "../../catalog/core/context.ts";
import type { Precondition } from "../../catalog/core/objects/write.ts";
import type { OperationId, operations as table } from "../../generated/dlf/operations.ts";
import type { operations } from "../../generated/dlf/types.ts";
import type { Json } from "../vendors/input.ts";

type Table = typeof table;

export interface Session {
  readonly server: Context;
  /** Set if a write to tables or views names a lock: the lock must still be held. */
  readonly precondition: Precondition | undefined;
  /** Opens the default catalog if the id is absent or is an account's number. */
  open(catalogId: string | undefined): Promise<CatalogContext>;
}

export type Input<Id extends OperationId> = Table[Id]["hasBody"] extends true
  ? Json<NonNullable<operations[Id]["requestBody"]>>
  : NonNullable<operations[Id]["parameters"]["query"]>;

type Handler<Id extends OperationId> = (
  input: Input<Id>,
  session: Session,
) => Promise<Table[Id]["hasReply"] extends true ? Json<operations[Id]["responses"][200]> : unknown>;

export type Handlers<Tag extends Table[OperationId]["tag"] = Table[OperationId]["tag"]> = {
  [Id in OperationId as Table[Id]["tag"] extends Tag ? Id : never]: Handler<Id>;
};
