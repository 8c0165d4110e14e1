import { CircleUser, Shield } from "lucide-react";
import type { ReactNode } from "react";
import { byReader, signsInWithJwts, UNBOUND_LEFT_OUT } from "../../client/reach-text.ts";
import type { NarrowedReader } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Badge, Muted, NameLink } from "../ui/values.tsx";
import { ResourceLink } from "./reach.tsx";
import { RuleList } from "./reach-rules.tsx";

function Reader({ reader }: NarrowedReader): ReactNode {
  const name = reader.slice(reader.indexOf(":") + 1);
  const isRole = reader.startsWith("role:");
  return (
    <NameLink icon={isRole ? Shield : CircleUser} to={isRole ? links.role(name) : links.user(name)}>
      {reader}
    </NameLink>
  );
}

function Credentials({ reader, trustedCredentials, untrustedCredentials }: NarrowedReader): ReactNode {
  if (signsInWithJwts(reader)) return <Muted>By OIDC client</Muted>;
  return (
    <span className="row">
      <Badge tone={trustedCredentials > 0 ? "good" : undefined}>{trustedCredentials} trusted</Badge>
      <Badge tone={untrustedCredentials > 0 ? "warning" : undefined}>{untrustedCredentials} untrusted</Badge>
    </span>
  );
}

export function NarrowedReaders(): ReactNode {
  const pages = usePages(
    ["narrowed readers"],
    (query) => api.call("listNarrowedReaders", { query }),
    (reply) => reply.readers,
  );
  return (
    <Section
      title="Narrowed readers"
      about={`They get a table's files only with a trusted credential, and read a protected copy where they have one. A role stands for those who get it from a group. ${UNBOUND_LEFT_OUT}`}
    >
      <PagedTable
        label="Narrowed readers"
        pages={pages}
        order={byReader}
        keyOf={({ catalog, database, table, reader }) => JSON.stringify([catalog, database, table, reader])}
        empty={<p className="blank">Nobody needs a trusted credential.</p>}
        columns={[
          { head: "Reader", kind: "tight", cell: (row) => <Reader {...row} /> },
          { head: "Catalog", kind: "tight", cell: ({ catalog }) => catalog },
          {
            head: "Resource",
            cell: ({ catalog, database, table }) => (
              <ResourceLink place={{ catalog, resource: { type: "TABLE", database, table } }} />
            ),
          },
          { head: "Rules", cell: ({ rules }) => <RuleList rules={rules} /> },
          { head: "Copy", kind: "tight", cell: ({ readsCopy }) => (readsCopy ? "Yes" : <Muted>No</Muted>) },
          { head: "Credentials", kind: "tight", cell: (row) => <Credentials {...row} /> },
        ]}
      />
    </Section>
  );
}
