import { withPlainScheme } from "../../storage/location.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableState } from "../state/table.ts";
import { vendKeys } from "../storage-tokens.ts";
import { demandPaimonTable, type IcebergName, openForIceberg } from "./open.ts";

const REGION = ["s3.region", "client.region"];

/** Iceberg's names for Paimon's options. On OSS, PyIceberg reads those of S3 and Java has its own. */
const ICEBERG_NAMES: Readonly<Record<string, readonly string[]>> = {
  "s3.access-key": ["s3.access-key-id"],
  "s3.secret-key": ["s3.secret-access-key"],
  "s3.session.token": ["s3.session-token"],
  "s3.endpoint": ["s3.endpoint"],
  "s3.region": REGION,
  "s3.path.style.access": ["s3.path-style-access"],
  "fs.oss.accessKeyId": ["s3.access-key-id", "client.access-key-id"],
  "fs.oss.accessKeySecret": ["s3.secret-access-key", "client.access-key-secret"],
  "fs.oss.securityToken": ["s3.session-token", "client.security-token"],
  "fs.oss.endpoint": ["s3.endpoint", "oss.endpoint"],
  "fs.oss.region": REGION,
};

/** How a client reaches one table's files. */
export interface StorageAccess {
  /** Spelled as in the table's metadata, since clients choose keys by it. */
  readonly location: string;
  readonly config: Record<string, string>;
  readonly hasKeys: boolean;
}

function inIcebergNames(options: Record<string, string>): Record<string, string> {
  const config: Record<string, string> = {};
  for (const [option, value] of Object.entries(options)) {
    for (const name of ICEBERG_NAMES[option] ?? []) config[name] = value;
  }
  return config;
}

/**
 * The keys are a reader's, whatever else the caller holds. Checks no access.
 * @param renewalPath Where the client gets new keys.
 */
export async function storageAccess(
  context: CatalogContext,
  state: TableState,
  renewalPath: string,
): Promise<StorageAccess> {
  const location = withPlainScheme(state.table.location);
  const access = state.copy ? "readOnly" : "read";
  const vended = await vendKeys(context, state, async () => ({ access, branches: [], otherLocations: [] }));
  if (!vended) {
    const { storage } = context.catalog;
    return { location, config: storage?.serves(location) ? inIcebergNames(storage.clientOptions) : {}, hasKeys: false };
  }
  const config = inIcebergNames(vended.token);
  // Fixed keys do not expire, and Java fails if it is told to renew keys that have no session.
  if (config["s3.session-token"] !== undefined) {
    config["s3.session-token-expires-at-ms"] = String(vended.expiresAtMillis);
    config["client.refresh-credentials-endpoint"] = renewalPath;
  }
  return { location, config, hasKeys: true };
}

/** A query that is running keeps its keys also when the table's newest snapshot would be refused. */
export async function renewStorageAccess(
  context: CatalogContext,
  name: IcebergName,
  renewalPath: string,
): Promise<StorageAccess> {
  return storageAccess(context, demandPaimonTable(await openForIceberg(context, name)), renewalPath);
}
