import type { CallerAt } from "../../access/rights.ts";
import type { Epoch } from "../../db/epoch.ts";
import { type Catalog, catalogNamed } from "./catalog-settings.ts";
import type { Services } from "./services.ts";

/** One authenticated request. */
export interface Context extends CallerAt {
  readonly services: Services;
  readonly epoch: Epoch;
  readonly requestId: string;
  readonly operation: string;
  /** Told when the request audits a change, after which no failure of it may say that nothing was applied. */
  readonly onChange?: (() => void) | undefined;
  /** The connection, on a runtime that tells when its client has left. */
  readonly link?: { readonly hasEnded: boolean } | undefined;
}

/** What work in a catalog needs, whether a caller asked for it or the sweep did. */
export interface CatalogScope {
  readonly services: Services;
  readonly catalog: Catalog;
}

export interface CatalogContext extends Context, CatalogScope {}

export async function inCatalog(context: Context, name: string): Promise<CatalogContext> {
  const { services, epoch, caller, time, requestId, operation, onChange, link } = context;
  const catalog = await catalogNamed(services, epoch, name);
  return { services, epoch, caller, time, requestId, operation, onChange, link, catalog };
}
