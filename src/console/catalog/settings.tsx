import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { maxAgeText } from "../../client/iceberg-text.ts";
import { MAX_TRASH_DAYS } from "../../client/limits.ts";
import type { Catalog } from "../../generated/types.ts";
import { api, useCall } from "../data/api.ts";
import { useCaller } from "../session/session.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, LinesField, TextField } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Facts, Muted, OptionList, provenance } from "../ui/values.tsx";
import { StorageSection } from "./storage/section.tsx";

const DAY_SECONDS = 86_400;

function trashTime(seconds: number): string {
  return seconds > 0 ? maxAgeText(seconds) : "Not at all: a drop deletes for good";
}

function EditSettings({ settings }: { settings: Catalog }): ReactNode {
  const { admin } = useCaller();
  function save(form: FormValues): Promise<unknown> {
    const forAdministrators = {
      trashRetentionSeconds: Math.round(Number(form.text("days")) * DAY_SECONDS),
      allowedLocations: form
        .text("locations")
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    };
    return api.call("alterCatalog", {
      path: { catalog: settings.name },
      body: { description: form.text("description"), ...(admin && forAdministrators) },
    });
  }
  return (
    <Action
      label="Edit"
      needs={["ALTER"]}
      verb="Save"
      icon={Pencil}
      title={`Settings of ${settings.name}`}
      done="Settings saved"
      run={save}
    >
      <TextField label="Description" name="description" defaultValue={settings.description} />
      {admin && (
        <>
          <TextField
            label="Days in the trash"
            name="days"
            type="number"
            min={0}
            max={MAX_TRASH_DAYS}
            step="any"
            hint="With 0, a drop deletes for good."
            required
            defaultValue={settings.trashRetentionSeconds / DAY_SECONDS}
          />
          <LinesField
            label="Allowed locations"
            name="locations"
            defaultValue={settings.allowedLocations.join("\n")}
            hint="One on each line. Users may put external tables under these."
          />
        </>
      )}
    </Action>
  );
}

export function CatalogSettings({ catalog }: { catalog: string }): ReactNode {
  return (
    <Loaded query={useCall("getCatalog", { path: { catalog } })}>
      {(settings) => (
        <div className="columns">
          <Section title="Settings" actions={<EditSettings settings={settings} />}>
            <Facts
              of={[
                ["Description", settings.description || <Muted>None</Muted>],
                ["Warehouse", <code key="warehouse">{settings.warehouse}</code>],
                ["Allowed locations", settings.allowedLocations.join("\n") || <Muted>None</Muted>],
                ["Kept in the trash", trashTime(settings.trashRetentionSeconds)],
                ["Protected from drop", settings.protected ? "Yes" : "No"],
                ...provenance(settings),
              ]}
            />
          </Section>
          <Section title="Default table options">
            <OptionList options={settings.defaultTableOptions} />
          </Section>
          <StorageSection of={settings} />
        </div>
      )}
    </Loaded>
  );
}
