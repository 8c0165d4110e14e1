import type { CatalogEntry, DatabaseEntry } from "../../../generated/setup/types.ts";
import type { CatalogState, DatabaseState } from "../state.ts";
import type { Draft } from "./draft.ts";
import { type AwaitedRules, planAccess, planMembers } from "./objects.ts";
import { optionChanges } from "./options.ts";
import { type Place, placeText } from "./place.ts";
import { planMaintenance } from "./upkeep.ts";

function planOptions(draft: Draft, place: Place, name: string, entry: DatabaseEntry): void {
  const { at, catalog: prefix, present } = place;
  const what = placeText(place);
  const { updates, removals, texts, unset } = optionChanges(
    draft,
    [...at, "options"],
    what,
    entry.options,
    present?.options,
  );
  if (!present) {
    draft.ask(at, { check: "name", of: "database", name });
    const body = { name, options: updates };
    const text = texts.length > 0 ? `${what}: ${texts.join(", ")}` : what;
    draft.add({
      action: "add",
      text,
      at,
      unset,
      stage: "creating",
      work: (call) => call("createDatabase", { path: { prefix }, body }),
    });
  } else if (texts.length > 0) {
    draft.add({
      action: "change",
      text: `options of ${what}: ${texts.join(", ")}`,
      at: [...at, "options"],
      unset,
      stage: "opening",
      work: (call) => call("alterDatabase", { path: { prefix, database: name }, body: { updates, removals } }),
    });
  }
}

/** Why an object that the file lacks is left whole, its grants and rules included. Undefined if it may go. */
export function whyKept({ present }: Place): string | undefined {
  if (!present?.isEmpty) return "it is not empty, so nothing in it is touched. Add it to the file, or drop it yourself";
  return present.protected ? "it is protected from drop" : undefined;
}

function planUnlisted(draft: Draft, place: Place, database: string): void {
  const [text, why] = [placeText(place), whyKept(place)];
  const request = { path: { prefix: place.catalog, database }, query: { ifEmpty: true } };
  if (why) draft.keep(text, why);
  else
    draft.remove({
      text,
      note: "It is empty.",
      at: place.at,
      stage: "closing",
      work: (call) => call("dropDatabase", request),
    });
}

/** Flink and Spark open `default` at start, so a file need not name it to keep it, or its grant to everyone. */
function implied(name: string, state: DatabaseState | undefined): DatabaseEntry | undefined {
  if (name !== "default" || !state?.own.isEmpty) return undefined;
  const isOpen = state.own.grants.some(
    ({ resource, principal, access, expireTime }) =>
      resource.type === "DATABASE" && principal === "role:public" && access === "DESCRIBE" && !expireTime,
  );
  return isOpen ? { grants: [{ to: "role:public", access: ["DESCRIBE"] }] } : {};
}

export function planDatabases(
  draft: Draft,
  catalog: Place,
  { databases = {} }: CatalogEntry,
  state: CatalogState | undefined,
): AwaitedRules {
  const listed = new Map(Object.entries(databases));
  const awaited: AwaitedRules = new Map();
  for (const name of new Set([...listed.keys(), ...[...(state?.databases.keys() ?? [])].sort()])) {
    const present = state?.databases.get(name);
    const resource = { type: "DATABASE", database: name } as const;
    const place = { at: [...catalog.at, "databases", name], catalog: catalog.catalog, resource, present: present?.own };
    const entry = listed.get(name) ?? implied(name, present);
    if (!entry) {
      planUnlisted(draft, place, name);
      continue;
    }
    planOptions(draft, place, name, entry);
    const inDatabase = planMembers(draft, place, entry, present);
    planAccess(draft, place, entry, inDatabase);
    planMaintenance(draft, place, entry.maintenance);
    for (const [principal, table] of inDatabase) awaited.set(principal, table);
  }
  return awaited;
}
