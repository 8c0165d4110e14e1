import { uniqueName } from "../../support/tables.ts";
import { ADMIN, ANYONE } from "./needs.ts";
import { onServer } from "./stages.ts";

/** For the servers that walk the rules: an engine on which every statement succeeds. */
export const ENGINE_DRIVERS = {
  flink: {
    open: async () => ({}),
    submit: async () => ({}),
    poll: async () => ({ state: "succeeded", rows: [] }),
    cancel: async () => {},
  },
};

const ENGINE = { kind: "flink", url: "http://127.0.0.1:1", catalogUri: "http://127.0.0.1:2" };

async function onEngine(server) {
  const admin = server.admin.at({ name: uniqueName("engine") });
  await admin.call("saveEngine", { body: ENGINE });
  return { ...(await onServer(server)), admin };
}

export const engineRules = {
  listEngines: { on: onEngine, needs: ANYONE },
  saveEngine: { on: onEngine, needs: ADMIN, body: ENGINE },
  testEngine: { on: onEngine, needs: ADMIN, reads: true },
  deleteEngine: { on: onEngine, needs: ADMIN },
};
