import { type ReactNode, useState } from "react";
import { TYPE_FILTERS } from "../../client/event-text.ts";
import type { SaveWebhookResponse, Webhook } from "../../generated/types.ts";
import { useCatalogs } from "../catalog/known-catalogs.ts";
import { SecretField } from "../catalog/storage/secret-fields.tsx";
import { api } from "../data/api.ts";
import { Check, type FormValues, LinesField, SelectField, TextField } from "../ui/fields.tsx";

const GROUPS = TYPE_FILTERS.filter((type) => type.endsWith(".*"));

function unlessEmpty(items: string[]): string[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function saveWebhook(name: string, form: FormValues): Promise<SaveWebhookResponse> {
  // A name may begin or end with a space, so lines are taken as they are.
  const lines = (field: string): string[] | undefined =>
    unlessEmpty(
      form
        .text(field)
        .split(/\r?\n/)
        .filter((line) => line.trim()),
    );
  const filter = {
    catalog: form.optional("catalog"),
    databases: lines("databases"),
    tables: lines("tables"),
    types: unlessEmpty(form.all("types")),
  };
  const token = form.has("forgetToken") ? "" : form.optional("token")?.trim();
  const body = { url: form.text("url").trim(), filter, secret: form.optional("secret")?.trim(), token };
  return api.call("saveWebhook", { path: { name }, body });
}

function TypesField({ stored = [] }: { stored: readonly string[] | undefined }): ReactNode {
  const [chosen, setChosen] = useState(stored);
  const toggle = (type: string): void =>
    setChosen(chosen.includes(type) ? chosen.filter((other) => other !== type) : [...chosen, type]);
  // A stored filter may hold what is not offered here, such as `*`.
  const offered = [...new Set([...GROUPS, ...TYPE_FILTERS, ...stored])];
  return (
    <details>
      <summary>Types: {chosen.join(", ") || "all"}</summary>
      <div className="checks">
        {offered.map((type) => (
          <Check
            key={type}
            label={type}
            name="types"
            value={type}
            checked={chosen.includes(type)}
            onChange={() => toggle(type)}
          />
        ))}
      </div>
    </details>
  );
}

function originOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).origin : undefined;
}

export function WebhookFields({ webhook }: { webhook?: Webhook }): ReactNode {
  const { catalog, databases, tables, types } = webhook?.filter ?? {};
  const [url, setUrl] = useState(webhook?.url ?? "");
  const known = useCatalogs().data?.map(({ name }) => name) ?? [];
  const catalogs = [...new Set(catalog === undefined ? known : [catalog, ...known])];
  // The server sends a stored token to no other origin than the one that it was saved with.
  const keepsToken = webhook?.hasToken && originOf(url) === originOf(webhook.url);
  const losesToken = webhook?.hasToken && !keepsToken;
  return (
    <>
      <TextField
        label="Address"
        name="url"
        required
        hint="Each event is sent to it in a POST. Redirects are not followed."
        value={url}
        onChange={({ target }) => setUrl(target.value)}
      />
      <SelectField
        label="Catalog"
        name="catalog"
        defaultValue={catalog}
        choices={[["", "Every catalog"], ...catalogs]}
      />
      <div className="pair">
        <LinesField
          label="Databases"
          name="databases"
          hint="One a line. Leave both empty for all."
          defaultValue={databases?.join("\n")}
        />
        <LinesField
          label="Tables"
          name="tables"
          hint="One a line: sales.orders, or sales.fact_*."
          defaultValue={tables?.join("\n")}
        />
      </div>
      <TypesField stored={types} />
      <div className="pair">
        <SecretField
          label="Signing secret"
          name="secret"
          hint={webhook ? "whsec_ and base64." : "Leave it empty to have one made."}
          isStored={webhook !== undefined}
          required={false}
        />
        <SecretField
          label="Bearer token"
          name="token"
          hint={losesToken ? "The stored one is not kept for another host." : "Only for a receiver that asks for one."}
          isStored={keepsToken}
          required={false}
        />
      </div>
      {keepsToken && <Check name="forgetToken" label="Remove the stored token" />}
    </>
  );
}
