import type { ReactNode } from "react";
import { STATUS_TEXT } from "../../client/maintenance-text.ts";
import type { HealthStatus } from "../../generated/types.ts";
import { Badge } from "../ui/values.tsx";

const TONES = { critical: "danger", warning: "warning", unknown: undefined, healthy: "good" } as const;

export function HealthBadge({ status }: { status: HealthStatus }): ReactNode {
  return <Badge tone={TONES[status]}>{STATUS_TEXT[status].toLowerCase()}</Badge>;
}
