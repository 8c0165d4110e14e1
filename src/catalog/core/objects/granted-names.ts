import { type SQL, sql } from "drizzle-orm";
import { holdsGrantOn } from "../../../access/rights.ts";
import { rangeOfPattern } from "../../../db/paging.ts";
import { memoizePer, type Replica } from "../../../db/replica.ts";
import { type ObjectKind, objects } from "../../../db/schema/objects.ts";
import type { CatalogContext } from "../context.ts";

// Postgres looks up each of a caller's grants, and sorts what it finds. For a caller with many, it is quicker to walk
// the names in order and test them against the grants that this request was authenticated with.

const MANY_GRANTS = 100;
/** About what looking up a grant costs. A walk ends there, so its cost follows the grants and never the catalog. */
const ROWS_PER_GRANT = 3;
const LONGEST_STRIDE = 8_000;

/** No name holds a control character. */
const SEPARATOR = "\u0001";

interface Walk {
  readonly databaseId: string;
  readonly kind: ObjectKind;
  readonly subtypes: readonly string[] | undefined;
  readonly pattern: string | undefined;
  readonly after: string;
  readonly size: number;
}

interface Walked {
  readonly names: string[];
  /** The name after which the rest of the page must be looked for. Undefined if nothing is missing. */
  readonly resumeAfter?: string | undefined;
}

const given = (name: string, type = "text"): SQL => sql`${sql.placeholder(name)}::${sql.raw(type)}`;
const anyOf = (name: string): SQL => sql`any(array(select json_array_elements_text(${given(name)}::json)))`;

// The subtype is tested after the rows are counted, or a search for a rare one would read the whole database.
const strideQuery = memoizePer(({ db }: Replica) =>
  db
    .select({
      names: sql<string | null>`string_agg(name, chr(1)) filter (where is_wanted)`,
      /** Empty for what the caller owns. */
      ids: sql<string | null>`string_agg(id, chr(1)) filter (where is_wanted)`,
      last: sql<string | null>`case when count(*) = ${given("rows", "int")} then max(name) end`,
    })
    .from(sql`(
      select name, case when owner = ${anyOf("principals")} then '' else id::text end as id,
        ${given("subtypes")} is null or subtype = ${anyOf("subtypes")} as is_wanted
      from ${objects}
      where parent_id = ${given("databaseId", "uuid")} and kind = ${given("kind")} and dropped_at is null
        and name > ${given("after")} and name >= ${given("from")} and name < ${given("to")}
      order by name limit (select ${given("rows", "int")})) as walked`)
    .prepare("granted_names"),
);

async function stride(context: CatalogContext, walk: Walk, rows: number): Promise<Walked> {
  const [row] = await strideQuery(context.services).execute({
    ...walk,
    ...rangeOfPattern(walk.pattern),
    rows,
    subtypes: walk.subtypes ? JSON.stringify(walk.subtypes) : null,
    principals: JSON.stringify(context.caller.principals),
  });
  const ids = row?.ids?.split(SEPARATOR) ?? [];
  const isHeld = (id: string | undefined): boolean => id === "" || (id !== undefined && holdsGrantOn(context, id));
  const names = row?.names?.split(SEPARATOR).filter((_, at) => isHeld(ids[at]));
  return { names: names ?? [], resumeAfter: row?.last ?? undefined };
}

/** The first names that the caller owns or has a grant on, as far as walking is the cheaper way to find them. */
export async function walkGrantedNames(context: CatalogContext, walk: Walk): Promise<Walked> {
  const granted = context.caller.holdings.reduce((sum, { grants }) => sum + grants.size, 0);
  const names: string[] = [];
  let resumeAfter = walk.after;
  let left = granted < MANY_GRANTS ? 0 : granted * ROWS_PER_GRANT;
  for (let rows = walk.size; left > 0; left -= rows, rows = Math.min(2 * rows, LONGEST_STRIDE)) {
    const found = await stride(context, { ...walk, after: resumeAfter }, Math.min(rows, left));
    names.push(...found.names);
    if (names.length >= walk.size || found.resumeAfter === undefined) return { names: names.slice(0, walk.size) };
    resumeAfter = found.resumeAfter;
  }
  return { names, resumeAfter };
}
