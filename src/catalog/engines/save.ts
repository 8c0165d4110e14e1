import { eq } from "drizzle-orm";
import { displayName } from "../../access/caller.ts";
import { type EngineRow, engines } from "../../db/schema/engines.ts";
import type { Engine, SaveEngineRequest } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { audit, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { demandAdmin } from "../core/objects/guard.ts";
import { catalogUri, engineUrl } from "./addresses.ts";
import { describeEngine } from "./engines.ts";
import { refuseMoveWhileRunning } from "./in-use.ts";
import { findEngine } from "./open.ts";
import { probeEngine } from "./probe.ts";

const DEFAULT_MAX_JOBS = 2;

/** An empty token is none. Without one, the stored token stays, but it never follows the engine to another address. */
async function sealedToken({ services }: Context, given?: string, atSameUrl?: EngineRow): Promise<string | null> {
  if (given === undefined) return atSameUrl?.token ?? null;
  if (!/^[!-~]*$/.test(given)) throw invalid("An engine's token may hold only printable ASCII, with no spaces.");
  return given === "" ? null : services.secrets.seal(given);
}

/** Nothing is saved unless the engine passes its test. */
export async function saveEngine(context: Context, name: string, request: SaveEngineRequest): Promise<Engine> {
  demandAdmin(context);
  checkName("engine", name);
  const { services } = context;
  const { kind, maxJobs = DEFAULT_MAX_JOBS } = request;
  const url = engineUrl(kind, request.url);
  const settings = { kind, url, catalogUri: catalogUri(request.catalogUri), maxJobs };

  const known = await findEngine(services.db, name);
  const token = await sealedToken(context, request.token, known?.url === url ? known : undefined);
  await probeEngine(services, { ...settings, name, token });

  const values = { ...settings, token, updatedAt: services.now(), updatedBy: displayName(context.caller.user) };
  await services.db.transaction(async (tx) => {
    const [current] = await tx.select().from(engines).where(eq(engines.name, name)).for("update");
    if (current && current.url !== url) await refuseMoveWhileRunning(tx, current);
    await tx
      .insert(engines)
      .values({ ...values, id: services.newId(), name })
      .onConflictDoUpdate({ target: engines.name, set: values });
    await audit(tx, auditEntry(context, { type: "ENGINE", name }, { ...settings, hasToken: token !== null }));
  });
  return describeEngine(context, { ...values, name });
}
