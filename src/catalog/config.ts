import type { GetConfigResponse } from "../generated/types.ts";
import { catalogNamed, DEFAULT_CATALOG } from "./core/catalog-settings.ts";
import type { Context } from "./core/context.ts";

/** What a client needs to open a catalog. Table defaults are not sent: the server applies them, for every client. */
export async function getConfig(
  { services, epoch }: Context,
  warehouse: string | undefined,
): Promise<GetConfigResponse> {
  const { name, storage, warehouse: location } = await catalogNamed(services, epoch, warehouse || DEFAULT_CATALOG);
  const serving = storage?.serves(location) ? storage : undefined;
  // Python up to 2.0 reads only `defaults`; the others let only `overrides` beat their own settings.
  const fixed = { prefix: name };
  // Python 1.3 takes any value of this option for true, "false" included.
  const tokens = serving?.vends ? { "data-token.enabled": "true" } : undefined;
  return {
    defaults: { ...serving?.clientOptions, ...tokens, ...fixed },
    overrides: fixed,
  };
}
