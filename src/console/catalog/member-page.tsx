import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { links, useName } from "../data/links.ts";
import { Action } from "../ui/action.tsx";
import type { Crumb } from "../ui/page.tsx";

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

export function DropMember({ noun, run }: { noun: string; run(): Promise<unknown> }): ReactNode {
  const { catalog, database, name } = useMember();
  return (
    <Action
      label="Drop"
      icon={Trash2}
      destructive
      title={`Drop the ${noun} ${name}?`}
      confirm={name}
      done={`Moved ${name} to the trash`}
      about="Jobs that use it will fail. It goes to the catalog's trash, and can be restored until it is purged."
      run={run}
      next={() => links.database(catalog, database)}
    />
  );
}
