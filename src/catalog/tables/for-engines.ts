/**
 * Where a store checks no keys, only the client's own code stands between a refused caller and the files. Each of
 * Paimon's clients has cases in which it does not ask the token route, and these answers close them.
 */
import { holds, mayManage, needsTrust } from "../../access/rights.ts";
import { parseStored, stringifyJson } from "../../paimon/json.ts";
import { JAVA_REFUSALS, PYTHON_REFUSALS } from "../../paimon/schema/copy-refusals.ts";
import type { Options } from "../../paimon/schema/options.ts";
import type { TableDefinition } from "../../paimon/schema/table-schema.ts";
import { withPlainScheme } from "../../storage/location.ts";
import { isOnFileSystem } from "../../storage/schemes.ts";
import type { CatalogContext } from "../core/context.ts";
import { type Member, maySelect } from "../core/objects/guard.ts";
import { usesVendedKeys } from "../state/key-reach.ts";
import { hasQueryAuth, QUERY_AUTH } from "../state/policies/branch-schemas.ts";
import { isPaimonTable } from "../state/table.ts";

/** Java is Flink and Spark too. Old are Java up to 1.3, and pypaimon up to 2.0, which looks like the releases before it. */
export type Engine = "java" | "oldJava" | "python" | "oldPython" | "other";

/** The config has every client send this header, which tells it from a script that uses the same HTTP library. */
export const ENGINE_HEADER = "x-lakeward-engine";

/** What of a table's description depends on who is told. */
export interface Presentation {
  readonly location: string;
  readonly external: boolean;
  readonly definition: string;
}

/** With keys that it has kept, pypaimon 1.4 drops the scheme and takes the rest for a bucket, unless that is a URI too. */
const WITHHELD = "access-denied:///access-denied:";
const FORMAT_READER = "format-table.implementation";
/** pypaimon 2.1 cannot write these formats through the file access that asks for keys. */
const WRITTEN_WITHOUT_KEYS = ["vortex", "mosaic"];

function parsed({ definition }: Presentation): TableDefinition {
  return parseStored<TableDefinition>(definition);
}

/** The table's definition, with the options set. */
function withOptions(table: Presentation, options: Options): string {
  const definition = parsed(table);
  return stringifyJson({ ...definition, options: { ...definition.options, ...options } });
}

export function isJava(engine: Engine | undefined): boolean {
  return engine === "java" || engine === "oldJava";
}

export function isPython(engine: Engine | undefined): boolean {
  return engine === "python" || engine === "oldPython";
}

/**
 * For a caller who gets no keys. Clients ask for none to an external table, so it is shown as managed. That is enough
 * for a Paimon table in Java, which keeps the answer for minutes and must be able to read once access is granted.
 * But Flink and Spark can hand a format table's path to readers of their own, pypaimon 1.3 asks only on OSS, and later
 * releases reuse the keys of any earlier table of that name. These, and unknown clients, get a path that fails, and whose
 * scheme says why.
 */
function closed(engine: Engine, member: Member, stored: Presentation): Presentation {
  if (isJava(engine) && isPaimonTable(member)) return { ...stored, external: false };
  // Spark's own reader would open the path even to describe the table.
  const definition =
    parsed(stored).options[FORMAT_READER] === undefined
      ? stored.definition
      : withOptions(stored, { [FORMAT_READER]: "paimon" });
  return withheld(member.object.id, definition);
}

/**
 * Whether pypaimon is to open a table on disk or HDFS without asking for keys, now that it has been let in. Up to 2.0
 * it fails with the answer. Later it must ask before each file operation, which is slow, and worth it only where a rule
 * could end the caller's access while they hold the table.
 */
function skipsKeys(engine: Engine, table: Presentation, isSpared: boolean): boolean {
  if (!isPython(engine) || !isOnFileSystem(table.location)) return false;
  if (engine === "oldPython" || isSpared) return true;
  const definition = parsed(table);
  return !hasQueryAuth(definition) || WRITTEN_WITHOUT_KEYS.includes(definition.options["file.format"] ?? "");
}

/** Spark hands such a table's path to Hadoop. Paimon 1.3 has no other reader for a format table. */
function isReadByEngine(engine: Engine, member: Member, table: Presentation): boolean {
  if (!isJava(engine) || isPaimonTable(member)) return false;
  return engine === "oldJava" || parsed(table).options[FORMAT_READER]?.toLowerCase() === "engine";
}

/**
 * Java's S3 plugin takes only `s3://`. It leaves `s3a://` and `s3n://` to Hadoop, which never sees vended keys, and is
 * the right choice for an engine that has its own.
 */
export function whereKeysApply({ catalog }: CatalogContext, table: Presentation): Presentation {
  return usesVendedKeys(catalog, table) ? { ...table, location: withPlainScheme(table.location) } : table;
}

export function withheld(tableId: string, definition: string): Presentation {
  return { location: `${WITHHELD}/${tableId}`, external: false, definition };
}

/** A protected copy holds nothing that its reader may not see, so it has no rules to ask for. */
export function presentCopyTo(engine: Engine, context: CatalogContext, copy: Presentation): Presentation {
  // The Rust client refuses incremental reads by itself, and would not travel in time with Java's options.
  const refusals = isJava(engine) ? JAVA_REFUSALS : isPython(engine) ? PYTHON_REFUSALS : {};
  const definition = withOptions(copy, refusals);
  return { location: whereKeysApply(context, copy).location, external: skipsKeys(engine, copy, true), definition };
}

/** How a table is shown to an engine, so that it opens the files for those who get keys to them and nobody else. */
export function presentTo(engine: Engine, context: CatalogContext, member: Member, table: Presentation): Presentation {
  const { object } = member;
  const stored = isReadByEngine(engine, member, table) ? table : whereKeysApply(context, table);
  const selects = maySelect(context, object);
  if (needsTrust(context, object) || !(selects || holds(context, object, "UPDATE")))
    return closed(engine, member, stored);

  const { trusted } = context.caller;
  const mayLiftRules = mayManage(context, object);
  // An engine asks for rules only if the table that it has cached says so, and a trusted one is never refused. So it
  // is told to ask before the table has any.
  const mayGetRules = selects && isPaimonTable(member) && !stored.external;
  const mustAsk = trusted && mayGetRules && !mayLiftRules;
  const definition = mustAsk ? withOptions(stored, { [QUERY_AUTH]: "true" }) : stored.definition;
  // All that pypaimon makes of an external table is to open it without keys. It still commits through the server.
  const external = stored.external || skipsKeys(engine, stored, trusted || mayLiftRules);
  return { location: stored.location, external, definition };
}

/**
 * A credential is trusted to apply rules, which an old client would skip. Only within a catalog is the trust taken
 * away: elsewhere it restricts its holder, who must not shed it by naming another client.
 */
export function calledFrom(engine: Engine | undefined, context: CatalogContext): CatalogContext {
  const skipsRules = engine === "oldJava" || engine === "oldPython";
  return skipsRules && context.caller.trusted ? { ...context, caller: { ...context.caller, trusted: false } } : context;
}
