import type { ReactNode } from "react";
import { stringifyExact } from "../../client/encoding.ts";
import { eventText, subjectText } from "../../client/event-text.ts";
import { timestamp } from "../../expression/quantities.ts";
import type { CatalogEvent } from "../../generated/types.ts";
import { Code } from "../ui/code.tsx";
import { Dialog, Footer } from "../ui/dialog.tsx";
import { Facts } from "../ui/values.tsx";

/** The whole event, as a script or a webhook gets it. Keep it outside its row, which newer ones may push off the list. */
export function EventDialog({
  event,
  close,
  children,
}: {
  event: CatalogEvent;
  close(): void;
  children?: ReactNode;
}): ReactNode {
  return (
    <Dialog className="wide" aria-label={event.type} closedby="any" onClose={close}>
      <div>
        <h2>{event.type}</h2>
        <Facts
          of={[
            ["Object", subjectText(event)],
            ["What", eventText(event)],
            ["Time", timestamp(Date.parse(event.time))],
          ]}
        />
        {children}
        <Code variants={{ CloudEvent: stringifyExact(event, 2) }} />
        <Footer>
          <button type="button" onClick={close}>
            Close
          </button>
        </Footer>
      </div>
    </Dialog>
  );
}
