import type { ReactNode } from "react";
import { stringifyExact } from "../../client/encoding.ts";
import { visible } from "../../expression/visible.ts";
import { PLACE, RULE, useReach } from "../access/reach.tsx";
import { api } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Notice } from "../ui/states.tsx";

const subjectOf = (rules: unknown): string => stringifyExact(rules ?? []);

export function RemoveMember({ role, user }: { role: string; user: string }): ReactNode {
  const rules = useReach({ of: "role", name: role }, "rule", true);
  const lifts = Boolean(rules.data?.length);
  return (
    <Action
      label="Remove"
      look="quiet"
      destructive
      wide={lifts}
      title={`Remove ${visible(user)} from ${visible(role)}?`}
      done="Removed from the role"
      about="They lose the role's grants."
      onOpen={rules.refetch}
      subject={rules.isFetching ? undefined : subjectOf(rules.data)}
      recheck={async () => subjectOf((await rules.refetch({ throwOnError: true })).data)}
      change="The role's rules have changed."
      blocked={rules.isFetching || !rules.isSuccess}
      run={() => api.call("removeRoleMember", { path: { name: role, user } })}
    >
      {lifts && <Notice tone="danger">Where they keep access, they will see what these rules hide.</Notice>}
      <PagedTable label="Rules that stop applying" pages={rules} keyOf={({ key }) => key} columns={[...PLACE, RULE]} />
    </Action>
  );
}
