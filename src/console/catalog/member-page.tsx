import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Access } from "../../generated/types.ts";
import { links, useName } from "../data/links.ts";
import { useRightsOn } from "../data/rights.ts";
import { Action } from "../ui/action.tsx";
import type { Crumb } from "../ui/page.tsx";
import { restorePromise } from "./trash.tsx";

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

function Consequence({ create }: { create: Access }): ReactNode {
  const { catalog, database } = useMember();
  const { data } = useRightsOn(catalog, { type: "DATABASE", database });
  return `Jobs that use it will fail. ${data ? restorePromise(data, create, `the database ${database}`) : ""}`;
}

export function DropMember({ noun, run }: { noun: keyof typeof CREATE; run(): Promise<unknown> }): ReactNode {
  const { catalog, database, name } = useMember();
  return (
    <Action
      label="Drop"
      needs={["DROP"]}
      icon={Trash2}
      destructive
      title={`Drop the ${noun} ${name}?`}
      confirm={name}
      done={`Moved ${name} to the trash`}
      about={<Consequence create={CREATE[noun]} />}
      run={run}
      next={() => links.database(catalog, database)}
    />
  );
}
