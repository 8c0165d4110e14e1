import type { ReactNode } from "react";
import { eventText, subjectText } from "../../client/event-text.ts";
import { attemptText } from "../../client/webhook-text.ts";
import { timestamp } from "../../expression/quantities.ts";
import type { Delivery } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { EventDialog } from "../events/dialog.tsx";
import { ActionDialog } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";

export type Verb = "Skip" | "Try now" | "Resend" | "Details";

export interface Asked {
  readonly verb: Verb;
  readonly delivery: Delivery;
}

export function verbsFor({ state }: Delivery): Verb[] {
  return state === "pending" ? ["Skip", "Try now", "Details"] : ["Resend", "Details"];
}

export function DeliveryDialog({ name, verb, delivery, close }: Asked & { name: string; close(): void }): ReactNode {
  const { number, event, attempts, log } = delivery;
  const path = { name, number: String(number) };
  const what = `${subjectText(event)}: ${eventText(event)}`;
  if (verb === "Details") {
    return (
      <EventDialog event={event} close={close}>
        <DataTable
          label="Attempts"
          rows={log.map((attempt, index) => ({ ...attempt, ordinal: attempts - index }))}
          keyOf={({ ordinal }) => ordinal}
          columns={[
            { head: "Attempt", kind: "tight", cell: ({ ordinal }) => ordinal },
            { head: "Result", kind: "roomy", cell: attemptText },
            { head: "Time", kind: "tight", cell: ({ time }) => timestamp(time) },
          ]}
        />
      </EventDialog>
    );
  }
  return verb === "Skip" ? (
    <ActionDialog
      label={verb}
      destructive
      title={`Skip delivery ${number}?`}
      about={`The receiver misses this event, and those behind it are sent. ${what}`}
      done="Skipped"
      run={() => api.call("skipDelivery", { path })}
      close={close}
    />
  ) : (
    <ActionDialog
      label={verb}
      title={`Send delivery ${number} ${verb === "Resend" ? "again" : "now"}?`}
      about={what}
      done="Queued"
      run={() => api.call("resendDelivery", { path })}
      close={close}
    />
  );
}
