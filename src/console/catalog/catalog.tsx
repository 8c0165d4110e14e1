import { Database, Library, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Grants } from "../access/grants.tsx";
import { api, useCall, usePages } from "../data/api.ts";
import { links, useName } from "../data/links.ts";
import { meets, useRights } from "../data/rights.ts";
import { Events } from "../events/events.tsx";
import { HealthList } from "../health/list.tsx";
import { Maintenance } from "../maintenance/maintenance.tsx";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { FilterBox, NoMatch, useFilter } from "../ui/filter.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { NameLink } from "../ui/values.tsx";
import { Connect } from "./connect.tsx";
import { Import } from "./import.tsx";
import { useCatalogRights, useIsListed } from "./known-catalogs.ts";
import { CatalogSettings } from "./settings.tsx";
import { Trash } from "./trash.tsx";

function Databases({ catalog }: { catalog: string }): ReactNode {
  const filter = useFilter();
  const mayCreate = meets(useRights(), ["CREATEDATABASE"]);
  const pages = usePages(
    ["databases", catalog, filter],
    (page) =>
      api.call("listDatabases", {
        path: { prefix: catalog },
        query: { ...page, q: filter || undefined },
      }),
    (reply) => reply.databases,
  );
  return (
    <>
      <FilterBox label="Filter databases" />
      <PagedTable
        label="Databases"
        pages={pages}
        keyOf={(name) => name}
        empty={
          filter ? (
            <NoMatch filter={filter} />
          ) : (
            <Empty icon={Database} title="No databases to show">
              {mayCreate ? "Create one, or ask" : "Ask"} for a grant on one that exists.
            </Empty>
          )
        }
        columns={[
          {
            head: "Name",
            cell: (name) => (
              <NameLink icon={Database} to={links.database(catalog, name)}>
                {name}
              </NameLink>
            ),
          },
        ]}
      />
    </>
  );
}

function CatalogActions({ catalog }: { catalog: string }): ReactNode {
  return (
    <>
      <Action
        label="Drop catalog"
        needs={["DROP"]}
        icon={Trash2}
        destructive
        title={`Drop the catalog ${catalog}?`}
        about="Only an empty catalog can be dropped. This cannot be undone."
        confirm={catalog}
        done="Catalog dropped"
        run={() => api.call("dropCatalog", { path: { catalog } })}
        next={() => "/"}
      />
      <Action
        label="New database"
        needs={["CREATEDATABASE"]}
        verb="Create"
        icon={Plus}
        look="primary"
        title={`Create a database in ${catalog}`}
        done="Database created"
        run={(form) =>
          api.call("createDatabase", {
            path: { prefix: catalog },
            body: {
              name: form.text("name"),
              options: form.optional("comment") ? { comment: form.text("comment") } : {},
            },
          })
        }
        next={(form) => links.database(catalog, form.text("name"))}
      >
        <TextField label="Name" name="name" required />
        <TextField label="Comment" name="comment" />
      </Action>
    </>
  );
}

export function CatalogPage(): ReactNode {
  const catalog = useName("catalog");
  const config = useCall("getConfig", { query: { warehouse: catalog } });
  const rights = useCatalogRights(catalog);
  const { admin } = useCaller();
  const isListed = useIsListed(catalog);
  return (
    <Page
      title={catalog}
      icon={Library}
      crumbs={[["Catalogs", "/"]]}
      rights={rights}
      actions={config.isSuccess && <CatalogActions catalog={catalog} />}
    >
      <Loaded query={config}>
        {() => (
          <Tabs
            base={links.catalog(catalog)}
            tabs={[
              { label: "Databases", path: "", render: () => <Databases catalog={catalog} /> },
              { label: "Health", path: "health", render: () => <HealthList catalog={catalog} /> },
              {
                label: "Maintenance",
                path: "maintenance",
                hidden: !isListed,
                render: () => <Maintenance catalog={catalog} />,
              },
              { label: "Events", path: "events", render: () => <Events catalog={catalog} /> },
              { label: "Trash", path: "trash", render: () => <Trash catalog={catalog} /> },
              {
                label: "Access",
                path: "access",
                render: () => (
                  <>
                    <Grants catalog={catalog} resource={{ type: "CATALOG" }} />
                    <Grants catalog={catalog} resource={{ type: "CATALOG_ALL" }} />
                  </>
                ),
              },
              {
                label: "Settings",
                path: "settings",
                hidden: !isListed,
                render: () => <CatalogSettings catalog={catalog} />,
              },
              { label: "Import", path: "import", hidden: !admin, render: () => <Import catalog={catalog} /> },
              { label: "Connect", path: "connect", render: () => <Connect catalog={catalog} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
