import { queueEvents } from "../../../src/catalog/webhooks/enqueue.ts";
import { newDatabase, uniqueName } from "../../support/tables.ts";
import { ADMIN, ANYONE, READ_TABLE, toGetDatabase } from "./needs.ts";
import { onServer, onTable } from "./stages.ts";

/** `fetch` refuses this port without connecting. */
const WEBHOOK = { url: "http://127.0.0.1:1/" };

async function onWebhook(server) {
  const admin = server.admin.at({ name: uniqueName("hook"), number: "1" });
  const database = uniqueName("db");
  await admin.call("saveWebhook", { body: { ...WEBHOOK, filter: { databases: [database] } } });
  await newDatabase(server.admin, database);
  await queueEvents(server.services.db);
  return { ...(await onServer(server)), admin };
}

export const eventRules = {
  listEvents: [
    { on: onTable, needs: READ_TABLE, query: ({ database }) => ({ database, table: "t" }) },
    { on: onTable, needs: toGetDatabase("TABLE", "COLUMN"), query: ({ database }) => ({ database }) },
    { on: onServer, needs: ANYONE },
  ],
  listWebhooks: { on: onWebhook, needs: ADMIN },
  getWebhook: { on: onWebhook, needs: ADMIN },
  saveWebhook: { on: onWebhook, needs: ADMIN, body: WEBHOOK },
  deleteWebhook: { on: onWebhook, needs: ADMIN },
  testWebhook: { on: onWebhook, needs: ADMIN, reads: true },
  pauseWebhook: { on: onWebhook, needs: ADMIN },
  resumeWebhook: { on: onWebhook, needs: ADMIN },
  replayWebhook: { on: onWebhook, needs: ADMIN, body: { since: 4_000_000_000_000 } },
  listDeliveries: { on: onWebhook, needs: ADMIN },
  resendDelivery: { on: onWebhook, needs: ADMIN },
  skipDelivery: { on: onWebhook, needs: ADMIN },
};
