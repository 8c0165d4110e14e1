import { boolean, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { int53, sortableText } from "../columns.ts";

/** Users and roles. `name` is `user:NAME` or `role:NAME`, and never changes. */
export const principals = pgTable("principals", {
  name: sortableText().primaryKey(),
  createdAt: int53("created_at").notNull(),
  createdBy: text("created_by").notNull(),
  /** Of a role. JSON list. */
  privileges: text().notNull().default("[]"),
  /** Of a user. Every request of theirs is refused. */
  disabled: boolean().notNull().default(false),
  /** Of a user of the identity provider: a JSON list of the groups last seen. It is shown, and gives no access. */
  groups: text().notNull().default("[]"),
  groupsSeenAt: int53("groups_seen_at"),
});

export const memberships = pgTable(
  "memberships",
  {
    role: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
    member: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
  },
  (t) => [primaryKey({ columns: [t.role, t.member] }), index("memberships_member").on(t.member)],
);

export const tokens = pgTable(
  "tokens",
  {
    id: uuid().primaryKey(),
    principal: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
    /** SHA-256 of the token, in hex. The token itself is never stored. */
    hash: text().notNull().unique(),
    /** JSON text of a string or of null. */
    description: text().notNull().default("null"),
    createdAt: int53("created_at").notNull(),
    expiresAt: int53("expires_at"),
    trusted: boolean().notNull().default(false),
  },
  (t) => [index("tokens_principal").on(t.principal)],
);

export const accessKeys = pgTable(
  "access_keys",
  {
    id: sortableText().primaryKey(),
    principal: sortableText()
      .notNull()
      .references(() => principals.name, { onDelete: "cascade" }),
    /** Encrypted, not hashed: checking a signature takes the secret itself. */
    secret: text().notNull(),
    /** JSON text of a string or of null. */
    description: text().notNull().default("null"),
    createdAt: int53("created_at").notNull(),
    trusted: boolean().notNull().default(false),
  },
  (t) => [index("access_keys_principal").on(t.principal)],
);

/** The key that last encrypted, so that a replica with another is stopped before the two have stored anything. */
export const secretKeys = pgTable("secret_keys", {
  fingerprint: text().primaryKey(),
});
