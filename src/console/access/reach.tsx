import type { ReactNode } from "react";
import { Link } from "react-router";
import { columnsText, heldText, NOT_BINDING, ON_COPY } from "../../client/reach-text.ts";
import { timestamp } from "../../expression/quantities.ts";
import { resourceText } from "../../expression/resource-text.ts";
import { visible } from "../../expression/visible.ts";
import type { ListReachResponse, ReachEntry, ReachKind } from "../../generated/types.ts";
import { api, type Pages, useCall, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { PagedTable, type TableColumn } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { Badge, Muted } from "../ui/values.tsx";
import { RuleTerms } from "./reach-rules.tsx";

export interface Subject {
  readonly of: "user" | "role";
  readonly name: string;
}

const OPERATIONS = { user: "listUserReach", role: "listRoleReach" } as const;

/** Namesakes in the trash are alike in every field, so each entry gets a key from its position. */
export function useReach(
  { of, name }: Subject,
  kind: ReachKind,
  directOnly = false,
): Pages<ReachEntry & { key: string }> {
  return usePages(
    ["reach", of, name, kind, directOnly],
    (query) => api.call(OPERATIONS[of], { path: { name }, query: { ...query, kind, directOnly } }),
    ({ entries, nextPageToken }) => entries.map((entry, at) => ({ ...entry, key: `${nextPageToken} ${at}` })),
  );
}

type Place = Pick<ReachEntry, "catalog" | "resource"> & { readonly inTrash?: boolean };

/** Views link to their database, since an entry does not say which kind of view it is. */
function linkTo({ catalog, resource: { database, table, function: name } }: Place): string {
  if (database === undefined) return links.catalog(catalog);
  if (table !== undefined) return links.member(catalog, database, "tables", table);
  return name === undefined ? links.database(catalog, database) : links.member(catalog, database, "functions", name);
}

export function ResourceLink({ place }: { place: Place }): ReactNode {
  const text = resourceText(place.resource);
  if (!place.inTrash) return <Link to={linkTo(place)}>{visible(text)}</Link>;
  return (
    <>
      {visible(text)} <Badge>in the trash</Badge>
    </>
  );
}

export const PLACE: TableColumn<ReachEntry>[] = [
  { head: "Catalog", kind: "tight", cell: ({ catalog }) => catalog },
  { head: "Resource", cell: (entry) => <ResourceLink place={entry} /> },
];

export const RULE: TableColumn<ReachEntry> = {
  head: "Rule",
  cell: ({ rule, mayLift, readsCopy }) => (
    <>
      {rule && <RuleTerms rule={rule} />} {mayLift && <Badge tone="warning">{NOT_BINDING}</Badge>}
      {readsCopy && <Badge tone="accent">{ON_COPY}</Badge>}
    </>
  ),
};

function Expiry({ entry: { expireTime, expired } }: { entry: ReachEntry }): ReactNode {
  if (expireTime === undefined) return <Muted>Never</Muted>;
  return (
    <>
      {timestamp(Date.parse(expireTime))} {expired && <Badge tone="warning">expired</Badge>}
    </>
  );
}

const SECTIONS: readonly { kind: ReachKind; title: string; none: string; columns: TableColumn<ReachEntry>[] }[] = [
  {
    kind: "grant",
    title: "Can reach",
    none: "Nothing is granted.",
    columns: [
      { head: "Access", cell: ({ access, columns }) => (columns ? `${access} (${columnsText(columns)})` : access) },
      { head: "Expires", kind: "tight", cell: (entry) => <Expiry entry={entry} /> },
    ],
  },
  {
    kind: "rule",
    title: "Narrowed by",
    none: "No filter, mask or column grant applies.",
    columns: [RULE],
  },
  { kind: "owned", title: "Owns", none: "Nothing is owned.", columns: [] },
];

function ReachSection({
  subject,
  held,
  section: { kind, title, none, columns },
}: {
  subject: Subject;
  held: ListReachResponse["held"];
  section: (typeof SECTIONS)[number];
}): ReactNode {
  const through = new Map(held.map((one) => [one.principal, heldText(one)]));
  return (
    <Section title={title}>
      <PagedTable
        label={title}
        pages={useReach(subject, kind)}
        keyOf={({ key }) => key}
        empty={<p className="blank">{none}</p>}
        columns={[
          ...PLACE,
          ...columns,
          { head: "Through", cell: ({ principal }) => through.get(principal) ?? principal },
        ]}
      />
    </Section>
  );
}

/** How the principals are held, without the entries. */
export function useHeld({ of, name }: Subject, enabled = true): ListReachResponse | undefined {
  return useCall(OPERATIONS[of], { path: { name }, query: { kind: "rule", maxResults: 1 } }, enabled).data;
}

export function Reach(subject: Subject): ReactNode {
  const summary = useHeld(subject);
  return (
    <>
      {summary?.admin && <Notice>The role admin reaches everything, whatever is listed here.</Notice>}
      {SECTIONS.map((section) => (
        <ReachSection key={section.kind} subject={subject} held={summary?.held ?? []} section={section} />
      ))}
    </>
  );
}
