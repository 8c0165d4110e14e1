import { Warehouse as WarehouseIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Warehouse } from "../../generated/types.ts";
import { api, useCall } from "../data/api.ts";
import { Action } from "../ui/action.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Check } from "../ui/fields.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge, Prose, When } from "../ui/values.tsx";
import { Doctor } from "./doctor.tsx";
import { MoveDialog } from "./move.tsx";

const TONES = {
  owned: "good",
  foreign: "warning",
  unclaimed: "warning",
  missing: "danger",
  unreachable: "danger",
} as const satisfies Record<Warehouse["state"], string>;

function State({ of: { state, detail, ownerSeenAt, movedTo } }: { of: Warehouse }): ReactNode {
  return (
    <div className="explained">
      <div className="row">
        <Badge tone={TONES[state]}>{state}</Badge>
        {movedTo && <Badge tone="danger">moved away</Badge>}
        {ownerSeenAt !== undefined && (
          <span>
            Its owner was last seen <When time={ownerSeenAt} />
          </span>
        )}
      </div>
      <Prose>{state === "owned" && !movedTo ? "Only this deployment deletes there." : detail}</Prose>
    </div>
  );
}

function TakeOver({ of: { catalog, location, state, ownerSeenAt } }: { of: Warehouse }): ReactNode {
  return (
    <Action
      label="Take over"
      look="quiet"
      destructive
      title={`Take over the warehouse of ${catalog}?`}
      about={
        <>
          This deployment will purge and delete in {location}, and no other can. Never do this in a restore drill.{" "}
          {ownerSeenAt !== undefined && (
            <>
              Its owner was last seen <When time={ownerSeenAt} />.
            </>
          )}
        </>
      }
      confirm={catalog}
      subject={state}
      change={`The warehouse is now ${state}.`}
      done="Taken over"
      run={(form) =>
        api.call("takeOverWarehouse", { path: { catalog }, body: { warehouse: location, force: form.has("force") } })
      }
    >
      {state === "missing" && <Check name="force" label="Its files are lost for good; start anew there" required />}
      {state === "foreign" && <Check name="force" label="Force it, even if its owner seems to be running" />}
    </Action>
  );
}

export function WarehousesPage(): ReactNode {
  const query = useCall("listWarehouses", {});
  // Kept here, since a warehouse's row goes once it has moved.
  const [moving, setMoving] = useState<Warehouse>();
  return (
    <Page
      title="Warehouses"
      icon={WarehouseIcon}
      about="Only the deployment that owns a warehouse purges, rolls back and deletes there."
    >
      <Loaded query={query}>
        {({ deployment, warehouses }) => (
          <>
            <Section title="Ownership" about={`This deployment is ${deployment}.`}>
              <DataTable
                label="Warehouses"
                rows={warehouses}
                keyOf={({ catalog, location }) => `${catalog} ${location}`}
                columns={[
                  { head: "Catalog", cell: ({ catalog }) => <strong>{catalog}</strong> },
                  { head: "Location", cell: ({ location }) => <code className="explained muted">{location}</code> },
                  { head: "State", cell: (warehouse) => <State of={warehouse} /> },
                  {
                    head: "Actions",
                    kind: "actions",
                    cell: (warehouse) => (
                      <>
                        {warehouse.state !== "owned" && warehouse.state !== "unreachable" && !warehouse.movedTo && (
                          <TakeOver of={warehouse} />
                        )}
                        <button type="button" className="quiet" onClick={() => setMoving(warehouse)}>
                          Move
                        </button>
                      </>
                    ),
                  },
                ]}
              />
            </Section>
            <Doctor />
          </>
        )}
      </Loaded>
      {moving && <MoveDialog of={moving} close={() => setMoving(undefined)} />}
    </Page>
  );
}
