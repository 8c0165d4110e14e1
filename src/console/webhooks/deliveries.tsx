import { Send } from "lucide-react";
import { type ReactNode, useState } from "react";
import { eventText, subjectText } from "../../client/event-text.ts";
import { DELIVERY_STATES, type DeliveryState, deliveryState } from "../../client/webhook-text.ts";
import { counted, timestamp } from "../../expression/quantities.ts";
import type { Delivery } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { PagedTable } from "../ui/data-table.tsx";
import { Choices } from "../ui/fields.tsx";
import { Section } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";
import { type Asked, DeliveryDialog, verbsFor } from "./delivery-dialog.tsx";
import { REFRESH_MS } from "./state.tsx";

const PAGE_SIZE = 25;
const TONES = { pending: undefined, failing: "danger", delivered: "good", skipped: "warning" } as const;

function Outcome({ delivery }: { delivery: Delivery }): ReactNode {
  const { attempts, log, retryAt } = delivery;
  const state = deliveryState(delivery);
  return (
    <div className="explained">
      <div className="row wrap">
        <Badge tone={TONES[state]}>{state}</Badge>
        {attempts > 0 && <Muted>{counted(attempts, "attempt")}</Muted>}
      </div>
      {log[0]?.problem && <Muted>{log[0].problem}</Muted>}
      {state === "failing" && retryAt !== undefined && <Muted>Next attempt at {timestamp(retryAt)}</Muted>}
    </div>
  );
}

export function Deliveries({ name, actions }: { name: string; actions: ReactNode }): ReactNode {
  const [state, setState] = useState<DeliveryState>();
  const [asked, setAsked] = useState<Asked>();
  const pages = usePages(
    ["deliveries", name, state],
    (page) => api.call("listDeliveries", { path: { name }, query: { ...page, state } }),
    (reply) => reply.deliveries,
    { maxResults: PAGE_SIZE, refreshMs: () => REFRESH_MS },
  );
  return (
    <Section
      title="Deliveries"
      actions={
        <>
          <select
            aria-label="State"
            onChange={({ target }) => setState(DELIVERY_STATES.find((each) => each === target.value))}
          >
            <Choices of={[["", "Any state"], ...DELIVERY_STATES]} />
          </select>
          {actions}
        </>
      }
    >
      <PagedTable
        label="Deliveries"
        pages={pages}
        keyOf={({ number }) => number}
        empty={<Empty icon={Send} title={`No ${state ?? ""} deliveries to show`} />}
        columns={[
          { head: "No.", kind: "tight", cell: ({ number }) => <Muted>{number}</Muted> },
          {
            head: "Event",
            kind: "roomy",
            cell: ({ event }) => (
              <div className="explained">
                <strong>{subjectText(event)}</strong>
                <span>{eventText(event)}</span>
              </div>
            ),
          },
          { head: "State", kind: "roomy", cell: (delivery) => <Outcome delivery={delivery} /> },
          { head: "Queued", kind: "tight", cell: ({ queuedAt }) => <When time={queuedAt} /> },
          {
            head: "Actions",
            kind: "actions",
            cell: (delivery) =>
              verbsFor(delivery).map((verb) => (
                <button key={verb} type="button" className="quiet" onClick={() => setAsked({ verb, delivery })}>
                  {verb}
                </button>
              )),
          },
        ]}
      />
      {asked && <DeliveryDialog name={name} {...asked} close={() => setAsked(undefined)} />}
    </Section>
  );
}
