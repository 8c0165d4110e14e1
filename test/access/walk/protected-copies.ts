import { memoryEngine } from "../../support/engine.ts";
import { uniqueName } from "../../support/tables.ts";
import { MANAGE_TABLE } from "./needs.ts";
import { onTable } from "./stages.ts";

const engines = new WeakMap();

/** On `onTable` itself, so that the walk also asks what a stranger is told. */
async function registerEngine({ server }) {
  if (!engines.has(server))
    engines.set(server, (await memoryEngine().register(server, { name: uniqueName("engine") })).name);
}

const settings = ({ server }) => ({ maxAgeSeconds: 60, engine: engines.get(server) });

async function turnCopiesOn(scene) {
  await registerEngine(scene);
  await scene.admin.call("setProtectedCopies", { body: settings(scene) });
}

export const protectedCopyRules = {
  getProtectedCopies: { on: onTable, needs: MANAGE_TABLE },
  setProtectedCopies: { on: onTable, needs: MANAGE_TABLE, prepare: registerEngine, body: settings },
  deleteProtectedCopies: { on: onTable, needs: MANAGE_TABLE, prepare: turnCopiesOn },
};
