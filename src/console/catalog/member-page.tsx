import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import type { Access } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { meets, type Resource, useRights, useRightsOn } from "../data/rights.ts";
import type { Crumb } from "../ui/page.tsx";
import { Drop } from "./drop.tsx";

/** The table, view or function that the address names. */
export interface Member {
  readonly catalog: string;
  readonly database: string;
  readonly name: string;
  readonly crumbs: readonly Crumb[];
}

export function useMember(): Member {
  const catalog = useName("catalog");
  const database = useName("database");
  const crumbs: Crumb[] = [
    [catalog, links.catalog(catalog)],
    [database, links.database(catalog, database)],
  ];
  return { catalog, database, name: useName("name"), crumbs };
}

const CREATE = {
  table: "CREATETABLE",
  view: "CREATEVIEW",
  "semantic view": "CREATEVIEW",
  function: "CREATEFUNCTION",
} satisfies Record<string, Access>;

interface DropMemberProps {
  noun: keyof typeof CREATE;
  /** A semantic view has no id to tell it from another of its name. */
  get?(): Promise<{ id?: string; isExternal?: boolean }>;
  run(): Promise<unknown>;
}

function resourceOf(noun: keyof typeof CREATE, database: string, name: string): Resource {
  if (noun === "table") return { type: "TABLE", database, table: name };
  return noun === "function" ? { type: "FUNCTION", database, function: name } : { type: "VIEW", database, view: name };
}

export function DropMember({ noun, get, run }: DropMemberProps): ReactNode {
  const { catalog, database, name } = useMember();
  const query = resourceOf(noun, database, name);
  const mayDrop = meets(useRights(), ["DROP"]);
  const { data: held } = useRightsOn(catalog, mayDrop ? { type: "DATABASE", database } : null);
  return (
    <Drop
      kind={noun}
      name={name}
      label="Drop"
      about="Jobs that use it will fail."
      look={() => Promise.all([get?.() ?? {}, api.call("getRights", { path: { catalog }, query })])}
      restore={{ needs: CREATE[noun], on: `the database ${visible(database)}`, held }}
      run={run}
      next={links.database(catalog, database)}
    />
  );
}
