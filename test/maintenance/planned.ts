import { catalogWithId } from "../../src/catalog/core/catalog-settings.ts";
import { assessNeeds } from "../../src/catalog/needs/assess.ts";
import { lookUpById } from "../../src/catalog/state/lookup.ts";
import { TASKS } from "../../src/expression/tasks.ts";

export const scopeOf = ({ path: { database, table } }) => ({ database, table });

export const setPolicy = (api, body) => api.call("setMaintenancePolicy", { query: scopeOf(api), body });

export const preview = (api, tasks = TASKS, more = {}) =>
  api.call("previewMaintenance", { query: scopeOf(api), body: { tasks, ...more } });

/** What a policy with that task would do to the table now, if anything. */
export const planned = async (table, task) => (await preview(table, [task])).tasks[0];

/** The table's needs at another time, for which no route asks. */
export async function needsAt({ services }, table, now) {
  const state = await lookUpById(services, table.id, "main");
  const scope = { services, catalog: await catalogWithId(services, state.object.catalogId) };
  const { needs, dueAt } = await assessNeeds(scope, state, now);
  return { dueAt, ...Object.fromEntries(needs.map((need) => [need.task, need])) };
}
