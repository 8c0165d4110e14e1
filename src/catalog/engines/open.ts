import { eq } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import type { EngineAddress, EngineDriver } from "../../engines/driver.ts";
import { invalid, notFound } from "../../paimon/errors.ts";
import { isStorable } from "../core/names.ts";
import type { Services } from "../core/services.ts";

export interface OpenEngine {
  readonly driver: EngineDriver;
  readonly address: EngineAddress;
}

/** Undefined where this runtime has no driver for the engine's kind. It makes no call to the engine. */
export async function openEngine(
  { engineDrivers, secrets }: Services,
  { kind, url, token }: Pick<EngineRow, "kind" | "url" | "token">,
): Promise<OpenEngine | undefined> {
  const driver = engineDrivers?.[kind];
  return driver && { driver, address: { url, token: token === null ? undefined : await secrets.open(token) } };
}

/** What an engine opens one of our catalogs with. Each driver adds what its own engine needs. */
export function catalogOptions(
  { catalogUri }: Pick<EngineRow, "catalogUri">,
  catalogName: string,
  token: string,
): Record<string, string> {
  return {
    metastore: "rest",
    uri: catalogUri,
    warehouse: catalogName,
    "token.provider": "bear",
    token,
    "cache-enabled": "false",
  };
}

export async function findEngine(db: Database, name: string): Promise<EngineRow | undefined> {
  return isStorable(name) ? (await db.select().from(engines).where(eq(engines.name, name)))[0] : undefined;
}

export const NO_ENGINE =
  "No engine is registered to run jobs. An administrator can register Flink or Spark, " +
  "or start one with `lakeward engines local`.";

/** The engine of that name, or without a name the only one. */
export async function chooseEngine(db: Database, name?: string): Promise<EngineRow> {
  if (name !== undefined) {
    const named = await findEngine(db, name);
    if (!named) throw notFound("ENGINE", name);
    return named;
  }
  const [first, ...others] = await db.select().from(engines).orderBy(engines.name).limit(10);
  if (!first) throw invalid(NO_ENGINE);
  if (others.length === 0) return first;
  throw invalid(`There are several engines, so name one: ${[first, ...others].map((row) => row.name).join(", ")}.`);
}
