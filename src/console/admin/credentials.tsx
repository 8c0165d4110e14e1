import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { visible } from "../../expression/visible.ts";
import { api, usePages } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { Check, SelectField, TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { ShownOnce } from "../ui/shown-once.tsx";
import { Muted, When } from "../ui/values.tsx";

const DAY = 86_400_000;
const LIFETIMES = [
  ["", "Never"],
  ["1", "In a day"],
  ["30", "In 30 days"],
  ["90", "In 90 days"],
  ["365", "In a year"],
] as const;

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

const ABOUT_TRUST =
  "Whoever holds it gets the keys to tables on which this user has a row filter, mask or column grant, and can read " +
  "past those rules. Trust only a service whose users can set no options.";

/** What the viewer may do with this user's credentials. */
function useAllowed(user: string): Record<"issue" | "mark" | "revoke", boolean> {
  const { name, admin, trusted } = useCaller();
  const revoke = admin || name === user;
  return { issue: revoke && !trusted, mark: admin && !trusted, revoke };
}

function TrustedField(): ReactNode {
  return (
    <div className="field">
      <Check label="Trusted" name="trusted" />
      <small>{ABOUT_TRUST}</small>
    </div>
  );
}

function Mark({
  noun,
  trusted,
  run,
}: {
  noun: string;
  trusted: boolean;
  run(body: { trusted: boolean }): Promise<unknown>;
}): ReactNode {
  const words = trusted
    ? {
        label: "Stop trusting",
        about:
          "It gets no more keys to tables on which this user is narrowed. Keys that it has last until they expire.",
        done: "No longer trusted",
      }
    : { label: "Trust", about: ABOUT_TRUST, done: "Trusted" };
  // The key closes the dialog if somebody else makes this change first. It would otherwise turn into its opposite.
  return (
    <Action
      key={words.label}
      {...words}
      look="quiet"
      title={`${words.label} this ${noun}?`}
      run={() => run({ trusted: !trusted })}
    />
  );
}

const TRUSTED_COLUMN = {
  head: "Trusted",
  kind: "tight",
  cell: ({ trusted }: { trusted: boolean }): ReactNode => (trusted ? "Yes" : <Muted>No</Muted>),
} as const;

export function Tokens({ user }: { user: string }): ReactNode {
  const path = { name: user };
  const allowed = useAllowed(user);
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
      title={`A token for ${visible(user)}`}
      reveal={({ token }) => <ShownOnce label="Token" text={token} />}
      run={(form) =>
        api.call("createToken", {
          path,
          body: {
            description: form.optional("description"),
            expiresAt: form.optional("days") ? Date.now() + Number(form.text("days")) * DAY : null,
            trusted: form.has("trusted"),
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
      {allowed.mark && <TrustedField />}
    </Action>
  );
  return (
    <Section title="Tokens" about="For engines, the command line and this console." actions={allowed.issue && create}>
      <PagedTable
        label="Tokens"
        pages={pages}
        keyOf={({ id }) => id}
        empty={<p className="blank">None have been issued.</p>}
        columns={[
          { head: "Description", cell: ({ description }) => description || <Muted>None</Muted> },
          { head: "Id", cell: ({ id }) => <code className="muted">{id}</code> },
          TRUSTED_COLUMN,
          { head: "Created", kind: "tight", cell: ({ createdAt }) => <When time={createdAt} /> },
          {
            head: "Expires",
            kind: "tight",
            cell: ({ expiresAt }) => (expiresAt ? <When time={expiresAt} /> : <Muted>never</Muted>),
          },
          {
            head: "Actions",
            kind: "actions",
            cell: ({ id: tokenId, trusted }) => (
              <>
                {allowed.mark && (
                  <Mark
                    noun="token"
                    trusted={trusted}
                    run={(body) => api.call("alterToken", { path: { ...path, tokenId }, body })}
                  />
                )}
                {allowed.revoke && (
                  <Revoke noun="token" run={() => api.call("revokeToken", { path: { ...path, tokenId } })} />
                )}
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}

export function AccessKeys({ user }: { user: string }): ReactNode {
  const path = { name: user };
  const allowed = useAllowed(user);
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
      title={`An access key for ${visible(user)}`}
      run={(form) =>
        api.call("createAccessKey", {
          path,
          body: { description: form.optional("description"), trusted: form.has("trusted") },
        })
      }
      reveal={(key) => (
        <ShownOnce
          label="Client options"
          text={`token.provider=dlf\ndlf.region=local\ndlf.access-key-id=${key.accessKeyId}\ndlf.access-key-secret=${key.secretAccessKey}`}
        />
      )}
    >
      <TextField label="Description" name="description" placeholder="What will use it" />
      {allowed.mark && <TrustedField />}
    </Action>
  );
  return (
    <Section
      title="Access keys"
      about="Clients sign each request with one, so the secret never travels."
      actions={allowed.issue && create}
    >
      <PagedTable
        label="Access keys"
        pages={pages}
        keyOf={({ accessKeyId }) => accessKeyId}
        empty={<p className="blank">None have been issued.</p>}
        columns={[
          { head: "Description", cell: ({ description }) => description || <Muted>None</Muted> },
          { head: "Id", cell: ({ accessKeyId }) => <code className="muted">{accessKeyId}</code> },
          TRUSTED_COLUMN,
          { head: "Created", kind: "tight", cell: ({ createdAt }) => <When time={createdAt} /> },
          {
            head: "Actions",
            kind: "actions",
            cell: ({ accessKeyId, trusted }) => (
              <>
                {allowed.mark && (
                  <Mark
                    noun="access key"
                    trusted={trusted}
                    run={(body) => api.call("alterAccessKey", { path: { ...path, accessKeyId }, body })}
                  />
                )}
                {allowed.revoke && (
                  <Revoke
                    noun="access key"
                    run={() => api.call("revokeAccessKey", { path: { ...path, accessKeyId } })}
                  />
                )}
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}
