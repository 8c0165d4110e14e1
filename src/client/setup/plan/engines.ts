import type { EngineEntry } from "../../../generated/setup/types.ts";
import { USUAL } from "../state.ts";
import type { Draft } from "./draft.ts";
import { tokenChange } from "./token.ts";

const FIELDS = ["kind", "url", "catalogUri", "maxJobs"] as const;

function planEngine(draft: Draft, name: string, entry: EngineEntry): void {
  const [at, present] = [["engines", name], draft.inputs.state.engines.get(name)];
  const { kind, maxJobs = USUAL.maxJobs } = entry;
  draft.ask(at, { check: "name", of: "engine", name });
  const { stored: url } = draft.ask([...at, "url"], { check: "engineUrl", kind, url: entry.url });
  const { stored: catalogUri } = draft.ask([...at, "catalogUri"], { check: "catalogUri", url: entry.catalogUri });
  if (url === undefined || catalogUri === undefined) return;
  const settings = { kind, url, catalogUri, maxJobs };
  const holder = { of: "engine", name, hasToken: present?.hasToken, moves: url !== present?.url } as const;
  const { token, text, unset } = tokenChange(draft, at, entry.token, holder);
  const changed = FIELDS.filter((field) => settings[field] !== present?.[field]);
  const texts = [...changed.map((field) => `${field}=${settings[field]}`), ...(text ? [text] : [])];
  if (texts.length === 0) return;
  draft.add({
    action: present ? "change" : "add",
    text: `engine ${name}: ${texts.join(", ")}`,
    at,
    unset,
    stage: "engines",
    work: (call) => call("saveEngine", { path: { name }, body: { ...settings, token } }),
  });
}

/** Call it after the catalogs, which say what is still in use. */
export function planEngines(draft: Draft): void {
  const {
    setup: { engines },
    state,
  } = draft.inputs;
  if (!engines) return;
  for (const [name, entry] of Object.entries(engines)) planEngine(draft, name, entry);
  const settings = [...state.catalogs.values()].flatMap(({ objects }) =>
    objects.flatMap(({ maintenance, copies }) => [maintenance, copies]),
  );
  const inUse = new Set(settings.map((one) => (one && !draft.replaced.has(one) ? one.engine : undefined)));
  for (const name of state.engines.keys()) {
    if (Object.hasOwn(engines, name) || draft.named.has(`engine:${name}`)) continue;
    const text = `engine ${name}`;
    if (inUse.has(name)) draft.keep(text, "a maintenance policy or protected copies that stay use it");
    else
      draft.remove({
        text,
        at: ["engines"],
        stage: "enginesEnd",
        work: (call) => call("deleteEngine", { path: { name } }),
      });
  }
}
