import type { CatalogContext, Context } from "../../catalog/core/context.ts";
import type { OperationId, operations as table } from "../../generated/las/operations.ts";
import type { operations } from "../../generated/las/types.ts";
import type { Json } from "../vendors/input.ts";

/** One request, with the names under which it knows catalogs. */
export interface Session {
  readonly server: Context;
  readonly region: string;
  /** The default catalog if no name is given. */
  open(catalogName: string | undefined): Promise<CatalogContext>;
  /** What this API calls the catalog. */
  label(catalogName: string): string;
}

type Handler<Id extends OperationId> = (
  input: Json<NonNullable<operations[Id]["requestBody"]>>,
  session: Session,
) => Promise<Json<operations[Id]["responses"][200]>>;

export type Handlers<Tag extends (typeof table)[OperationId]["tag"] = (typeof table)[OperationId]["tag"]> = {
  [Id in OperationId as (typeof table)[Id]["tag"] extends Tag ? Id : never]: Handler<Id>;
};
