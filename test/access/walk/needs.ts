// What an operation needs is a list of ways, any one of which is enough. A way is a list of holdings, all of which are
// needed. A holding is `PLACE:ACCESS`, `PLACE:owner`, `privilege:NAME`, `admin`, or `self` for being the user that the
// path names.

/** Written out here, so that the walk does not take the server's word for them. */
export const ACCESSES = {
  CATALOG: ["ALTER", "DROP", "GRANT", "CREATEDATABASE"],
  DATABASE: ["DESCRIBE", "ALTER", "DROP", "GRANT", "CREATETABLE", "CREATEVIEW", "CREATEFUNCTION", "LIST"],
  TABLE: ["SELECT", "UPDATE", "ALTER", "DROP", "GRANT"],
  COLUMN: ["SELECT"],
  VIEW: ["SELECT", "ALTER", "DROP", "GRANT"],
  FUNCTION: ["SELECT", "ALTER", "DROP", "GRANT"],
};

export const all = (...holdings) => [holdings];
export const anyOf = (...holdings) => holdings.map((holding) => [holding]);
export const anyAccessOn = (...places) =>
  places.flatMap((place) => ACCESSES[place].map((access) => [`${place}:${access}`]));

export const ANYONE = all();
export const ADMIN = all("admin");
export const PRIVILEGES = ["privilege:AUDIT", "privilege:BACKUP"];
export const AUDIT = anyOf("admin", "privilege:AUDIT");
export const BACKUP = anyOf("admin", "privilege:BACKUP");

export const toRead = (...places) => [...anyAccessOn(...places), ...all("DATABASE:LIST")];
export const READ_TABLE = toRead("TABLE", "COLUMN");
export const MANAGE_TABLE = anyOf("TABLE:owner", "TABLE:GRANT", "CATALOG:GRANT");
export const toGetDatabase = (...members) => anyAccessOn("DATABASE", ...members);

/** Each way of withholding just enough: one holding out of every way. */
export function waysToWithhold(needs) {
  return needs.reduce((sets, way) => sets.flatMap((set) => way.map((holding) => [...set, holding])), [[]]);
}

/** A way that needs accesses alone, none of which lifts a table's rules. */
export const isOrdinary = (way) =>
  way.length > 0 && way.every((one) => /^[A-Z]+:[A-Z]+$/.test(one) && !one.endsWith("GRANT"));
