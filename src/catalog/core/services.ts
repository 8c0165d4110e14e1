import type { AuthServices } from "../../access/auth-request.ts";
import { createSecrets } from "../../access/secrets.ts";
import type { EngineDrivers } from "../../engines/driver.ts";
import type { StorageSettings } from "../../generated/types.ts";
import type { AvroReader } from "../../paimon/manifest/index.ts";
import type { SendHttp } from "../../storage/http.ts";
import type { Store } from "../../storage/store.ts";

/** What tells the embedded database's data directory, and its own files there, from copies of them. */
export interface DataFiles {
  readonly directoryId: string;
  readonly databaseId: string;
  /** When the directory and the database's files were made. */
  readonly directoryBornAt: number;
  readonly databaseBornAt: number;
}

export interface AuditBounds {
  readonly auditDays?: number | undefined;
  readonly auditRows?: number | undefined;
}

/** What a runtime hands in. */
export interface Platform extends Omit<AuthServices, "secrets">, AuditBounds {
  /** The canonical location under which catalogs get their warehouses, unless they name one. */
  readonly warehouse: string;
  /** Storage for catalogs that have no settings of their own. */
  readonly storage?: StorageSettings | undefined;
  /** The canonical location of the data directory. No table may be put there by choice. */
  readonly dataDirectory?: string | undefined;
  readonly dataFiles?: DataFiles | undefined;
  /** `LAKEWARD_SECRET_KEY`. */
  readonly secretKey?: string | undefined;
  /** Absent where there is no disk. */
  readonly disk?: Store | undefined;
  readonly readAvro: AvroReader;
  readonly readTokenFile?: ((path: string) => Promise<string>) | undefined;
  readonly sendHttp?: SendHttp | undefined;
  /** A job waits for a replica that has the driver of its engine. */
  readonly engineDrivers?: EngineDrivers | undefined;
}

export interface Services extends Platform, AuthServices {}

export function createServices(platform: Platform): Services {
  return { ...platform, secrets: createSecrets(platform.secretKey) };
}
