import { GitBranch, Table2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { qualified } from "../../client/names.ts";
import { visible } from "../../expression/visible.ts";
import { links } from "../data/links.ts";
import { type BranchName, branchSearch, MAIN } from "../data/table.ts";

/** A table by its full name, with the branch unless that is main. */
export function BranchLink({ catalog, to }: { catalog: string; to: BranchName }): ReactNode {
  const { database, table, branch } = to;
  return (
    <Link className="name full" to={links.member(catalog, database, "tables", table) + branchSearch(branch)}>
      <Table2 size={15} />
      <span>
        {qualified(visible(database), visible(table))}
        {branch !== MAIN && (
          <span className="muted">
            {" "}
            <GitBranch size={13} role="img" aria-label="on branch" /> {visible(branch)}
          </span>
        )}
      </span>
    </Link>
  );
}
