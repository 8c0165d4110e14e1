import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api, usePages } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { Code } from "../ui/code.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { Muted, When } from "../ui/values.tsx";

const DAY = 86_400_000;
const LIFETIMES = [
  ["", "Never"],
  ["1", "In a day"],
  ["30", "In 30 days"],
  ["90", "In 90 days"],
  ["365", "In a year"],
] as const;

function ShownOnce({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <>
      <Notice>Copy it now. It will not be shown again.</Notice>
      <Code variants={{ [label]: text }} />
    </>
  );
}

function Revoke({ noun, run }: { noun: string; run(): Promise<unknown> }): ReactNode {
  return (
    <Action
      label="Revoke"
      look="quiet"
      destructive
      title={`Revoke this ${noun}?`}
      about="Whatever uses it is refused from its next request on."
      done="Revoked"
      run={run}
    />
  );
}

export function Tokens({ user }: { user: string }): ReactNode {
  const path = { name: user };
  const pages = usePages(
    ["tokens", user],
    (query) => api.call("listTokens", { path, query }),
    (reply) => reply.tokens,
  );
  const create = (
    <Action
      label="New token"
      verb="Create"
      icon={Plus}
      title={`A token for ${user}`}
      reveal={({ token }) => <ShownOnce label="Token" text={token} />}
      run={(form) =>
        api.call("createToken", {
          path,
          body: {
            description: form.optional("description"),
            expiresAt: form.optional("days") ? Date.now() + Number(form.text("days")) * DAY : null,
          },
        })
      }
    >
      <TextField label="Description" name="description" placeholder="What will use it" />
      <SelectField
        label="Expires"
        name="days"
        choices={LIFETIMES}
        hint="Paimon's clients never renew a token, so a job stops when its token expires."
      />
    </Action>
  );
  return (
    <Section title="Tokens" about="For engines, the command line and this console." actions={create}>
      <PagedTable
        label="Tokens"
        pages={pages}
        keyOf={({ id }) => id}
        empty={<p className="blank">None have been issued.</p>}
        columns={[
          { head: "Description", cell: ({ description }) => description || <Muted>None</Muted> },
          { head: "Id", cell: ({ id }) => <code className="muted">{id}</code> },
          { head: "Created", kind: "tight", cell: ({ createdAt }) => <When time={createdAt} /> },
          {
            head: "Expires",
            kind: "tight",
            cell: ({ expiresAt }) => (expiresAt ? <When time={expiresAt} /> : <Muted>never</Muted>),
          },
          {
            head: "Actions",
            kind: "actions",
            cell: ({ id }) => (
              <Revoke noun="token" run={() => api.call("revokeToken", { path: { ...path, tokenId: id } })} />
            ),
          },
        ]}
      />
    </Section>
  );
}

export function AccessKeys({ user }: { user: string }): ReactNode {
  const path = { name: user };
  const pages = usePages(
    ["accessKeys", user],
    (query) => api.call("listAccessKeys", { path, query }),
    (reply) => reply.accessKeys,
  );
  const create = (
    <Action
      label="New access key"
      verb="Create"
      icon={Plus}
      wide
      title={`An access key for ${user}`}
      run={(form) => api.call("createAccessKey", { path, body: { description: form.optional("description") } })}
      reveal={(key) => (
        <ShownOnce
          label="Client options"
          text={`token.provider=dlf\ndlf.region=local\ndlf.access-key-id=${key.accessKeyId}\ndlf.access-key-secret=${key.secretAccessKey}`}
        />
      )}
    >
      <TextField label="Description" name="description" placeholder="What will use it" />
    </Action>
  );
  return (
    <Section
      title="Access keys"
      about="Clients sign each request with one, so the secret never travels."
      actions={create}
    >
      <PagedTable
        label="Access keys"
        pages={pages}
        keyOf={({ accessKeyId }) => accessKeyId}
        empty={<p className="blank">None have been issued.</p>}
        columns={[
          { head: "Description", cell: ({ description }) => description || <Muted>None</Muted> },
          { head: "Id", cell: ({ accessKeyId }) => <code className="muted">{accessKeyId}</code> },
          { head: "Created", kind: "tight", cell: ({ createdAt }) => <When time={createdAt} /> },
          {
            head: "Actions",
            kind: "actions",
            cell: ({ accessKeyId }) => (
              <Revoke noun="access key" run={() => api.call("revokeAccessKey", { path: { ...path, accessKeyId } })} />
            ),
          },
        ]}
      />
    </Section>
  );
}
