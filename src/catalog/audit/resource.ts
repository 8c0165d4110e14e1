import { and, eq, inArray, isNotNull, isNull, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "../../db/database.ts";
import { auditEntries } from "../../db/schema/audit.ts";
import { objects } from "../../db/schema/objects.ts";

// A search goes from a name to the objects that have or had it, and from their ids to their entries. An object leaves
// a name only by a change whose entry bears that name, so the first step reads no commit's entry and follows no chain.

const catalogs = alias(objects, "catalogs");
const databases = alias(objects, "databases");

/** How the command line writes a resource or a principal, and the types of resource that each stands for. */
const PREFIXES = new Map([
  ["user", ["USER"]],
  ["role", ["ROLE"]],
  ["database", ["DATABASE", "DATABASE_ALL"]],
  ["table", ["TABLE", "COLUMN"]],
  ["view", ["VIEW"]],
  ["function", ["FUNCTION"]],
]);

const MEMBER_KINDS = ["TABLE", "VIEW", "FUNCTION"];

function hasName(db: Database, name: string, types: string[] | undefined): Promise<{ id: string | null }[]> {
  // A dot may also be part of either name.
  const isNamed = sql`starts_with(${name}::text, ${databases.name} || '.')
    and ${objects.name} = substr(${name}::text, length(${databases.name}) + 2)`;
  const inCatalog = and(isNull(catalogs.parentId), eq(databases.kind, "DATABASE"));
  const asDatabase = db
    .select({ id: databases.id })
    .from(catalogs)
    .innerJoin(databases, eq(databases.parentId, catalogs.id))
    .where(and(inCatalog, eq(databases.name, name), types && sql`${databases.kind} in ${types}`));
  const asMember = db
    .select({ id: objects.id })
    .from(catalogs)
    .innerJoin(databases, eq(databases.parentId, catalogs.id))
    .innerJoin(objects, eq(objects.parentId, databases.id))
    .where(and(inCatalog, isNamed, sql`${objects.kind} in ${types ?? MEMBER_KINDS}`));
  return asDatabase.union(asMember);
}

function hadName(db: Database, name: string, types: string[] | undefined): Promise<{ id: string | null }[]> {
  const { objectId, operation, resourceName, resourceType, members } = auditEntries;
  // The last entry of a purged table names it without its database.
  const isFullName = name.includes(".") ? undefined : eq(resourceType, "DATABASE");
  const indexed = and(isNotNull(objectId), sql`${operation} <> 'commitTable'`, eq(resourceName, name));
  const itself = db
    .select({ id: objectId })
    .from(auditEntries)
    .where(and(indexed, isFullName, types && inArray(resourceType, types)));
  const withDatabase = db
    .select({ id: sql<string | null>`member.key::uuid` })
    .from(sql`${auditEntries}, jsonb_each_text(${members}) as member`)
    .where(and(isNotNull(members), sql`member.value = ${name}`));
  return itself.union(withDatabase);
}

async function aboutName(db: Database, given: string, types?: string[]): Promise<SQL | undefined> {
  const { objectId, resourceName, resourceType, members } = auditEntries;
  const [, name = given, branch] = /^(.*)(\$branch_[^$]+)$/s.exec(given) ?? [];
  const found = await Promise.all([hasName(db, name, types), hadName(db, name, types)]);
  const ids = JSON.stringify(found.flat().map(({ id }) => id));
  const id = sql`json_array_elements_text(${ids}::text::json)`;
  const own = sql`${objectId} in (select ${id}::uuid)`;
  const isOfType = types && inArray(resourceType, types);
  return or(
    and(eq(resourceName, given), isOfType),
    branch
      ? and(own, sql`right(${resourceName}, length(${branch}::text)) = ${branch}`)
      : or(and(own, isOfType), sql`${members} ?| array(select ${id})`),
  );
}

/** Entries of other objects in which the principal got or lost something: a grant, a rule, a role or ownership. */
function naming(kind: string, name: string): SQL | undefined {
  const holds = (json: string): SQL => sql`strpos(${auditEntries.detail}, ${json}) > 0`;
  const asMember = kind === "user" ? holds(`"user":${JSON.stringify(name)}`) : undefined;
  return or(holds(JSON.stringify(`${kind}:${name}`)), asMember);
}

/** A condition on `auditEntries`: they are of whatever has or had this name, under any name. */
export async function aboutResource(db: Database, text: string): Promise<SQL | undefined> {
  const [, prefix = "", rest = ""] = /^(\w+):(.+)$/s.exec(text.trim()) ?? [];
  const types = PREFIXES.get(prefix);
  // A name may itself begin with a prefix or end in a space, so the text is also taken as it stands.
  const readings = [...new Set([text, text.trim()])].map((reading) => aboutName(db, reading));
  // A grant on `database:NAME.*` is an entry of that database.
  const name = prefix === "database" ? rest.trim().replace(/\.\*$/, "") : rest.trim();
  if (types) readings.push(aboutName(db, name, types));
  return or(
    ...(await Promise.all(readings)),
    prefix === "user" || prefix === "role" ? naming(prefix, name) : undefined,
  );
}
