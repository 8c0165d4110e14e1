import { getTableName, is } from "drizzle-orm";
import { PgTable } from "drizzle-orm/pg-core";
import * as audit from "./schema/audit.ts";
import * as catalogs from "./schema/catalogs.ts";
import * as copies from "./schema/copies.ts";
import * as engines from "./schema/engines.ts";
import * as events from "./schema/events.ts";
import * as grants from "./schema/grants.ts";
import * as health from "./schema/health.ts";
import * as hive from "./schema/hive.ts";
import * as iceberg from "./schema/iceberg.ts";
import * as jobTokens from "./schema/job-tokens.ts";
import * as jobs from "./schema/jobs.ts";
import * as labels from "./schema/labels.ts";
import * as maintenance from "./schema/maintenance.ts";
import * as objects from "./schema/objects.ts";
import * as principals from "./schema/principals.ts";
import * as search from "./schema/search.ts";
import * as server from "./schema/server.ts";
import * as tables from "./schema/tables.ts";
import * as webhooks from "./schema/webhooks.ts";

export const MIGRATIONS_TABLE = "lakeward_migrations";

/** What a backup holds. A test fails if the migrations make a table that is not here. */
export const TABLE_NAMES: readonly string[] = [
  audit,
  catalogs,
  copies,
  engines,
  events,
  grants,
  health,
  hive,
  iceberg,
  jobs,
  jobTokens,
  labels,
  maintenance,
  objects,
  principals,
  search,
  server,
  tables,
  webhooks,
]
  .flatMap((file): unknown[] => Object.values(file))
  .flatMap((exported) => (is(exported, PgTable) ? [getTableName(exported)] : []))
  .sort();
