import { stringifyJson } from "../../src/paimon/json.ts";
import type { Entry } from "./audit.ts";
import type { Watch } from "./calls.ts";
import type { World } from "./world.ts";

/** One copy of a request, at one replica. */
export interface Delivery {
  readonly label: string;
  readonly watch: Watch<never>;
  applied: boolean;
  status?: number | undefined;
  /** It was applied in a database that has since been replaced by a backup, which may record it once more. */
  mayRecur?: boolean;
}

/** An entry is written with each change, so the audit log tells the model in which order changes took effect. */
export class Deliveries {
  readonly byRequestId = new Map<string, Delivery>();

  constructor(private readonly world: World) {}

  follow({ requestId, operation, detail }: Entry): void {
    const { world } = this;
    const delivery = this.byRequestId.get(requestId);
    world.check(delivery !== undefined, "exactly once", `Nobody asked for ${operation} ${stringifyJson(detail)}.`);
    if (!delivery) return;
    world.note(`applied ${delivery.label}`);
    if (delivery.mayRecur) {
      world.count("changes that a restored database recorded again");
      delivery.mayRecur = false;
      return;
    }
    world.count(`applied: ${operation}`);
    world.check(!delivery.applied, "exactly once", `${delivery.label} was applied twice.`);
    delivery.applied = true;
    this.checkStatus(delivery);
    delivery.watch.applied?.(detail);
  }

  checkStatus({ label, status = 500, applied }: Delivery): void {
    const honest = !applied || status === 200 || status === 500;
    this.world.check(honest, "honest statuses", `${label} was answered ${status}, and applied.`);
  }

  /** The database has gone back in time, and knows neither what it finished since nor what it refused. */
  forgetOutcomes(): void {
    for (const delivery of this.byRequestId.values()) {
      delivery.mayRecur = delivery.applied;
      delivery.status = undefined;
    }
  }
}
