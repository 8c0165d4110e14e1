import type { Access, ResourceType } from "../../generated/types.ts";

const ON_ANY: Access[] = ["ALTER", "DROP", "GRANT"];
const ON_TABLE: Access[] = ["SELECT", "UPDATE", ...ON_ANY];
const ON_DATABASE: Access[] = ["DESCRIBE", "LIST", "CREATETABLE", "CREATEVIEW", "CREATEFUNCTION", ...ON_ANY];

export const NO_KEYS =
  "Whoever a filter, mask or column grant applies to gets no keys to the table's files, unless their credential is trusted or they hold GRANT on it, as its owner does. Protected copies let them read it with any client.";

interface Scope {
  readonly title: string;
  readonly about: string;
  readonly accesses: readonly Access[];
}

export const SCOPES: Record<ResourceType, Scope> = {
  CATALOG: {
    title: "Grants on the catalog",
    about: "They give no access to what is inside it.",
    accesses: ["CREATEDATABASE", ...ON_ANY, "ALL"],
  },
  CATALOG_ALL: {
    title: "Grants on everything in it",
    about: "They reach every database, table, view and function, present and future.",
    accesses: [...new Set<Access>(["SELECT", "UPDATE", ...ON_DATABASE, "ALL"])],
  },
  DATABASE: {
    title: "Grants on the database",
    about: "They give no access to the rows of its tables.",
    accesses: [...ON_DATABASE, "ALL"],
  },
  DATABASE_ALL: {
    title: "Grants on everything in it",
    about: "They reach every table, view and function, present and future.",
    accesses: [...ON_TABLE, "ALL"],
  },
  TABLE: {
    title: "Grants",
    about: "Grants on everything in its database or catalog apply too.",
    accesses: [...ON_TABLE, "ALL"],
  },
  COLUMN: {
    title: "Column grants",
    about: "They allow reading some columns, and narrow a reader who has SELECT, even once they have expired.",
    accesses: ["SELECT"],
  },
  VIEW: {
    title: "Grants",
    about: "Grants on everything in its database or catalog apply too. A reader also needs the tables behind the view.",
    accesses: ["SELECT", ...ON_ANY, "ALL"],
  },
  FUNCTION: {
    title: "Grants",
    about: "Grants on everything in its database or catalog apply too.",
    accesses: ["SELECT", ...ON_ANY, "ALL"],
  },
};
