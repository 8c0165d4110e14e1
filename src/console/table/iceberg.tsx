import type { ReactNode } from "react";
import { icebergCaveats, maxAgeText, servedText } from "../../client/iceberg-text.ts";
import type { IcebergStatus } from "../../generated/types.ts";
import { api, hasStatus, useCall } from "../data/api.ts";
import { useRights } from "../data/rights.ts";
import { adminPath, type OpenTable } from "../data/table.ts";
import { Action } from "../ui/action.tsx";
import { MaxAgeFields, maxAgeOf } from "../ui/max-age.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge, type Fact, Facts, Muted, WithCode } from "../ui/values.tsx";

function MaxAgeActions({ open, status }: { open: OpenTable; status: IcebergStatus }): ReactNode {
  const { mayLag, maxAgeSeconds } = status;
  const path = adminPath(open.path);
  return (
    <>
      {mayLag && (
        <Action
          label="Set maximum age"
          verb="Save"
          needs={["manage"]}
          look="quiet"
          title="Let Iceberg readers and previews lag"
          about="They get the newest fully compacted snapshot, while the first commit that it lacks is no older than this. It holds for all branches."
          run={async (form) => api.call("setIcebergMaxAge", { path, body: { seconds: maxAgeOf(form) } })}
          done="The maximum age is set."
        >
          <MaxAgeFields seconds={maxAgeSeconds ?? 3_600} />
        </Action>
      )}
      {maxAgeSeconds !== undefined && (
        <Action
          label="Remove"
          needs={["manage"]}
          look="quiet"
          title="Remove the maximum age"
          about="Iceberg readers and previews are then refused whenever the table is not fully compacted."
          run={() => api.call("deleteIcebergMaxAge", { path })}
          done="The maximum age is removed."
        />
      )}
    </>
  );
}

function factsOf(status: IcebergStatus, readsCopy: boolean): Fact[] {
  const { readable, message = "", mayLag, maxAgeSeconds: maxAge } = status;
  const caveats = icebergCaveats(status).join(" ");
  const badge = readable ? <Badge tone="good">readable</Badge> : <Badge tone="warning">not readable</Badge>;
  const facts: (Fact | false)[] = [
    ["Status", badge],
    readable
      ? [readsCopy ? "Your copy gives" : "Readers get", servedText(status)]
      : ["Why", <WithCode key="why">{message}</WithCode>],
    readable && caveats !== "" && ["Note", caveats],
    maxAge !== undefined
      ? ["Maximum age", maxAgeText(maxAge)]
      : mayLag && ["Maximum age", <Muted key="age">None</Muted>],
  ];
  return facts.filter((fact) => fact !== false);
}

export function Iceberg(open: OpenTable): ReactNode {
  const query = useCall("getIcebergStatus", { path: adminPath(open.path) });
  const { readsCopy } = useRights();
  const waits = readsCopy && hasStatus(query.error, 503);
  return (
    <Section title="Iceberg" actions={query.data && <MaxAgeActions open={open} status={query.data} />}>
      {waits ? (
        <p className="blank">{query.error?.message}</p>
      ) : (
        <Loaded query={query}>{(status) => <Facts of={factsOf(status, readsCopy)} />}</Loaded>
      )}
    </Section>
  );
}
