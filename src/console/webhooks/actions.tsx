import type { ReactNode } from "react";
import { attemptText, REPLAY_INCOMPLETE, replayText } from "../../client/webhook-text.ts";
import { counted, timestamp } from "../../expression/quantities.ts";
import { newSigningSecret } from "../../expression/webhook-secrets.ts";
import type { ReplayWebhookResponse, Webhook } from "../../generated/types.ts";
import { api } from "../data/api.ts";
import { toField, ZONE } from "../text/instants.ts";
import { Action } from "../ui/action.tsx";
import { type FormValues, TimeField } from "../ui/fields.tsx";
import { ShownOnce } from "../ui/shown-once.tsx";
import { saveWebhook, WebhookFields } from "./form.tsx";

interface Props {
  webhook: Webhook;
}

export function Replay({ webhook: { name, expiredSince } }: Props): ReactNode {
  const replay = (form: FormValues): Promise<ReplayWebhookResponse> =>
    api.call("replayWebhook", { path: { name }, body: { since: Date.parse(form.text("since")) } });
  return (
    <Action
      label="Replay"
      title={`Replay events to ${name}`}
      about="Every event since then is queued again, under the id that it had, whether or not it was delivered."
      run={replay}
      done={(result) => replayText(result, timestamp)}
      caveat={({ complete }) => (complete ? undefined : REPLAY_INCOMPLETE)}
    >
      <TimeField
        label={`From (${ZONE})`}
        name="since"
        required
        defaultValue={expiredSince === undefined ? "" : toField(new Date(expiredSince).toISOString())}
      />
    </Action>
  );
}

export function ReplaceSecret({ webhook: { name } }: Props): ReactNode {
  async function replace(): Promise<string> {
    const { url, filter } = await api.call("getWebhook", { path: { name } });
    const secret = newSigningSecret();
    await api.call("saveWebhook", { path: { name }, body: { url, filter, secret } });
    return secret;
  }
  return (
    <Action
      label="Replace secret"
      title={`Replace the signing secret of ${name}?`}
      about="Deliveries are signed with the new one at once. Those that the receiver refuses meanwhile are tried again."
      run={replace}
      reveal={(secret) => <ShownOnce label="Signing secret" text={secret} />}
    />
  );
}

export function Change({ webhook }: Props): ReactNode {
  return (
    <Action
      label="Change"
      verb="Save"
      wide
      title={`Change the webhook ${webhook.name}`}
      about="The events that are waiting are kept. A new filter applies from now on."
      done="Webhook saved"
      run={(form) => saveWebhook(webhook.name, form)}
    >
      <WebhookFields webhook={webhook} />
    </Action>
  );
}

export function WebhookActions({ webhook }: Props): ReactNode {
  const { name, state, pending } = webhook;
  const path = { name };
  async function test(): Promise<string> {
    const attempt = await api.call("testWebhook", { path });
    if (attempt.problem) throw new Error(attempt.problem);
    return attemptText(attempt);
  }
  return (
    <>
      <Action
        label="Test"
        title={`Test the webhook ${name}`}
        about="It sends one signed event of the type webhook.test."
        pending="Waiting for the receiver."
        run={test}
        done={(text) => text}
      />
      {state !== "active" && (
        <Action
          label={state === "failing" ? "Retry now" : "Resume"}
          title={`Send what is waiting for ${name}?`}
          done="Sending"
          run={() => api.call("resumeWebhook", { path })}
        />
      )}
      {(state === "active" || state === "failing") && (
        <Action
          label="Pause"
          title={`Pause the webhook ${name}?`}
          about="Nothing is sent until it is resumed. Its events wait, for up to 7 days."
          done="Paused"
          run={() => api.call("pauseWebhook", { path })}
        />
      )}
      <Action
        label="Remove"
        destructive
        title={`Remove the webhook ${name}?`}
        about={`Its delivery log goes with it${pending > 0 ? `, and ${counted(pending, "waiting event")}` : ""}.`}
        done="Webhook removed"
        run={() => api.call("deleteWebhook", { path })}
        next={() => "/webhooks"}
      />
    </>
  );
}
