import { Plus, Webhook as WebhookIcon } from "lucide-react";
import type { ReactNode } from "react";
import { filterText } from "../../client/webhook-text.ts";
import { count } from "../../expression/quantities.ts";
import type { SaveWebhookResponse } from "../../generated/types.ts";
import { api, nullIfMissing, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { type FormValues, TextField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { ShownOnce } from "../ui/shown-once.tsx";
import { Empty } from "../ui/states.tsx";
import { NameLink, Prose } from "../ui/values.tsx";
import { saveWebhook, WebhookFields } from "./form.tsx";
import { REFRESH_MS, WebhookState } from "./state.tsx";

async function add(form: FormValues): Promise<SaveWebhookResponse> {
  const name = form.text("name");
  // Saving under a name in use would replace that webhook.
  if (await api.call("getWebhook", { path: { name } }).catch(nullIfMissing))
    throw new Error(`The webhook ${name} exists already.`);
  return saveWebhook(name, form);
}

function AddWebhook(): ReactNode {
  return (
    <Action
      label="Add webhook"
      icon={Plus}
      look="primary"
      wide
      title="Add a webhook"
      about="It gets the events from now on, with all their details, whatever rules the tables have."
      run={add}
      reveal={({ secret }) =>
        secret ? <ShownOnce label="Signing secret" text={secret} /> : <p>It signs with the secret that you gave.</p>
      }
    >
      <TextField label="Name" name="name" required />
      <WebhookFields />
    </Action>
  );
}

export function WebhooksPage(): ReactNode {
  const { admin } = useCaller();
  const pages = usePages(
    ["webhooks"],
    (query) => api.call("listWebhooks", { query }),
    (reply) => reply.webhooks,
    { refreshMs: () => REFRESH_MS },
  );
  return (
    <Page
      title="Webhooks"
      icon={WebhookIcon}
      about="Addresses to which events are pushed: signed, at least once, and in order for each table."
      actions={admin && <AddWebhook />}
    >
      <PagedTable
        label="Webhooks"
        pages={pages}
        keyOf={({ name }) => name}
        empty={
          <Empty icon={WebhookIcon} title="There are no webhooks">
            One can start a job when a partition is done, or tell a team that a table's health has changed.
          </Empty>
        }
        columns={[
          {
            head: "Name",
            cell: ({ name }) => (
              <NameLink to={links.webhook(name)} icon={WebhookIcon}>
                {name}
              </NameLink>
            ),
          },
          {
            head: "State",
            kind: "roomy",
            cell: (webhook) => (
              <div className="explained">
                <div className="row wrap">
                  <WebhookState webhook={webhook} />
                </div>
                {webhook.problem && <Prose>{webhook.problem}</Prose>}
              </div>
            ),
          },
          { head: "Waiting", kind: "number", cell: ({ pending }) => count(pending) },
          {
            head: "Sends",
            kind: "roomy",
            cell: ({ filter, url }) => (
              <div className="explained">
                <span>{filterText(filter)}</span>
                <code className="muted">{url}</code>
              </div>
            ),
          },
        ]}
      />
    </Page>
  );
}
