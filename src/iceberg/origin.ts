import { partsOf } from "../paimon/exact/columns.ts";
import { Inexact, REWRITE } from "../paimon/exact/inexact.ts";
import { quote } from "../paimon/json-object.ts";
import type { StoredSchema } from "../paimon/schema/table-schema.ts";
import {
  type ColumnType,
  describeType,
  type Field,
  isRow,
  type TypeDescription,
  type TypeRoot,
  typeToSql,
} from "../paimon/types/column-type.ts";
import type { Column } from "./footer.ts";
import { checkNames, FIRST_SYSTEM_ID, type MappedField, systemColumns } from "./name-mapping.ts";
import { isInMilliseconds, isTimestamp, membersOf, primitiveOf } from "./schema.ts";

/**
 * How a file was written, as its footer shows. Paimon finds a column by its name in the file's schema, and Iceberg by the
 * id in the footer, so the two agree only for some files.
 */
export interface Origin {
  readonly schemaId: number;
  /** `foreign`: some column has another's id, or only some have ids. */
  readonly ids: "own" | "none" | "foreign";
  /** The ids of the fields that are not stored as their type says. */
  readonly misfits: number[];
  /** A column that the file's schema lacks. */
  readonly stray?: string | undefined;
  /** A compression that not every reader has. */
  readonly codec?: string | undefined;
}

const PHYSICAL: Partial<Record<TypeRoot, readonly Column["physical"][]>> = {
  BOOLEAN: ["BOOLEAN"],
  TINYINT: ["INT32"],
  SMALLINT: ["INT32"],
  INT: ["INT32"],
  DATE: ["INT32"],
  BIGINT: ["INT64"],
  TIMESTAMP: ["INT64"],
  TIMESTAMP_LTZ: ["INT64"],
  FLOAT: ["FLOAT"],
  DOUBLE: ["DOUBLE"],
  DECIMAL: ["INT32", "INT64", "FIXED"],
  CHAR: ["BYTES"],
  VARCHAR: ["BYTES"],
  BINARY: ["BYTES"],
  VARBINARY: ["BYTES"],
};

export function holdsType({ physical, annotation, repeated }: Column, type: TypeDescription): boolean {
  const { unsigned, decimalScale, timestamp } = annotation;
  if (repeated || unsigned || !PHYSICAL[type.root]?.includes(physical) || decimalScale !== type.scale) return false;
  if (!isTimestamp(type)) return timestamp === undefined;
  const unit = isInMilliseconds(type) ? "millis" : "micros";
  return timestamp?.unit === unit && timestamp.isUtc === (type.root === "TIMESTAMP_LTZ");
}

const COMMON_CODECS = ["none", "snappy", "gzip", "zstd"];

function rareCodec(columns: readonly Column[]): string | undefined {
  const codecs = columns.flatMap(({ chunks, children }) => [...chunks.map(({ codec }) => codec), rareCodec(children)]);
  return codecs.find((codec) => codec !== undefined && !COMMON_CODECS.includes(codec));
}

export function originOf(columns: readonly Column[], schema: StoredSchema): Origin {
  const ids = new Set<Origin["ids"]>();
  const misfits = new Set<number>();
  let stray: string | undefined;
  const noteId = ({ id }: Column, isOwn: boolean): unknown =>
    ids.add(id === undefined ? "none" : isOwn ? "own" : "foreign");

  function matchType(column: Column, type: ColumnType, fieldId: number, depth: number): boolean {
    if (typeof type === "string") return holdsType(column, describeType(type));
    if (column.physical || column.repeated) return false;
    if (isRow(type)) {
      matchFields(column.children, type.fields, []);
      return true;
    }
    const members = membersOf(type, fieldId, depth);
    const [entries, ...more] = column.children;
    if (!entries?.repeated || more.length > 0 || entries.children.length !== members.length) return false;
    return members.every((member, at) => {
      const child = entries.children[at];
      if (child) noteId(child, child.id === member.id);
      return child?.name === member.name && matchType(child, member.type, fieldId, depth + 1);
    });
  }

  function matchFields(found: readonly Column[], fields: readonly Field[], system: readonly string[]): void {
    const byName = new Map(fields.map((field) => [field.name, field]));
    for (const column of found) {
      const field = byName.get(column.name);
      noteId(column, field ? column.id === field.id : (column.id ?? 0) >= FIRST_SYSTEM_ID);
      if (!field && !system.includes(column.name)) stray ??= column.name;
      if (field && !matchType(column, field.type, field.id, 1)) misfits.add(field.id);
    }
  }

  matchFields(columns, schema.fields, systemColumns(schema));
  const [only = "none", ...others] = ids;
  return {
    schemaId: schema.id,
    ids: others.length > 0 ? "foreign" : only,
    misfits: [...misfits],
    stray,
    codec: rareCodec(columns),
  };
}

/** PyIceberg and Spark convert a file's whole schema, also the columns that they do not read. */
function stopsReaders(type: ColumnType): boolean {
  const description = describeType(type);
  return typeof type === "string" && !primitiveOf(description) && !isTimestamp(description);
}

/** Throws unless Iceberg's readers find in such files what Paimon's does. */
export function checkOrigin(
  { ids, misfits, stray, codec }: Origin,
  written: StoredSchema,
  read: StoredSchema,
  mapping: () => readonly MappedField[],
): void {
  if (codec !== undefined) {
    const cause = `Some files are compressed with ${codec}, which not all readers decode.`;
    throw new Inexact("fileFormat", `${cause} Set 'file.compression' to 'zstd'. ${REWRITE}`);
  }
  if (stray !== undefined) {
    throw new Inexact("fileLayout", `Some files have the column ${quote(stray)}, which their schema lacks. ${REWRITE}`);
  }
  if (ids === "foreign") {
    throw new Inexact(
      "foreignFieldIds",
      "Some files have field ids that are not the table's, so readers would mix up columns. pypaimon copies them from " +
        `the metadata 'PARQUET:field_id' of the Arrow table that it is given: remove that before writing. ${REWRITE}`,
    );
  }
  const misfit = misfits.length > 0 && partsOf(read.fields).find(({ fieldId }) => misfits.includes(fieldId));
  if (misfit) {
    throw new Inexact(
      "fileLayout",
      `Some files store column ${quote(misfit.path)} otherwise than its type says. ${REWRITE}`,
    );
  }
  const dropped =
    misfits.length > 0 &&
    partsOf(written.fields).find(({ fieldId, type }) => misfits.includes(fieldId) && stopsReaders(type));
  if (dropped) {
    const cause = `Some files still hold the dropped column ${quote(dropped.path)}`;
    throw new Inexact("columnType", `${cause}, and readers fail on its type, ${typeToSql(dropped.type)}. ${REWRITE}`);
  }
  if (ids === "none") checkNames(written.fields, mapping());
}
