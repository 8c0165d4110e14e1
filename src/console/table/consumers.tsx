import { useQuery } from "@tanstack/react-query";
import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import { counted, type Int64 } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { HealthFinding } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import type { OpenTable, TablePath } from "../data/table.ts";
import { type ConsumerPosition, fetchConsumers, latestQuery, useTableHealth } from "../data/table-queries.ts";
import { Action } from "../ui/action.tsx";
import { PagedTable } from "../ui/data-table.tsx";
import { TextField } from "../ui/fields.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Badge, Muted, When } from "../ui/values.tsx";

interface LagProps {
  consumer: ConsumerPosition;
  latest: Int64;
  findings: readonly HealthFinding[];
}

/** Whether a consumer is stalled is the server's judgement. */
function Lag({ consumer: { consumerId, nextSnapshot }, latest, findings }: LagProps): ReactNode {
  const behind = BigInt(latest) + 1n - BigInt(nextSnapshot);
  if (behind < 0n) return <Badge tone="danger">ahead of the table</Badge>;
  if (behind === 0n) return <Badge tone="good">caught up</Badge>;
  const isStalled = findings.some(
    ({ kind, consumers }) => kind === "stalledConsumer" && consumers?.includes(consumerId),
  );
  return (
    <span className="row">
      {counted(behind, "snapshot")}
      {isStalled && <Badge tone="warning">stalled</Badge>}
    </span>
  );
}

function ConsumerActions({
  path,
  consumer: { consumerId, nextSnapshot },
}: {
  path: TablePath;
  consumer: ConsumerPosition;
}): ReactNode {
  return (
    <>
      <Action
        label="Move"
        needs={["UPDATE"]}
        look="quiet"
        title={`Move the consumer ${visible(consumerId)}`}
        done="Consumer moved"
        about="Stop its job first, or the job will write its own position back."
        run={(form) =>
          api.call("resetConsumer", { path, body: { consumerId, nextSnapshotId: BigInt(form.text("next")) } })
        }
      >
        <TextField
          label="Next snapshot"
          name="next"
          inputMode="numeric"
          pattern="[0-9]+"
          required
          defaultValue={String(nextSnapshot)}
        />
      </Action>
      <Action
        label="Delete"
        needs={["UPDATE"]}
        look="quiet"
        destructive
        title={`Delete the consumer ${visible(consumerId)}?`}
        done="Consumer deleted"
        about="Its position is lost, and the snapshots that it has not read may expire."
        run={() => api.call("resetConsumer", { path, body: { consumerId } })}
      />
    </>
  );
}

export function Consumers({ path }: OpenTable): ReactNode {
  const pages = usePages(
    ["consumers", path],
    ({ pageToken }) => fetchConsumers(path, pageToken),
    (reply) => reply.consumers,
  );
  const findings = useTableHealth(path).data?.findings ?? [];
  return (
    <Loaded query={useQuery(latestQuery(path))}>
      {(head) => {
        const latest = head?.snapshot.id ?? 0;
        return (
          <PagedTable
            label="Consumers"
            pages={pages}
            keyOf={({ consumerId }) => consumerId}
            empty={
              <Empty icon={Radio} title="No consumers">
                A streaming reader that sets consumer-id records its position here.
              </Empty>
            }
            columns={[
              {
                head: "Consumer",
                cell: ({ consumerId }) => (
                  <span className="name">
                    <Radio size={15} />
                    {visible(consumerId)}
                  </span>
                ),
              },
              { head: "Next snapshot", kind: "number", cell: ({ nextSnapshot }) => String(nextSnapshot) },
              { head: "Behind", cell: (consumer) => <Lag consumer={consumer} latest={latest} findings={findings} /> },
              {
                head: "Oldest unread commit",
                cell: ({ unread, nextSnapshot }) =>
                  unread ? <When time={unread.timeMillis} /> : <Muted>{nextSnapshot > latest ? "–" : "expired"}</Muted>,
              },
              {
                head: "Actions",
                kind: "actions",
                cell: (consumer) => <ConsumerActions path={path} consumer={consumer} />,
              },
            ]}
          />
        );
      }}
    </Loaded>
  );
}
