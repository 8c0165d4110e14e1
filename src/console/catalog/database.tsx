import { Database as DatabaseIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Database } from "../../generated/types.ts";
import { Grants } from "../access/grants.tsx";
import { api, useCall } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { useRightsOn } from "../data/rights.ts";
import { Events } from "../events/events.tsx";
import { HealthList } from "../health/list.tsx";
import { Maintenance } from "../maintenance/maintenance.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { Facts, OptionList, provenance } from "../ui/values.tsx";
import { Drop } from "./drop.tsx";
import { useCatalogRights } from "./known-catalogs.ts";
import { Labels } from "./labels.tsx";
import { FunctionList, SemanticViewList, ViewList } from "./members.tsx";
import { TableList } from "./table-list.tsx";

function Details({ catalog, database }: { catalog: string; database: Database }): ReactNode {
  return (
    <div className="columns">
      <Section title="Details">
        <Facts of={[["Location", <code key="location">{database.location}</code>], ...provenance(database)]} />
      </Section>
      <div>
        <Labels catalog={catalog} type="DATABASE" names={[database.name]} />
        <Section title="Options">
          <OptionList options={database.options} />
        </Section>
      </div>
    </div>
  );
}

function DropDatabase({ catalog, database }: { catalog: string; database: string }): ReactNode {
  const path = { prefix: catalog, database };
  const rights = { path: { catalog }, query: { type: "DATABASE", database } } as const;
  return (
    <Drop
      kind="database"
      name={database}
      label="Drop database"
      about="Every table, view and function in it goes too, which takes DROP on each."
      look={() => Promise.all([api.call("getDatabase", { path }), api.call("getRights", rights)])}
      restore={{ needs: "CREATEDATABASE", on: `the catalog ${catalog}`, held: useCatalogRights(catalog).data }}
      run={() => api.call("dropDatabase", { path })}
      next={links.catalog(catalog)}
    />
  );
}

export function DatabasePage(): ReactNode {
  const catalog = useName("catalog");
  const database = useName("database");
  const path = { prefix: catalog, database };
  const query = useCall("getDatabase", { path });
  const rights = useRightsOn(catalog, { type: "DATABASE", database });
  return (
    <Page
      title={database}
      icon={DatabaseIcon}
      crumbs={[[catalog, links.catalog(catalog)]]}
      about={query.data?.options.comment}
      rights={rights}
      actions={query.isSuccess && <DropDatabase catalog={catalog} database={database} />}
    >
      <Loaded query={query}>
        {(found) => (
          <Tabs
            base={links.database(catalog, database)}
            tabs={[
              { label: "Tables", path: "", render: () => <TableList catalog={catalog} database={database} /> },
              { label: "Views", path: "views", render: () => <ViewList path={path} /> },
              { label: "Semantic views", path: "semantic-views", render: () => <SemanticViewList path={path} /> },
              { label: "Functions", path: "functions", render: () => <FunctionList path={path} /> },
              { label: "Health", path: "health", render: () => <HealthList catalog={catalog} database={database} /> },
              {
                label: "Maintenance",
                path: "maintenance",
                render: () => <Maintenance catalog={catalog} database={database} />,
              },
              { label: "Events", path: "events", render: () => <Events catalog={catalog} database={database} /> },
              {
                label: "Access",
                path: "access",
                render: () => (
                  <>
                    <Grants catalog={catalog} resource={{ type: "DATABASE", database }} />
                    <Grants catalog={catalog} resource={{ type: "DATABASE_ALL", database }} />
                  </>
                ),
              },
              { label: "Details", path: "details", render: () => <Details catalog={catalog} database={found} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
