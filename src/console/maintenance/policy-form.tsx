import { type ReactNode, useState } from "react";
import { scopeText } from "../../client/maintenance-text.ts";
import type { Engine, MaintenancePolicy } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { ActionDialog } from "../ui/action.tsx";
import { useSettled } from "../ui/filter.tsx";
import { draftOf, settingsOf } from "./draft.ts";
import { inputOf, type Place } from "./place.ts";
import { PolicyFields } from "./policy-fields.tsx";
import { Preview, usePreview } from "./preview.tsx";

interface FormProps {
  place: Place;
  /** The policy that applies now. */
  policy: MaintenancePolicy | undefined;
  engines: readonly Engine[];
  close(): void;
}

/** It can be submitted only while it shows the preview of what it holds. */
export function PolicyDialog({ place, policy, engines, close }: FormProps): ReactNode {
  const [draft, setDraft] = useState(() =>
    draftOf(policy, engines[0]?.name ?? "", Intl.DateTimeFormat().resolvedOptions().timeZone),
  );
  const previewed = useSettled(draft);
  const body = settingsOf(previewed);
  const preview = usePreview(place, body);
  const isOn = Boolean(policy?.tasks.length);
  return (
    <ActionDialog
      label={isOn ? "Save" : "Turn on"}
      title={`Maintenance of ${scopeText(place)}`}
      about={
        place.table === undefined
          ? "It applies to each table here, present and future, that has no nearer policy."
          : "It replaces the database's and the catalog's policy for this table."
      }
      wide
      blocked={previewed !== draft || !preview.isSuccess || draft.tasks.length === 0 || engines.length === 0}
      done="Policy saved"
      run={() => api.call("setMaintenancePolicy", { ...inputOf(place), body })}
      close={close}
    >
      <PolicyFields draft={draft} engines={engines} onChange={setDraft} />
      <Preview catalog={place.catalog} query={preview} />
    </ActionDialog>
  );
}
