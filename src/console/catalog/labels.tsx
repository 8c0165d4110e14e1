import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { qualified } from "../../client/names.ts";
import { visible } from "../../expression/visible.ts";
import { api, usePages } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";

interface LabelsProps {
  catalog: string;
  type: "DATABASE" | "TABLE" | "VIEW" | "FUNCTION";
  names: string[];
}

export function Labels({ catalog, type, names }: LabelsProps): ReactNode {
  const path = { prefix: catalog };
  const entity = { entityType: type, entityName: qualified(...names) };
  const pages = usePages(
    ["labels", catalog, entity],
    (page) => api.call("listLabels", { path, query: { ...entity, ...page } }),
    (reply) => reply.labels,
  );
  const add = (
    <Action
      label="Add label"
      needs={["ALTER"]}
      verb="Save"
      icon={Plus}
      look="quiet"
      title="Set a label"
      done="Label saved"
      run={(form) =>
        api.call("upsertLabel", { path, body: { ...entity, key: form.text("key"), value: form.text("value") } })
      }
    >
      <TextField label="Key" name="key" required />
      <TextField label="Value" name="value" />
    </Action>
  );
  return (
    <Section title="Labels" actions={add}>
      <PagedTable
        label="Labels"
        pages={pages}
        keyOf={({ key }) => key}
        empty={<p className="blank">None are set.</p>}
        columns={[
          { head: "Key", cell: ({ key }) => key },
          { head: "Value", cell: ({ value }) => value },
          {
            head: "Actions",
            kind: "actions",
            cell: ({ key }) => (
              <Action
                label="Remove"
                needs={["ALTER"]}
                look="quiet"
                destructive
                title={`Remove the label ${visible(key)}?`}
                done="Label removed"
                run={() => api.call("deleteLabel", { path, body: { ...entity, key } })}
              />
            ),
          },
        ]}
      />
    </Section>
  );
}
