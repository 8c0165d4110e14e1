import type { ReactNode } from "react";
import { count } from "../../expression/quantities.ts";
import type { Webhook } from "../../generated/types.ts";
import { Badge } from "../ui/values.tsx";

export const REFRESH_MS = 3_000;

const TONES = { active: "good", failing: "danger", paused: "warning", stopped: "danger" } as const;

export function WebhookState({ webhook: { state, expired } }: { webhook: Webhook }): ReactNode {
  return (
    <>
      <Badge tone={TONES[state]}>{state}</Badge>
      {expired > 0 && <Badge tone="danger">{count(expired)} expired</Badge>}
    </>
  );
}
