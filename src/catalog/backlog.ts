import { and, eq, isNotNull } from "drizzle-orm";
import { objects } from "../db/schema/objects.ts";
import { tables } from "../db/schema/tables.ts";
import { abandoned } from "./intents/lease.ts";
import type { Services } from "./services.ts";
import { isPurgePaused } from "./trash/pause.ts";

/** Background work that is still owed, across all catalogs. */
export interface Backlog {
  /** Tables with a change that was begun and whose time has run out. */
  readonly overdueChanges: number;
  readonly purgesUnderWay: number;
  readonly purgePaused: boolean;
}

export async function measureBacklog({ db }: Services): Promise<Backlog> {
  return {
    overdueChanges: await db.$count(tables, abandoned),
    purgesUnderWay: await db.$count(objects, and(isNotNull(objects.droppedAt), eq(objects.purging, true))),
    purgePaused: await isPurgePaused(db),
  };
}
