import { flinkString, qualified } from "../expression/quoting.ts";
import type { EngineKind } from "../generated/types.ts";
import { quote } from "../paimon/json-object.ts";
import type { TableName } from "./work.ts";

export type Value = string | number | bigint;

/** The engines do not always agree on an argument's name. */
export type Argument = readonly [flinkName: string, sparkName: string, value: Value];

/** Spark replaces `${…}` anywhere in a statement before it reads it, so no brace follows a dollar. */
export function sparkString(text: string): string {
  return `'${text.replaceAll(/[\\']/g, "\\$&").replaceAll("${", () => "$\\u007B")}'`;
}

export function callOf(kind: EngineKind, procedure: string, args: readonly (readonly [string, Value])[]): string {
  const literal = kind === "flink" ? flinkString : sparkString;
  const lines = args.map(([name, value]) => `  ${name} => ${typeof value === "string" ? literal(value) : value}`);
  return `CALL sys.${procedure}(\n${lines.join(",\n")}\n)`;
}

/** Paimon's Spark connector puts a table's names into a regular expression as they are. */
function breaksPattern(name: string): boolean {
  try {
    new RegExp(`(${name}|x)`);
    return false;
  } catch {
    return true;
  }
}

/** Why the engine's procedures cannot take this name, or would take it for another table's. */
export function whyUnnameable(kind: EngineKind, { database, table }: TableName): string | undefined {
  if (kind === "flink" && database.includes(".")) {
    return `Flink's procedures cannot name a table of ${quote(database)}, since they end a database's name at its first dot. Use Spark.`;
  }
  if (kind === "spark" && database.includes("${")) {
    return `Spark's procedures cannot name a table of ${quote(database)}, since they replace \${…} in a name. Use Flink.`;
  }
  const unreadable = kind === "spark" ? [database, table].find(breaksPattern) : undefined;
  return unreadable && `Paimon's Spark connector fails on the name ${quote(unreadable)}. Use Flink.`;
}

/**
 * The argument that names the table. Flink splits it at its first dot. Spark parses it as SQL, and takes a first part
 * that is a catalog's name for that catalog, so `catalog` is given wherever it is known.
 */
export function tableArgument(kind: EngineKind, name: TableName, catalog?: string): readonly [string, string] {
  const table = name.branch === "main" ? name.table : `${name.table}$branch_${name.branch}`;
  if (kind === "flink") return ["`table`", `${name.database}.${table}`];
  return ["table", qualified(...(catalog ? [catalog] : []), name.database, table)];
}

/** A call for people to run themselves, by engine. Where an engine cannot name the table, a comment says so. */
export function procedureCall(procedure: string, name: TableName, ...args: Argument[]): Record<EngineKind, string> {
  const write = (kind: EngineKind): string => {
    const obstacle = whyUnnameable(kind, name);
    if (obstacle) return `-- ${obstacle}`;
    const named = args.map(([flink, spark, value]) => [kind === "flink" ? flink : spark, value] as const);
    return `${callOf(kind, procedure, [tableArgument(kind, name), ...named])};`;
  };
  return { flink: write("flink"), spark: write("spark") };
}
