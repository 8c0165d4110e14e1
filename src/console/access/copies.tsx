import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { CopiesPath } from "../../client/copies.ts";
import { isAwaited, isStored, readersOf } from "../../client/copies-text.ts";
import { maxAgeText } from "../../client/iceberg-text.ts";
import { userMessage } from "../../client/user-message.ts";
import type { CopySettings, ProtectedCopies } from "../../generated/types.ts";
import { api, isRefusal } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Facts } from "../ui/values.tsx";
import { CopiesDialog, Plan, Warning } from "./copies-form.tsx";
import { COPY_COLUMNS, copyKey } from "./copy-columns.tsx";
import { OfferCopies } from "./rule-outcome.ts";

const BUSY_REFRESH_MS = 2_000;
/** A commit or a new member may change a copy at any time. */
const IDLE_REFRESH_MS = 10_000;

function refreshMs({ copies }: ProtectedCopies): number {
  const isBusy = copies.some(({ state }) => ["building", "failing", "behind", "tooOld"].includes(state));
  return isBusy ? BUSY_REFRESH_MS : IDLE_REFRESH_MS;
}

function TurnOff({ path, status }: { path: CopiesPath; status: ProtectedCopies }): ReactNode {
  const stored = status.copies.filter(isStored);
  return (
    <Action
      label="Turn off"
      look="quiet"
      destructive
      title="Turn off protected copies, and delete them?"
      about={`From their next request on, ${stored.length > 0 ? readersOf(stored) : "narrowed readers"} will be refused without a trusted credential.`}
      done="Protected copies are off"
      run={() => api.call("deleteProtectedCopies", { path })}
    />
  );
}

function Copies({ settings, obstacle, copies }: ProtectedCopies & { settings: CopySettings }): ReactNode {
  const awaited = copies.filter(isAwaited);
  return (
    <>
      {obstacle && <Warning>{obstacle}</Warning>}
      {awaited.length > 0 && <Notice>{readersOf(awaited)} must wait until their copy is ready.</Notice>}
      <Facts
        of={[
          ["Maximum age", maxAgeText(settings.maxAgeSeconds)],
          ["Engine", settings.engine],
        ]}
      />
      <DataTable
        label="Protected copies"
        rows={copies}
        keyOf={copyKey}
        columns={COPY_COLUMNS}
        empty={<p className="blank">No rule binds a reader, so no copy is needed.</p>}
      />
    </>
  );
}

/** A table's rules, whose forms may offer copies, and under them its copies. */
export function WithCopies({ path, children }: { path: CopiesPath; children: ReactNode }): ReactNode {
  const [form, setForm] = useState<"offer" | "settings">();
  const query = useQuery({
    queryKey: ["copies", path],
    queryFn: () => api.call("getProtectedCopies", { path }),
    refetchInterval: ({ state }) => state.data !== undefined && !isRefusal(state.error) && refreshMs(state.data),
  });
  const { data: status, error } = query;
  return (
    <OfferCopies value={() => setForm("offer")}>
      {children}
      <Section
        title="Protected copies"
        about="A narrowed reader is given, under the table's name, a read-only copy that holds only what their rules leave. Readers with the same rules share one."
        actions={
          status && (
            <>
              {status.settings && <TurnOff path={path} status={status} />}
              {!status.obstacle && (
                <button type="button" onClick={() => setForm("settings")}>
                  {status.settings ? "Change" : "Turn on"}
                </button>
              )}
            </>
          )
        }
      >
        <Loaded query={query}>
          {(found) => (
            <>
              {error && <Warning>{`This may be out of date. ${userMessage(error)}`}</Warning>}
              {found.settings ? <Copies {...found} settings={found.settings} /> : <Plan of={found} />}
            </>
          )}
        </Loaded>
      </Section>
      {form && status && (
        <CopiesDialog path={path} status={status} isOffer={form === "offer"} close={() => setForm(undefined)} />
      )}
    </OfferCopies>
  );
}
