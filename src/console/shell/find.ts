import { Database, Eye, Library, type LucideIcon, SquareFunction, Table2 } from "lucide-react";
import { startingWith } from "../../client/names.ts";
import type { Identifier } from "../../generated/types.ts";
import { api, nullIfMissing } from "../data/api.ts";
import { links, type MemberKind } from "../data/links.ts";

export interface Match {
  readonly name: string;
  readonly place: string;
  readonly icon: LucideIcon;
  readonly to: string;
}

const maxResults = 8;
const CATALOGS_SEARCHED = 10;
const ICONS = { tables: Table2, views: Eye, "semantic-views": Eye, functions: SquareFunction };

async function findMembers(catalog: string, database: string, name: string): Promise<Match[]> {
  const path = { prefix: catalog };
  const query = { maxResults, databaseNamePattern: startingWith(database) };
  const pattern = startingWith(name);
  const [{ tables }, { views }, { functions }] = await Promise.all([
    api.call("listTablesGlobally", { path, query: { ...query, tableNamePattern: pattern } }),
    api.call("listViewsGlobally", { path, query: { ...query, viewNamePattern: pattern } }),
    api.call("listFunctionsGlobally", { path, query: { ...query, functionNamePattern: pattern } }),
  ]);
  const matches = (kind: MemberKind, found: Identifier[]): Match[] =>
    found.map(({ database, object }) => ({
      name: object,
      place: `${catalog} / ${database}`,
      icon: ICONS[kind],
      to: links.member(catalog, database, kind, object),
    }));
  return [...matches("tables", tables), ...matches("views", views), ...matches("functions", functions)];
}

async function findIn(catalog: string, text: string): Promise<Match[]> {
  const dot = text.indexOf(".");
  const [{ databases }, ...members] = await Promise.all([
    api.call("listDatabases", {
      path: { prefix: catalog },
      query: { maxResults, databaseNamePattern: startingWith(text) },
    }),
    findMembers(catalog, "", text),
    // A dot may be part of a name, or stand after a database's.
    dot > 0 ? findMembers(catalog, text.slice(0, dot), text.slice(dot + 1)) : [],
  ]);
  return [
    ...databases.map((name) => ({ name, place: catalog, icon: Database, to: links.database(catalog, name) })),
    ...members.flat(),
  ];
}

/** The server does the matching, and sends a few of each kind however many tables there are. */
export async function find(catalogs: readonly string[], text: string): Promise<Match[]> {
  const named = catalogs
    .filter((name) => name.startsWith(text))
    .map((name) => ({ name, place: "Catalog", icon: Library, to: links.catalog(name) }));
  const inside = await Promise.all(
    catalogs.slice(0, text ? CATALOGS_SEARCHED : 0).map((catalog) => findIn(catalog, text).catch(nullIfMissing)),
  );
  const all = [...named, ...inside.flatMap((matches) => matches ?? [])];
  return [...new Map(all.map((match) => [match.to, match])).values()];
}
