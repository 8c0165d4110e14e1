import { flinkString, qualified, sparkString } from "../../client/names.ts";

export interface TableName {
  readonly database: string;
  /** With `$branch_BRANCH`, for a branch. */
  readonly table: string;
}

/** A call of one of Paimon's procedures, by engine. */
export type Fix = Record<"Flink" | "Spark", string>;

type Argument = readonly [flinkName: string, sparkName: string, value: string | number | bigint];

/** Flink splits a table's name at its first dot. Spark parses it as SQL. */
export function call(procedure: string, { database, table }: TableName, ...more: Argument[]): Fix {
  const write = (quote: (text: string) => string, list: (readonly [string, Argument[2]])[]): string => {
    const given = list.map(([name, value]) => `  ${name} => ${typeof value === "string" ? quote(value) : value}`);
    return `CALL sys.${procedure}(\n${given.join(",\n")}\n);`;
  };
  return {
    Flink: write(flinkString, [
      ["`table`", `${database}.${table}`],
      ...more.map(([name, , value]) => [name, value] as const),
    ]),
    Spark: write(sparkString, [
      ["table", qualified(database, table)],
      ...more.map(([, name, value]) => [name, value] as const),
    ]),
  };
}
