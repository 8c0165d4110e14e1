import type { CheckSetupResponse, SetupCheck, SetupVerdict } from "../../generated/types.ts";
import { CatalogError, invalid } from "../../paimon/errors.ts";
import { canonicalLocation } from "../../storage/location.ts";
import { openStorage } from "../../storage/providers.ts";
import { leavesOf } from "../../storage/settings-difference.ts";
import { checkedSettings as checkedCatalogSettings, usualWarehouse } from "../catalogs.ts";
import { tableObstacle } from "../copies/obstacles.ts";
import { type Context, inCatalog } from "../core/context.ts";
import { checkName, MAIN } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { catalogUri, engineUrl } from "../engines/addresses.ts";
import { findEngine } from "../engines/open.ts";
import { demandMayLag } from "../iceberg/max-age.ts";
import { requirePaimonTable } from "../maintenance/scope.ts";
import { checkedSettings as checkedMaintenance } from "../maintenance/settings.ts";
import { checkAccessFits } from "../permissions/resource.ts";
import { openToManage } from "../policies/attach.ts";
import { checkAllowedLocations, checkWarehouse } from "../warehouses/checks.ts";
import { openSecrets, openWebhook } from "../webhooks/rows.ts";
import { checkWebhook } from "../webhooks/save.ts";

type Check<Kind> = Extract<SetupCheck, { check: Kind }>;

async function checkTable(server: Context, { catalog, database, table, setting }: Check<"table">): Promise<void> {
  const context = await inCatalog(server, catalog);
  const state = await openToManage(context, { database, object: table, branch: MAIN });
  if (setting === "maintenance") requirePaimonTable(state);
  if (setting === "icebergMaxAge") demandMayLag(state);
  const obstacle = setting === "copies" && tableObstacle(context, state);
  if (obstacle) throw invalid(`Table ${database}.${table} can have no protected copies. ${obstacle}`);
}

async function checkLocations(context: Context, one: Check<"catalogLocations">): Promise<void> {
  const warehouse = canonicalLocation(one.warehouse ?? usualWarehouse(context, one.catalog));
  const allowedLocations = one.allowedLocations.map(canonicalLocation);
  const planned = {
    services: context.services,
    catalog: { name: one.catalog, warehouse, allowedLocations, storage: undefined },
  };
  if (one.isNew) await checkWarehouse(planned);
  await checkAllowedLocations(planned);
}

async function storedToken(context: Context, { of, name }: Check<"token">): Promise<string | undefined> {
  const { services } = context;
  if (of === "webhook") return (await openSecrets(services, await openWebhook(context, name)))?.token;
  const sealed = (await findEngine(services.db, name))?.token;
  return sealed ? services.secrets.open(sealed) : undefined;
}

/** Each runs what the operation itself would run. */
async function verdictOn(context: Context, one: SetupCheck): Promise<SetupVerdict> {
  switch (one.check) {
    case "location":
      return { stored: canonicalLocation(one.location) };
    case "engineUrl":
      return { stored: engineUrl(one.kind, one.url) };
    case "catalogUri":
      return { stored: catalogUri(one.url) };
    case "webhook":
      return { stored: (await checkWebhook(context, one.webhook)).href };
    case "token":
      return { isCurrent: (await storedToken(context, one)) === one.secret };
    case "storageSecret": {
      const { hasOwnStorage, storageSettings } = (await inCatalog(context, one.catalog)).catalog;
      return { isCurrent: hasOwnStorage && new Map(leavesOf(storageSettings)).get(one.field) === one.secret };
    }
    case "name":
      checkName(one.of, one.name);
      break;
    case "access":
      checkAccessFits(one, one.access);
      break;
    case "catalogLocations":
      await checkLocations(context, one);
      break;
    case "tableOptions":
      checkedCatalogSettings({ defaultTableOptions: one.options });
      break;
    case "storage":
      openStorage(one.storage, context.services);
      break;
    case "maintenance":
      checkedMaintenance(one.settings);
      break;
    case "table":
      await checkTable(context, one);
      break;
  }
  return {};
}

export async function checkSetup(context: Context, checks: readonly SetupCheck[]): Promise<CheckSetupResponse> {
  demandAdmin(context);
  const verdicts: SetupVerdict[] = [];
  for (const one of checks) {
    try {
      verdicts.push(await verdictOn(context, one));
    } catch (error) {
      if (!(error instanceof CatalogError) || error.kind === "unavailable") throw error;
      verdicts.push({ refusal: error.message });
    }
  }
  return { verdicts };
}
