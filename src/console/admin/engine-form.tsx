import { type ReactNode, useState } from "react";
import { ENGINE_TEXT } from "../../client/maintenance-text.ts";
import type { Engine, EngineKind } from "../../generated/types.ts";
import { SecretField } from "../catalog/storage/secret-fields.tsx";
import { api } from "../data/api.ts";
import { SERVER_URI } from "../session/addresses.ts";
import { Check, type FormValues, SelectField, TextField } from "../ui/fields.tsx";

const ADDRESS_HINTS: Record<EngineKind, string> = {
  flink: "As this server reaches it: http://HOST:8083, or https.",
  spark: "As this server reaches it: sc://HOST:15002, or with TLS sc://HOST:15002/;use_ssl=true.",
};

function kindOf(text: string): EngineKind {
  return text === "spark" ? "spark" : "flink";
}

export function saveEngine(name: string, form: FormValues): Promise<Engine> {
  return api.call("saveEngine", {
    path: { name },
    body: {
      kind: kindOf(form.text("kind")),
      url: form.text("url").trim(),
      catalogUri: form.text("catalogUri").trim(),
      token: form.has("forgetToken") ? "" : form.optional("token"),
      maxJobs: Number(form.text("maxJobs")),
    },
  });
}

export function EngineFields({ engine }: { engine?: Engine }): ReactNode {
  const [kind, setKind] = useState(engine?.kind ?? "flink");
  const [url, setUrl] = useState(engine?.url ?? "");
  // The server sends a stored token to no other address than the one that it was saved with.
  const keepsToken = engine?.hasToken && kind === engine.kind && url.trim() === engine.url;
  return (
    <>
      <div className="pair">
        <SelectField
          label="Kind"
          name="kind"
          choices={Object.entries(ENGINE_TEXT)}
          value={kind}
          onChange={({ target }) => setKind(kindOf(target.value))}
        />
        <TextField
          label="Jobs at once"
          name="maxJobs"
          type="number"
          min={1}
          max={100}
          required
          defaultValue={engine?.maxJobs ?? 2}
        />
      </div>
      <TextField
        label="Engine address"
        name="url"
        required
        hint={ADDRESS_HINTS[kind]}
        value={url}
        onChange={({ target }) => setUrl(target.value)}
      />
      <TextField
        label="Catalog address"
        name="catalogUri"
        required
        hint="This server's address, as the engine reaches it."
        defaultValue={engine?.catalogUri ?? SERVER_URI}
      />
      <SecretField
        label="Bearer token"
        name="token"
        hint="Only for an engine that asks for one."
        isStored={keepsToken}
        required={false}
      />
      {keepsToken && <Check name="forgetToken" label="Remove the stored token" />}
    </>
  );
}
