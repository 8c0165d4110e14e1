import { type SQL, sql } from "drizzle-orm";
import { contains, holdsTerm } from "../../db/terms.ts";
import { isQualified, lastPart, type Term } from "../../expression/search-terms.ts";

// Expressions on a search entry called `entry`, and on `place`: its database's folded name and a dot, or for a database
// nothing. The lower a rank, the better. Null is no match.

const [name, columns, labels, comments] = [sql`entry.name`, sql`entry.columns`, sql`entry.labels`, sql`entry.comments`];
const place = sql`place`;

function nameTests(term: Term): SQL[] {
  const word = lastPart(term);
  const holds = holdsTerm(term, place, name);
  return [
    sql`${term.parts.join(".")}::text in (${name}, ${place} || ${name})`,
    sql`${holds} and starts_with(${name}, ${word}::text)`,
    sql`${holds} and ${contains(sql`translate(${name}, ' .-', '___')`, `_${word}`)}`,
    holds,
  ];
}

/** A column's path ends in the term, or holds it. */
function columnTests(term: Term): SQL[] {
  const mayHold = contains(columns, lastPart(term));
  const table = sql`${place} || ${name} || '.'`;
  const some = (test: SQL): SQL =>
    sql`${mayHold} and exists (select from unnest(string_to_array(${columns}, chr(10))) as path where ${test})`;
  const ending = `.${term.parts.join(".")}\n`;
  return isQualified(term)
    ? [some(contains(sql`'.' || ${table} || path || chr(10)`, ending)), some(holdsTerm(term, table, sql`path`))]
    : [
        sql`${mayHold} and ${contains(sql`'.' || replace(${columns}, chr(10), chr(10) || '.') || chr(10)`, ending)}`,
        mayHold,
      ];
}

function inObject(term: Term): SQL {
  const tests = [...nameTests(term), ...columnTests(term), contains(labels, term.text), contains(comments, term.text)];
  const cases = tests.map((test, rank) => sql`when ${test} then ${sql.raw(String(rank))}`);
  return sql`case ${sql.join(cases, sql` `)} end`;
}

/** So `sales orders` ranks `sales.orders` just below a table of that very name. */
function inDatabase(term: Term): SQL {
  if (isQualified(term)) return sql`null`;
  return sql`case when ${place} = ${`${term.text}.`}::text then 1 when ${contains(sql`left(${place}, -1)`, term.text)} then 5 end`;
}

/** Every term must match, and one at least in the object itself, or a database's name would find all its members. */
export function rankOf(terms: readonly Term[]): SQL {
  const [only, another] = terms;
  if (only && !another) return inObject(only);
  const own = terms.map((_, at) => sql.raw(`own[${at + 1}]`));
  const each = terms.map((term, at) => sql`least(${own[at]}, ${inDatabase(term)})`);
  return sql`(
    select case
      when ${name} = ${terms.map(({ text }) => text).join(" ")}::text then -1
      when coalesce(${sql.join(own, sql`, `)}) is not null then ${sql.join(each, sql` + `)} end
    from (select array[${sql.join(terms.map(inObject), sql`, `)}] as own offset 0) as terms)`;
}
