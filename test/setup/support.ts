import { stringify } from "yaml";
import { applyPlan } from "../../src/client/setup/apply.ts";
import { setupOf, setupYaml } from "../../src/client/setup/export.ts";
import { FileFaults } from "../../src/client/setup/faults.ts";
import { readSetup } from "../../src/client/setup/file.ts";
import { planSetup } from "../../src/client/setup/plan.ts";
import { readState } from "../../src/client/setup/state.ts";

/** @param file Its text, or what it holds. */
export async function plan({ call }, file, { prune = false, environment = {} } = {}) {
  return planSetup(call, readSetup(typeof file === "string" ? file : stringify(file)), { prune, environment });
}

export async function apply(api, file, options = {}) {
  const planned = await plan(api, file, options);
  await applyPlan(api.call, planned);
  return planned;
}

export async function exported({ call }) {
  return setupYaml(setupOf(await readState(call)), "http://catalog.test");
}

export const stepsOf = ({ steps }) => steps.map(({ action, text }) => `${action} ${text}`);

/** Each fault that the work ends in, as `LINE: MESSAGE`. */
export async function faultsOf(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof FileFaults)) throw error;
    return error.faults.map(({ line, message }) => `${line}: ${message}`);
  }
  return [];
}
