import { backticked } from "../expression/quoting.ts";
import type { EngineKind } from "../generated/types.ts";
import { invalid } from "../paimon/errors.ts";
import { partsOf } from "../paimon/exact/columns.ts";
import { quote } from "../paimon/json-object.ts";
import { describeType, type Field } from "../paimon/types/data-type.ts";
import { CATALOG_NAME, type Statement } from "./driver.ts";

/** All that the refresh of a protected copy sees of the catalog. So no user's name for a table is in its SQL. */
export const REFRESH_NAMES = { database: "refresh", source: "source", copy: "copy" } as const;

const SPARK_PRECISION = 6;

/** These replace whatever the engine is configured with, so that it applies the rules and changes no value. */
const SETTINGS: Record<EngineKind, Record<string, string>> = {
  flink: {
    "table.optimizer.source.report-statistics-enabled": "false",
    "table.exec.sink.type-length-enforcer": "IGNORE",
  },
  spark: {
    "spark.paimon.query-auth.enabled": "true",
    "spark.sql.sources.partitionOverwriteMode": "STATIC",
    "spark.sql.caseSensitive": "true",
    "spark.sql.legacy.charVarcharAsString": "true",
    "spark.sql.readSideCharPadding": "false",
    // Rows otherwise pass through `java.sql`'s types, whose calendar is Julian before 1582.
    "spark.sql.datetime.java8API.enabled": "true",
  },
};

/** What Paimon's connector for Spark would change, or fail on. */
function whyNotSpark(fields: readonly Field[]): string | undefined {
  for (const { path, type } of partsOf(fields)) {
    const { root, precision = 0 } = describeType(type);
    if (root.startsWith("TIMESTAMP") && precision > SPARK_PRECISION)
      return `Spark would cut column ${quote(path)} to microseconds.`;
    if (root === "MULTISET") return `Spark cannot write the MULTISET in column ${quote(path)}.`;
  }
  const odd = fields.find(({ name }) => name.includes("`"));
  return odd && `Spark cannot write column ${quote(odd.name)}, whose name has a backtick.`;
}

/** The statement that writes these columns of the source into the copy. The source's reader applies the rules. */
export function refreshStatement(kind: EngineKind, fields: readonly Field[]): Omit<Statement, "catalogOptions"> {
  const obstacle = kind === "spark" && whyNotSpark(fields);
  if (obstacle) throw invalid(`${obstacle} Have Flink make the copies.`);
  const { database, source, copy } = REFRESH_NAMES;
  const named = (table: string): string => [CATALOG_NAME, database, table].map(backticked).join(".");
  const columns = fields.map(({ name }) => backticked(name)).join(", ");
  const hint = kind === "flink" ? " /*+ OPTIONS('query-auth.enabled' = 'true') */" : "";
  return {
    sql: `INSERT OVERWRITE ${named(copy)} SELECT ${columns} FROM ${named(source)}${hint}`,
    settings: SETTINGS[kind],
  };
}
