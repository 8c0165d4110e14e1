import type { ProtectedCopies } from "../generated/types.ts";
import type { Client } from "./client.ts";
import { isAwaited, isServed, readersOf, unservedText } from "./copies-text.ts";
import { paginate } from "./paging.ts";

type Call = Client["call"];

export interface CopiesPath {
  readonly catalog: string;
  readonly database: string;
  readonly table: string;
}

/** What a rule that has just been stored means for the protected copies of its table. */
export interface CopiesEffect {
  readonly areOn: boolean;
  /** Set if they are off, and the rule binds a reader: what they would store. */
  readonly offer?: ProtectedCopies;
  /** What the rule's readers get while they are on. */
  readonly news?: string;
  /** Why some readers get none, although they are on. */
  readonly warnings: readonly string[];
}

export async function copiesEffect(call: Call, path: CopiesPath, principal: string): Promise<CopiesEffect> {
  // The rule is stored, whatever becomes of this request.
  const status = await call("getProtectedCopies", { path }).catch(() => undefined);
  const bound = status?.copies.filter(({ principals }) => principals.includes(principal)) ?? [];
  if (!status?.settings) return { areOn: false, offer: bound.length > 0 ? status : undefined, warnings: [] };
  if (status.obstacle) return { areOn: true, warnings: [status.obstacle] };
  const waiting = bound.filter(isAwaited);
  const served = bound.filter(isServed);
  const news = [
    waiting.length > 0 && `${readersOf(waiting)} must wait for a new protected copy.`,
    served.length > 0 && `${readersOf(served)} can use a protected copy that is there already.`,
  ];
  return { areOn: true, news: news.filter(Boolean).join(" ") || undefined, warnings: unservedText(status) };
}

export interface EngineChoice {
  /** Empty too if the caller may not list them. */
  readonly names: readonly string[];
  /** The one that the server takes if none is named. */
  readonly usual: string | undefined;
}

async function engineNames(call: Call): Promise<string[]> {
  const names: string[] = [];
  for await (const { name } of paginate("engines", (pageToken) => call("listEngines", { query: { pageToken } })))
    names.push(name);
  return names;
}

/** It only informs a choice that the server checks, so what the caller cannot learn is left out. */
export async function engineChoice(call: Call, { catalog, database, table }: CopiesPath): Promise<EngineChoice> {
  const names = await engineNames(call).catch(() => []);
  if (names.length <= 1) return { names, usual: names[0] };
  const usual = await call("getMaintenancePolicy", { path: { catalog }, query: { database, table } }).then(
    ({ policy }) => policy?.engine,
    () => undefined,
  );
  return { names, usual };
}
