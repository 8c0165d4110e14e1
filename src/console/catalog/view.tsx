import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import type { View } from "../../generated/types.ts";
import { Grants } from "../access/grants.tsx";
import { api, useCall } from "../data/api.ts";
import { links } from "../data/links.ts";
import { useRightsOn } from "../data/rights.ts";
import { Code } from "../ui/code.tsx";
import { Columns } from "../ui/columns.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Badge, Facts, OptionList, provenance } from "../ui/values.tsx";
import { Labels } from "./labels.tsx";
import { DropMember, useMember } from "./member-page.tsx";

function Definition({ view }: { view: View }): ReactNode {
  const { catalog, database, name } = useMember();
  return (
    <div className="columns">
      <div>
        <Section title="Query">
          <Code variants={{ SQL: view.schema.query, ...view.schema.dialects }} />
        </Section>
        <Section title="Columns">
          <Columns fields={view.schema.fields} />
        </Section>
      </div>
      <div>
        <Section title="Details">
          <Facts of={provenance(view)} />
        </Section>
        <Labels catalog={catalog} type="VIEW" names={[database, name]} />
        <Section title="Options">
          <OptionList options={view.schema.options} />
        </Section>
      </div>
    </div>
  );
}

function ViewTabs({ kind, children }: { kind: "views" | "semantic-views"; children: ReactNode }): ReactNode {
  const { catalog, database, name } = useMember();
  return (
    <Tabs
      base={links.member(catalog, database, kind, name)}
      tabs={[
        { label: "Definition", path: "", render: () => children },
        {
          label: "Access",
          path: "access",
          render: () => <Grants catalog={catalog} resource={{ type: "VIEW", database, view: name }} />,
        },
      ]}
    />
  );
}

export function ViewPage(): ReactNode {
  const { catalog, database, name, crumbs } = useMember();
  const path = { prefix: catalog, database, view: name };
  const query = useCall("getView", { path });
  const rights = useRightsOn(catalog, { type: "VIEW", database, view: name });
  return (
    <Page
      title={name}
      icon={Eye}
      crumbs={crumbs}
      rights={rights}
      badges={<Badge>view</Badge>}
      about={query.data?.schema.comment}
      actions={
        query.isSuccess && (
          <DropMember
            noun="view"
            get={() => api.call("getView", { path })}
            run={() => api.call("dropView", { path })}
          />
        )
      }
    >
      <Loaded query={query}>
        {(view) => (
          <ViewTabs kind="views">
            <Definition view={view} />
          </ViewTabs>
        )}
      </Loaded>
    </Page>
  );
}

export function SemanticViewPage(): ReactNode {
  const { catalog, database, name, crumbs } = useMember();
  const path = { prefix: catalog, database, semanticView: name };
  const query = useCall("getSemanticView", { path });
  const rights = useRightsOn(catalog, { type: "VIEW", database, view: name });
  return (
    <Page
      title={name}
      icon={Eye}
      crumbs={crumbs}
      rights={rights}
      badges={<Badge>semantic view</Badge>}
      actions={
        query.isSuccess && <DropMember noun="semantic view" run={() => api.call("dropSemanticView", { path })} />
      }
    >
      <Loaded query={query}>
        {({ definition }) => (
          <ViewTabs kind="semantic-views">
            <div className="columns">
              <Section title="Model">
                <Code variants={{ [definition.format]: definition.content }} />
              </Section>
              <Labels catalog={catalog} type="VIEW" names={[database, name]} />
            </div>
          </ViewTabs>
        )}
      </Loaded>
    </Page>
  );
}
