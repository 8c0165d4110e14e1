import { type Exchange, errorOf, jsonOf, type Line, send, succeeded } from "./exchange.ts";
import { isObject } from "./pattern.ts";

const CONTENTS = [
  { list: "listTables", key: "tables", drop: "dropTable" },
  { list: "listViews", key: "views", drop: "dropView" },
  { list: "listFunctions", key: "functions", drop: "dropFunction" },
  { list: "listSemanticViews", key: "semanticViews", drop: "dropSemanticView" },
] as const;

interface DatabasePath {
  readonly prefix: string;
  readonly database: string;
}

function isGone(drop: Exchange): boolean {
  return succeeded(drop) || errorOf(drop)?.code === 404;
}

async function empty(line: Line, path: DatabasePath): Promise<void> {
  for (const { list, key, drop } of CONTENTS) {
    const page = jsonOf((await send(line, list, { path })).reply?.body ?? "");
    const names = isObject(page) && Array.isArray(page[key]) ? page[key] : [];
    // A name with a dot could lead out of the database, and no check makes one.
    for (const name of names.filter((name) => typeof name === "string" && /^[^./]+$/.test(name))) {
      const object = { table: name, view: name, function: name, semanticView: name };
      if (!(await send(line, drop, { path: { ...path, ...object } })).reply) return;
    }
  }
}

/** Drops one of the kit's databases, even on a server whose drop does not cascade. Tells whether it is gone. */
export async function removeDatabase(line: Line, path: DatabasePath): Promise<boolean> {
  const first = await send(line, "dropDatabase", { path });
  if (isGone(first)) return true;
  if (first.reply) await empty(line, path);
  return isGone(await send(line, "dropDatabase", { path }));
}
