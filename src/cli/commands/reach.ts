import type { Command } from "commander";
import { paginate } from "../../client/paging.ts";
import {
  columnsText,
  GROUPS_UNSEEN,
  heldText,
  NOT_BINDING,
  ON_COPY,
  RULE_KINDS,
  ruleTerms,
} from "../../client/reach-text.ts";
import { resourceText } from "../../expression/resource-text.ts";
import type { ListReachResponse, ReachEntry, ReachKind } from "../../generated/types.ts";
import { option, remote, type Session } from "../remote/command.ts";
import { aligned, type Columns, collect, tabulate } from "../remote/output.ts";

const OPERATIONS = { user: "listUserReach", role: "listRoleReach" } as const;
const NOTED = 20;

const PLACE: Columns<ReachEntry> = {
  CATALOG: ({ catalog }) => catalog,
  RESOURCE: ({ resource, inTrash }) => resourceText(resource) + (inTrash ? " (in the trash)" : ""),
  THROUGH: ({ principal }) => principal,
};

const SECTIONS: readonly { kind: ReachKind; title: string; columns: Columns<ReachEntry> }[] = [
  {
    kind: "grant",
    title: "Grants",
    columns: {
      ...PLACE,
      ACCESS: ({ access, columns }) => (columns ? `${access} (${columnsText(columns)})` : access),
      EXPIRES: ({ expireTime, expired }) => (expired ? `${expireTime} (expired)` : expireTime),
    },
  },
  {
    kind: "rule",
    title: "Narrowed by",
    columns: {
      ...PLACE,
      KIND: ({ rule }) => rule && RULE_KINDS[rule.type],
      RULE: ({ rule, mayLift, readsCopy }) =>
        rule && ruleTerms(rule) + (mayLift ? ` (${NOT_BINDING})` : readsCopy ? ` (${ON_COPY})` : ""),
    },
  },
  { kind: "owned", title: "Owns", columns: PLACE },
];

type Reach = Omit<ListReachResponse, "nextPageToken"> & { readonly disabled: boolean | undefined };

function reachText(reach: Reach, only: ReachKind | undefined): string {
  const summary = [["Holds", reach.held.map(heldText).join(", ")]];
  if (reach.groupsUnseen) summary.push(["Groups", GROUPS_UNSEEN]);
  if (reach.disabled) summary.push(["Disabled", "every request is refused, whatever is listed below"]);
  if (reach.admin) summary.push(["Administrator", "may do everything, whatever is listed below"]);
  else if (reach.privileges.length > 0) summary.push(["Privileges", reach.privileges.join(", ")]);
  const sections = SECTIONS.filter(({ kind }) => kind === (only ?? kind)).map(({ kind, title, columns }) => {
    const entries = reach.entries.filter((entry) => entry.kind === kind);
    return entries.length > 0 ? `${title}:\n${tabulate(entries, columns)}` : `${title}: none`;
  });
  return [aligned(summary), ...sections].join("\n\n");
}

/** The first of what a user or role has in its own name, on standard error. Tells whether there is any. */
export async function noteDirect(
  { call, out }: Session<object>,
  of: "user" | "role",
  name: string,
  kind: ReachKind,
  heading: string,
): Promise<boolean> {
  const query = { kind, directOnly: true, maxResults: NOTED };
  const { entries, nextPageToken } = await call(OPERATIONS[of], { path: { name }, query });
  if (entries.length > 0) out.note(heading);
  for (const { resource, catalog, inTrash, rule } of entries) {
    const place = `${resourceText(resource)} in ${inTrash ? "the trash of " : ""}catalog ${catalog}`;
    out.note(rule ? `  ${place}: ${RULE_KINDS[rule.type]} ${ruleTerms(rule)}` : `  ${place}`);
  }
  if (nextPageToken) out.note(`  and more. See: lakeward ${of}s access ${name} --kind ${kind} --direct`);
  return entries.length > 0;
}

/** Says what it leaves out, so that a mistyped catalog does not pass for an empty one. */
export function inNamedCatalog<Row extends { catalog: string }>(
  { namedCatalog, out }: Session<object>,
  rows: Row[],
): Row[] {
  const kept = rows.filter(({ catalog }) => catalog === (namedCatalog ?? catalog));
  if (kept.length < rows.length)
    out.note(`Rows left out, of catalogs other than ${namedCatalog}: ${rows.length - kept.length}.`);
  return kept;
}

export function reachCommand(of: "user" | "role"): Command {
  return remote<{ kind?: ReachKind; direct?: boolean }>({
    usage: `access <${of}>`,
    description: `show what a ${of} can reach, is narrowed by and owns, in every catalog`,
    examples: [of === "user" ? "users access etl" : "roles access analysts --kind grant"],
    options: [
      option("--kind <kind>", "only entries of this kind").choices(SECTIONS.map(({ kind }) => kind)),
      option("--direct", "leave out what comes through other principals"),
    ],
    async run(session, name) {
      const { call, out } = session;
      const { kind, direct: directOnly } = session.flags;
      const page = (pageToken?: string): Promise<ListReachResponse> =>
        call(OPERATIONS[of], { path: { name }, query: { kind, directOnly, pageToken } });
      const first = await page();
      const all = await collect(paginate("entries", async (pageToken) => (pageToken ? page(pageToken) : first)));
      const entries = inNamedCatalog(session, all);
      const disabled = of === "user" ? (await call("getUser", { path: { name } })).disabled : undefined;
      const { held, admin, privileges, groupsUnseen } = first;
      const reach = { held, admin, privileges, groupsUnseen, disabled, entries };
      out.show(reach, () => reachText(reach, kind));
    },
  });
}
