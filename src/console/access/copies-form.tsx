import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type CopiesPath, engineChoice } from "../../client/copies.ts";
import { DEFAULT_MAX_AGE_MINUTES, isStored, storageText, unservedText } from "../../client/copies-text.ts";
import type { ProtectedCopies } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { ActionDialog } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { MaxAgeFields, maxAgeOf } from "../ui/max-age.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { WithCode } from "../ui/values.tsx";
import { copyKey, PLAN_COLUMNS } from "./copy-columns.tsx";

export function Warning({ children }: { children: string }): ReactNode {
  return (
    <Notice tone="danger">
      <WithCode>{children}</WithCode>
    </Notice>
  );
}

/** What copies would store, while they are off. */
export function Plan({ of: status }: { of: ProtectedCopies }): ReactNode {
  const stored = status.copies.filter(isStored);
  return (
    <div className="preview">
      {status.copies.length === 0 && <p className="blank">No rule binds a reader yet, so nothing would be stored.</p>}
      {stored.length > 0 && <p>Turning them on stores {storageText(status)}.</p>}
      <DataTable label="Planned copies" rows={stored} keyOf={copyKey} columns={PLAN_COLUMNS} />
      {unservedText(status).map((text) => (
        <Warning key={text}>{text}</Warning>
      ))}
      {status.obstacle && (
        <Notice>
          <WithCode>{status.obstacle}</WithCode>
        </Notice>
      )}
    </div>
  );
}

function EngineField({ path, present }: { path: CopiesPath; present: string | undefined }): ReactNode {
  const query = useQuery({ queryKey: ["engine choice", path], queryFn: () => engineChoice(api.call, path), gcTime: 0 });
  return (
    <Loaded query={query}>
      {({ names, usual }) =>
        names.length > 0 ? (
          <SelectField label="Engine" name="engine" choices={names} defaultValue={present ?? usual} />
        ) : (
          <TextField label="Engine" name="engine" placeholder="The usual one" defaultValue={present} />
        )
      }
    </Loaded>
  );
}

interface FormProps {
  path: CopiesPath;
  status: ProtectedCopies;
  /** It follows a rule that has just been stored. */
  isOffer: boolean;
  close(): void;
}

export function CopiesDialog({ path, status, isOffer, close }: FormProps): ReactNode {
  const { settings } = status;
  const lead = isOffer ? "The rule is stored, and its readers now need a trusted credential. " : "";
  return (
    <ActionDialog
      label={settings ? "Save" : "Turn on"}
      dismiss={isOffer ? "Not now" : undefined}
      title={settings ? "Change protected copies" : "Turn on protected copies?"}
      about={`${settings ? "" : `${lead}With copies they can use any client. `}The engine refreshes a copy after each commit. One that has lacked a commit for longer than the maximum age is not served.`}
      wide
      blocked={status.obstacle !== undefined}
      done={settings ? "Saved" : "Protected copies are on"}
      run={async (form) =>
        api.call("setProtectedCopies", {
          path,
          body: { maxAgeSeconds: maxAgeOf(form), engine: form.text("engine").trim() || undefined },
        })
      }
      close={close}
    >
      {!settings && <Plan of={status} />}
      {!status.obstacle && (
        <div className="trio">
          <MaxAgeFields seconds={settings?.maxAgeSeconds ?? DEFAULT_MAX_AGE_MINUTES * 60} />
          <EngineField path={path} present={settings?.engine} />
        </div>
      )}
    </ActionDialog>
  );
}
