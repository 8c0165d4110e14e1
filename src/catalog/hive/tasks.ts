import { eq, lt } from "drizzle-orm";
import { finishedTasks } from "../../db/schema/hive.ts";
import { notFound } from "../../paimon/errors.ts";
import type { Context } from "../core/context.ts";
import { isUuid } from "../core/names.ts";
import { refusal } from "../core/objects/guard.ts";

const KEPT_MS = 24 * 3_600_000;

/** Records this request's work as a task that has finished, for a client that will poll. The task's id is the request's. */
export async function recordFinishedTask({ services, caller, requestId, time }: Context): Promise<string> {
  await services.db.delete(finishedTasks).where(lt(finishedTasks.finishedAt, time - KEPT_MS));
  await services.db.insert(finishedTasks).values({ id: requestId, requester: caller.user, finishedAt: time });
  return requestId;
}

export async function demandFinishedTask(context: Context, id: string): Promise<void> {
  const { services, caller } = context;
  const [task] = isUuid(id) ? await services.db.select().from(finishedTasks).where(eq(finishedTasks.id, id)) : [];
  if (!task) throw notFound("TASK", id);
  if (task.requester !== caller.user && !caller.admin) throw refusal(context, "ownership", { type: "TASK", name: id });
}
