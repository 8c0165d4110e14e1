import { type ReactNode, useState } from "react";
import type { StorageSettings } from "../../generated/types.ts";
import { Check, type FormValues, SelectField, TextField } from "../ui/fields.tsx";

const STORES = [
  ["s3", "Amazon S3"],
  ["minio", "MinIO"],
  ["r2", "Cloudflare R2"],
  ["oss", "Alibaba Cloud OSS"],
] as const;

export function storageOf(form: FormValues): StorageSettings | undefined {
  const [type] = STORES.find(([store]) => store === form.text("store")) ?? [];
  return (
    type && {
      type,
      endpoint: form.optional("endpoint"),
      region: form.optional("region"),
      credentials: { type: "static", accessKeyId: form.text("keyId"), secretAccessKey: form.text("keySecret") },
      vending: form.has("vend") ? { type: "sts", roleArn: form.optional("roleArn") } : undefined,
    }
  );
}

/** @param unset What it means to choose no store. */
export function StorageFields({ unset = "The server's own" }: { unset?: string }): ReactNode {
  const [store, setStore] = useState("");
  const [vend, setVend] = useState(false);
  return (
    <>
      <SelectField
        label="Storage"
        name="store"
        choices={[["", unset], ...STORES]}
        onChange={(event) => setStore(event.target.value)}
      />
      {store && (
        <>
          <div className="pair">
            <TextField label="Endpoint" name="endpoint" type="url" />
            <TextField label="Region" name="region" />
            <TextField label="Access key id" name="keyId" required />
            <TextField
              label="Secret access key"
              name="keySecret"
              type="password"
              autoComplete="new-password"
              required
            />
          </div>
          <Check
            label="Hand engines temporary keys for each table"
            name="vend"
            checked={vend}
            onChange={() => setVend(!vend)}
          />
          {vend && (
            <TextField
              label="Role to assume"
              name="roleArn"
              required={store === "s3" || store === "oss"}
              hint="Its ARN, where the store needs one."
            />
          )}
        </>
      )}
    </>
  );
}
