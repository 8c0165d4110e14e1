import { SquareFunction } from "lucide-react";
import type { ReactNode } from "react";
import type { CatalogFunction, FunctionDefinition } from "../../generated/types.ts";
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

function source(definition: FunctionDefinition): string {
  if (definition.type !== "file") return definition.definition;
  const { language, className, functionName, fileResources } = definition;
  const files = (fileResources ?? []).map(({ resourceType, uri }) => `${resourceType} ${uri}`);
  return [[language, className, functionName].filter(Boolean).join(" "), ...files].join("\n");
}

function Definition({ of }: { of: CatalogFunction }): ReactNode {
  const { catalog, database, name } = useMember();
  const sources = Object.entries(of.definitions).map(([engine, definition]) => [
    `${engine} (${definition.type})`,
    source(definition),
  ]);
  return (
    <div className="columns">
      <div>
        <Section title="Definitions">
          {sources.length > 0 ? (
            <Code variants={Object.fromEntries(sources)} />
          ) : (
            <p className="blank">No engine has one.</p>
          )}
        </Section>
        <Section title="Parameters">
          <Columns fields={of.inputParams ?? []} />
        </Section>
        <Section title="Returns">
          <Columns fields={of.returnParams ?? []} />
        </Section>
      </div>
      <div>
        <Section title="Details">
          <Facts of={[["Deterministic", of.deterministic ? "Yes" : "No"], ...provenance(of)]} />
        </Section>
        <Labels catalog={catalog} type="FUNCTION" names={[database, name]} />
        <Section title="Options">
          <OptionList options={of.options} />
        </Section>
      </div>
    </div>
  );
}

export function FunctionPage(): ReactNode {
  const { catalog, database, name, crumbs } = useMember();
  const path = { prefix: catalog, database, function: name };
  const query = useCall("getFunction", { path });
  const rights = useRightsOn(catalog, { type: "FUNCTION", database, function: name });
  return (
    <Page
      title={name}
      icon={SquareFunction}
      crumbs={crumbs}
      rights={rights}
      badges={<Badge>function</Badge>}
      about={query.data?.comment}
      actions={
        query.isSuccess && (
          <DropMember
            noun="function"
            get={async () => ({ id: (await api.call("getFunction", { path })).uuid })}
            run={() => api.call("dropFunction", { path })}
          />
        )
      }
    >
      <Loaded query={query}>
        {(found) => (
          <Tabs
            base={links.member(catalog, database, "functions", name)}
            tabs={[
              { label: "Definition", path: "", render: () => <Definition of={found} /> },
              {
                label: "Access",
                path: "access",
                render: () => <Grants catalog={catalog} resource={{ type: "FUNCTION", database, function: name }} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
