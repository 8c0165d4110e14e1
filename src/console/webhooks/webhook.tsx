import { useQuery } from "@tanstack/react-query";
import { Webhook as WebhookIcon } from "lucide-react";
import type { ReactNode } from "react";
import { expiredText, filterText } from "../../client/webhook-text.ts";
import { count, timestamp } from "../../expression/quantities.ts";
import type { Webhook } from "../../generated/types.ts";
import { api, isRefusal } from "../data/api.ts";
import { useName } from "../data/links.ts";
import { Page, Section } from "../ui/page.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Facts, WithCode } from "../ui/values.tsx";
import { Change, ReplaceSecret, Replay, WebhookActions } from "./actions.tsx";
import { Deliveries } from "./deliveries.tsx";
import { REFRESH_MS, WebhookState } from "./state.tsx";

function Settings({ webhook }: { webhook: Webhook }): ReactNode {
  const { url, filter, pending, oldestPendingAt, secretFingerprint, hasToken, updatedAt, updatedBy } = webhook;
  return (
    <Section
      title="Settings"
      actions={
        <>
          <ReplaceSecret webhook={webhook} />
          {/* While the secret is lost, a change would make one that nobody is shown. */}
          {secretFingerprint && <Change webhook={webhook} />}
        </>
      }
    >
      <Facts
        of={[
          ["Address", <code key="url">{url}</code>],
          ["Gets", filterText(filter)],
          ["Waiting", count(pending) + (oldestPendingAt === undefined ? "" : `, since ${timestamp(oldestPendingAt)}`)],
          ["Secret's fingerprint", secretFingerprint ? <code key="secret">{secretFingerprint}</code> : "unknown"],
          ["Bearer token", hasToken ? "Yes" : "No"],
          ["Changed", `${timestamp(updatedAt)} by ${updatedBy}`],
        ]}
      />
    </Section>
  );
}

export function WebhookPage(): ReactNode {
  const name = useName("name");
  const query = useQuery({
    queryKey: ["webhook", name],
    queryFn: () => api.call("getWebhook", { path: { name } }),
    refetchInterval: ({ state }) => !isRefusal(state.error) && REFRESH_MS,
  });
  const found = isRefusal(query.error) ? undefined : query.data;
  return (
    <Page
      title={name}
      icon={WebhookIcon}
      crumbs={[["Webhooks", "/webhooks"]]}
      badges={found && <WebhookState webhook={found} />}
      actions={found && <WebhookActions webhook={found} />}
    >
      <Loaded query={query}>
        {(webhook) => (
          <>
            {webhook.expired > 0 && (
              <Notice tone="danger">{expiredText(webhook, timestamp)} Replay from then to send them.</Notice>
            )}
            {webhook.problem && (
              <Notice tone="danger">
                <WithCode>{webhook.problem}</WithCode>
              </Notice>
            )}
            <Settings webhook={webhook} />
            <Deliveries name={name} actions={<Replay webhook={webhook} />} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
