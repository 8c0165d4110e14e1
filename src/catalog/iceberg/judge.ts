import { memoizePer } from "../../db/replica.ts";
import { checkEvolution } from "../../iceberg/evolution.ts";
import { nameMapping } from "../../iceberg/name-mapping.ts";
import { checkOrigin, type Origin } from "../../iceberg/origin.ts";
import { icebergSchema, millisecondColumns } from "../../iceberg/schema.ts";
import { Inexact } from "../../paimon/exact/inexact.ts";
import { quote } from "../../paimon/json-object.ts";
import type { StoredSchema } from "../../paimon/schema/table-schema.ts";
import type { Commit } from "../exact/history.ts";
import type { Schemas } from "../exact/schemas.ts";

export const mappingOf = memoizePer((schemas: Schemas) => nameMapping(schemas.all));

/** Throws `Inexact` if Iceberg lacks one of its types. */
export const checkTypes = memoizePer((schema: StoredSchema) => icebergSchema(schema));

/** Readers differ in whether they read a snapshot with the schema that it had, or with today's. */
export function readWith({ snapshot }: Commit, schemas: Schemas): StoredSchema[] {
  return [...new Set([schemas.current, schemas.at(Number(snapshot.schemaId))])];
}

/** Throws `Inexact` unless such files are read exactly. Returns the columns that they hold in milliseconds. */
export function checkOrigins(origins: readonly Origin[], read: StoredSchema, schemas: Schemas): string[] {
  for (const origin of origins) checkOrigin(origin, schemas.at(origin.schemaId), read, () => mappingOf(schemas));
  const written = new Set(origins.map(({ schemaId }) => schemas.at(schemaId)));
  for (const schema of written) if (schema !== read) checkEvolution(schema, read);
  return [...new Set([...written.add(read)].flatMap((schema) => millisecondColumns(schema, read)))];
}

export function millisecondsRefused([column = ""]: readonly string[], catalog: string): Inexact {
  return new Inexact(
    "millisecondTimestamps",
    `Column ${quote(column)} is stored in milliseconds, for which Iceberg's Java readers, such as Spark's, return ` +
      `wrong rows. Use Paimon's connector, or PyIceberg, Polars or DuckDB. In Trino, set the warehouse to ${catalog}$trino. ` +
      "Or rewrite the table's files once the column has precision 6, which Flink and pypaimon can give it.",
  );
}
