import type { GetConfigResponse } from "../generated/types.ts";
import { catalogNamed, DEFAULT_CATALOG } from "./core/catalog-settings.ts";
import type { Context } from "./core/context.ts";
import { ENGINE_HEADER } from "./tables/for-engines.ts";

/** What a client needs to open a catalog. Table defaults are not sent: the server applies them, for every client. */
export async function getConfig(
  { services, epoch }: Context,
  warehouse: string | undefined,
): Promise<GetConfigResponse> {
  const { name, storage, warehouse: location } = await catalogNamed(services, epoch, warehouse || DEFAULT_CATALOG);
  const serving = storage?.serves(location) ? storage : undefined;
  // Clients ask for keys even where there are none to give, so that a refusal stops the read.
  const fixed = { prefix: name, "data-token.enabled": "true", [`header.${ENGINE_HEADER}`]: "from-config" };
  // Python up to 2.0 reads only `defaults`; the others let only `overrides` beat their own settings.
  return {
    defaults: { ...serving?.clientOptions, ...fixed },
    overrides: fixed,
  };
}
