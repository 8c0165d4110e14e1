import { CatalogError } from "../../../src/paimon/errors.ts";
import * as altering from "../../../src/paimon/schema/alter.ts";
import * as creating from "../../../src/paimon/schema/create.ts";
import { atOnce } from "../../../src/paimon/slices.ts";
import { typeToSql } from "../../../src/paimon/types/data-type.ts";

export const newSchema = (input, env) => atOnce(creating.newSchema(input, env));
export const replacementSchema = (current, input, env) => atOnce(creating.replacementSchema(current, input, env));
export const checkMatchesStored = (input, stored) => atOnce(creating.checkingMatchesStored(input, stored));
export const alterSchema = (current, changes, env) => atOnce(altering.alterSchema(current, changes, env));

export const ENV = { now: 1000, defaults: {}, branches: [] };

/** Fields from `{name: type}`, or `{name: [type, comment]}`. */
export function fieldsOf(columns) {
  return Object.entries(columns).map(([name, given]) => {
    const [type, description] = [given].flat();
    return { name, type, description };
  });
}

export function row(columns) {
  return { type: "ROW", fields: fieldsOf(columns) };
}

export function create(columns, options = {}, keys = {}) {
  return newSchema({ fields: fieldsOf(columns), options, ...keys }, ENV);
}

export function alter(schema, ...changes) {
  return alterSchema(schema, changes, { now: 2000, hasSnapshots: true, branches: [] });
}

export function alterEmpty(schema, ...changes) {
  return alterSchema(schema, changes, { now: 2000, hasSnapshots: false, branches: [] });
}

export function columnsOf(schema) {
  return schema.fields.map(({ name, type }) => `${name} ${typeToSql(type)}`);
}

export function refusal(request: () => unknown): CatalogError {
  try {
    request();
  } catch (error) {
    if (error instanceof CatalogError) return error;
    throw error;
  }
  throw new Error("The request was accepted.");
}

const path = (dotted: string) => dotted.split(".");

export const change = {
  set: (key, value) => ({ action: "setOption", key, value }),
  remove: (key) => ({ action: "removeOption", key }),
  add: (name, dataType, more = {}) => ({ action: "addColumn", fieldNames: path(name), dataType, ...more }),
  rename: (name, newName) => ({ action: "renameColumn", fieldNames: path(name), newName }),
  drop: (name) => ({ action: "dropColumn", fieldNames: path(name) }),
  retype: (name, newDataType, keepNullability = false) => ({
    action: "updateColumnType",
    fieldNames: path(name),
    newDataType,
    keepNullability,
  }),
  nullable: (name, newNullability) => ({ action: "updateColumnNullability", fieldNames: path(name), newNullability }),
  comment: (name, newComment) => ({ action: "updateColumnComment", fieldNames: path(name), newComment }),
  byDefault: (name, newDefaultValue) => ({
    action: "updateColumnDefaultValue",
    fieldNames: path(name),
    newDefaultValue,
  }),
  move: (fieldName, type, referenceFieldName = null) => ({
    action: "updateColumnPosition",
    move: { fieldName, type, referenceFieldName },
  }),
};
