import type { ReactNode } from "react";
import { scopeText } from "../../client/maintenance-text.ts";
import { userMessage } from "../../client/user-message.ts";
import { api, useCall } from "../data/api.ts";
import { ActionDialog } from "../ui/action.tsx";
import { Notice } from "../ui/states.tsx";
import { settingsIn } from "./draft.ts";
import { inputOf, type Place, parentOf } from "./place.ts";
import { Preview, usePreview } from "./preview.tsx";

/** The policy above takes over and may start work, so its preview comes first. */
export function RemovePolicyDialog({ place, close }: { place: Place; close(): void }): ReactNode {
  const parent = parentOf(place);
  const above = useCall("getMaintenancePolicy", inputOf(parent ?? place), parent !== undefined);
  const next = parent && above.data?.policy;
  const settings = next?.tasks.length ? settingsIn(next) : undefined;
  const preview = usePreview(place, settings);
  const isLoading = above.isLoading || preview.isLoading;
  return (
    <ActionDialog
      label="Remove"
      title={`Remove the policy of ${scopeText(place)}?`}
      destructive
      wide={settings !== undefined}
      subject={above.isFetching ? undefined : JSON.stringify(settings ?? null)}
      change="The policy above has changed."
      blocked={isLoading}
      done="Policy removed"
      run={() => api.call("deleteMaintenancePolicy", inputOf(place))}
      close={close}
    >
      {above.error && (
        <Notice tone="danger">The policy above applies instead, and cannot be shown. {userMessage(above.error)}</Notice>
      )}
      {next && settings ? (
        <>
          <p>The policy of {scopeText(next)} applies instead.</p>
          <Preview catalog={place.catalog} query={preview} />
        </>
      ) : (
        above.isSuccess && <p>No job will start by itself here, other than under a nearer policy.</p>
      )}
    </ActionDialog>
  );
}
