import { Layers, Library, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { api } from "../data/api.ts";
import { links } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Muted, NameLink } from "../ui/values.tsx";
import { openCatalog, useCatalogs } from "./known-catalogs.ts";
import { StorageFields } from "./storage/fields.tsx";
import { storageOf } from "./storage/form-values.ts";

function NewCatalog(): ReactNode {
  return (
    <Action
      label="New catalog"
      verb="Create"
      icon={Plus}
      look="primary"
      wide
      title="Create a catalog"
      done="Catalog created"
      run={(form) =>
        api.call("createCatalog", {
          body: {
            name: form.text("name"),
            description: form.optional("description"),
            warehouse: form.optional("warehouse"),
            storage: storageOf(form),
          },
        })
      }
      next={(form) => links.catalog(form.text("name"))}
    >
      <TextField
        label="Name"
        name="name"
        required
        hint="Letters, digits, _ and -. Clients give it as their warehouse option."
      />
      <TextField label="Description" name="description" />
      <TextField
        label="Warehouse"
        name="warehouse"
        placeholder="Chosen by the server"
        hint="A path on the server, s3://bucket/path, oss://bucket/path or hdfs://cluster/path."
      />
      <StorageFields unset="The server's own" />
    </Action>
  );
}

function OpenCatalog(): ReactNode {
  const { name } = useCaller();
  return (
    <Action
      label="Open by name"
      verb="Open"
      title="Open a catalog"
      about="A catalog is not listed if your grants are only on things inside it."
      run={(form) => openCatalog(name, form.text("name"))}
      next={(form) => links.catalog(form.text("name"))}
    >
      <TextField label="Name" name="name" required />
    </Action>
  );
}

export function CatalogsPage(): ReactNode {
  return (
    <Page
      title="Catalogs"
      icon={Layers}
      about="Each has its own warehouse, storage and grants."
      actions={useCaller().admin ? <NewCatalog /> : <OpenCatalog />}
    >
      <Loaded query={useCatalogs()}>
        {(catalogs) => (
          <DataTable
            label="Catalogs"
            rows={catalogs}
            keyOf={({ name }) => name}
            empty={<Empty icon={Library} title="No catalogs to show" />}
            columns={[
              {
                head: "Name",
                cell: ({ name }) => (
                  <NameLink icon={Library} to={links.catalog(name)}>
                    {name}
                  </NameLink>
                ),
              },
              { head: "Description", cell: ({ description }) => description },
              { head: "Warehouse", cell: ({ warehouse }) => <code className="muted">{warehouse}</code> },
              { head: "Owner", kind: "tight", cell: ({ owner }) => <Muted>{owner && visible(owner)}</Muted> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
