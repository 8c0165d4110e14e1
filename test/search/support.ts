export const fieldsOf = (...columns) =>
  columns.map((column, id) => ({ id, type: "STRING", ...(typeof column === "string" ? { name: column } : column) }));

export const search = (api, q, query = {}) => api.call("search", { query: { q, ...query } });

export const fullName = ({ kind, database, name }) => (kind === "DATABASE" ? name : `${database}.${name}`);

/** The full names of the first page's results, in order. */
export const found = async (api, q, query = {}) => (await search(api, q, query)).results.map(fullName);

export const label = (api, entityType, entityName, key, value) =>
  api.call("upsertLabel", { body: { entityType, entityName, key, value } });

export const newView = (database, object, schema = {}) =>
  database.call("createView", {
    body: {
      identifier: { database: database.path.database, object },
      schema: { fields: fieldsOf("id"), query: "SELECT 1", ...schema },
    },
  });
