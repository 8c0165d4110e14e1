import { groupBy } from "../../expression/groups.ts";
import type { ListingRow } from "./rows.ts";

// The server sees a listing a part at a time, and never the tables that are not Paimon's. So what one row means for
// another is found here, and is the same in a dry run.

type Test = (row: ListingRow) => boolean;

export interface Clashes {
  readonly reasons: Map<ListingRow, string>;
  /** Tables whose directory has another name too. Whoever uses that one does not expect the files to go. */
  readonly shared: Set<ListingRow>;
}

const nameOf = ({ database, name }: ListingRow): string => `${database}.${name}`;

/** One text for the usual spellings of a directory. */
function directoryOf({ location }: ListingRow): string {
  return `${location}/`
    .replace(/^file:/i, "")
    .replace(/^s3[an]:/i, "s3:")
    .replaceAll(/\/+/g, "/");
}

export function findClashes(rows: readonly ListingRow[], isPaimon: Test, isChosen: Test): Clashes {
  const { reasons, shared }: Clashes = { reasons: new Map(), shared: new Set() };
  const byDirectory = groupBy(
    rows.filter(({ location }) => location),
    directoryOf,
  );
  const paimonAt = new Map<string, ListingRow>();
  for (const [directory, names] of byDirectory) {
    const tables = names.filter(isPaimon);
    const chosen = tables.filter(isChosen).sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
    const kept = chosen.find(({ type }) => type === "MANAGED_TABLE") ?? chosen[0] ?? tables[0];
    if (!kept) continue;
    paimonAt.set(directory, kept);
    if (names.some((row) => nameOf(row) !== nameOf(kept))) shared.add(kept);
    const reason = `Its directory is also listed as ${nameOf(kept)}, and can have only one name.`;
    for (const row of tables) if (row !== kept) reasons.set(row, reason);
  }

  for (const [directory, [inner]] of byDirectory) {
    for (const { index } of directory.slice(0, -1).matchAll(/\//g)) {
      const outer = paimonAt.get(directory.slice(0, index + 1));
      // A table's Iceberg metadata, which Paimon enters in the metastore as a table.
      if (!outer || !inner || directory.slice(index + 1) === "metadata/") continue;
      reasons.set(outer, `Its directory holds that of ${nameOf(inner)}, which a purge would delete. Move one of them.`);
      reasons.set(paimonAt.get(directory) ?? inner, `It lies within table ${nameOf(outer)}. Move one of them.`);
    }
  }

  const candidates = rows.filter((row) => isPaimon(row) && isChosen(row));
  for (const namesakes of groupBy(candidates, ({ database, name }) => `${database}\0${name}`).values()) {
    if (new Set(namesakes.map(directoryOf)).size === 1) continue;
    for (const row of namesakes)
      reasons.set(row, "The listing gives this name to several directories. Rename all but one.");
  }
  return { reasons, shared };
}
