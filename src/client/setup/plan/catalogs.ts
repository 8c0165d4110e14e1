import type { CatalogEntry } from "../../../generated/setup/types.ts";
import type { Catalog, CreateCatalogRequest } from "../../../generated/types.ts";
import { changedSettings, locationOf } from "./catalog-settings.ts";
import { planDatabases, whyKept } from "./databases.ts";
import type { Draft } from "./draft.ts";
import { planAccess } from "./objects.ts";
import { type Place, placeText } from "./place.ts";
import { planMaintenance } from "./upkeep.ts";

function planCreation(draft: Draft, place: Place, entry: CatalogEntry): void {
  const { at, catalog: name } = place;
  draft.ask(at, { check: "name", of: "catalog", name });
  const warehouse = entry.warehouse && locationOf(draft, [...at, "warehouse"], entry.warehouse);
  const settings = changedSettings(draft, place, entry, undefined);
  // A `default` that the file describes gets the file's grants, and no others.
  const defaultDatabase = entry.defaultDatabase !== false && !entry.databases?.default;
  const body = settings.reduce<CreateCatalogRequest>((all, one) => Object.assign(all, one.body), {
    name,
    warehouse,
    defaultDatabase,
  });
  const facts = [
    ...(warehouse ? [`warehouse: ${warehouse}`] : []),
    ...settings.map(({ key, text }) => `${key}: ${text}`),
  ];
  draft.add({
    action: "add",
    text: placeText(place),
    note: facts.join("; ") || undefined,
    at,
    stage: "creating",
    unset: settings.flatMap(({ unset = [] }) => unset),
    work: (call) => call("createCatalog", { body }),
  });
}

function planSettings(draft: Draft, place: Place, entry: CatalogEntry, stored: Catalog): void {
  const { at, catalog } = place;
  if (entry.warehouse && locationOf(draft, [...at, "warehouse"], entry.warehouse) !== stored.warehouse) {
    const wayOut = "Write that here, or move it first with `lakeward warehouses move`.";
    draft.fault([...at, "warehouse"], `The warehouse of catalog ${catalog} is ${stored.warehouse}. ${wayOut}`);
  }
  for (const { key, text, note, unset, body, closes } of changedSettings(draft, place, entry, stored)) {
    draft.add({
      action: "change",
      text: `${key} of ${placeText(place)}: ${text}`,
      note,
      at: [...at, key],
      unset,
      stage: closes ? "closing" : "opening",
      work: (call) => call("alterCatalog", { path: { catalog }, body }),
    });
  }
}

function planUnlisted(draft: Draft, place: Place): void {
  const { at, catalog } = place;
  const [text, why] = [placeText(place), whyKept(place)];
  if (why) draft.keep(text, why);
  else
    draft.remove({
      text,
      note: "It is empty.",
      at,
      stage: "closing",
      work: (call) => call("dropCatalog", { path: { catalog } }),
    });
}

export function planCatalogs(draft: Draft): void {
  const { setup, state } = draft.inputs;
  if (!setup.catalogs) return;
  const listed = new Map(Object.entries(setup.catalogs));
  for (const catalog of new Set([...listed.keys(), ...state.catalogs.keys()])) {
    const present = state.catalogs.get(catalog);
    const place = { at: ["catalogs", catalog], catalog, resource: { type: "CATALOG" }, present: present?.own } as const;
    // Clients that name no catalog get `default`, so it is never dropped.
    const entry: CatalogEntry | undefined =
      listed.get(catalog) ?? (catalog === "default" && present?.own.isEmpty ? {} : undefined);
    if (!entry) {
      planUnlisted(draft, place);
      continue;
    }
    if (present) planSettings(draft, place, entry, present.settings);
    else planCreation(draft, place, entry);
    planAccess(draft, place, entry, planDatabases(draft, place, entry, present));
    planMaintenance(draft, place, entry.maintenance);
  }
}
