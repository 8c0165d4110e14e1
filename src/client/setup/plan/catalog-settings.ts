import type { CatalogEntry } from "../../../generated/setup/types.ts";
import type { AlterCatalogRequest, Catalog } from "../../../generated/types.ts";
import { MAX_TRASH_DAYS } from "../../limits.ts";
import type { Path } from "../faults.ts";
import { USUAL } from "../state.ts";
import { durationText, secondsOf, sortedSet } from "../values.ts";
import type { Draft } from "./draft.ts";
import { optionChanges } from "./options.ts";
import { type Place, placeText } from "./place.ts";
import { storageChanges } from "./storage.ts";

/** A change of one of a catalog's settings. */
export interface Setting {
  readonly key: keyof CatalogEntry;
  readonly text: string;
  readonly body: AlterCatalogRequest;
  /** It takes something away, so it goes before the change of access. */
  readonly closes?: boolean;
  readonly note?: string | undefined;
  readonly unset?: readonly string[];
}

type Planner = (draft: Draft, place: Place, entry: CatalogEntry, stored: Catalog | undefined) => Setting[];

export function locationOf(draft: Draft, at: Path, location: string): string {
  return draft.ask(at, { check: "location", location }).stored ?? location;
}

const description: Planner = (draft, place, entry, stored) => {
  const before = stored?.description ?? "";
  const wanted = entry.description ?? (before && draft.prunes(`description of ${placeText(place)}`) ? "" : before);
  return wanted === before ? [] : [{ key: "description", text: JSON.stringify(wanted), body: { description: wanted } }];
};

const storage: Planner = (draft, { at }, entry, stored) => {
  const changes = entry.storage && storageChanges(draft, [...at, "storage"], entry.storage, stored);
  if (!changes) return [];
  const { texts, body, unset, opens } = changes;
  return [{ key: "storage", text: texts.join(", "), body, unset, closes: !opens }];
};

const allowedLocations: Planner = (draft, place, entry, stored) => {
  const key = "allowedLocations";
  const before = stored?.allowedLocations ?? [];
  const wanted = sortedSet((entry[key] ?? []).map((one, index) => locationOf(draft, [...place.at, key, index], one)));
  const gone = before.filter(
    (one) => !wanted.includes(one) && draft.prunes(`allowed location ${one} of ${placeText(place)}`),
  );
  const [left, added] = [before.filter((one) => !gone.includes(one)), wanted.filter((one) => !before.includes(one))];
  if (!stored || added.length > 0) {
    const facts = {
      catalog: place.catalog,
      isNew: !stored,
      warehouse: stored?.warehouse ?? entry.warehouse,
      [key]: added,
    };
    draft.ask([...place.at, added.length > 0 ? key : "warehouse"], { check: "catalogLocations", ...facts });
  }
  const settings: Setting[] = [];
  if (gone.length > 0) settings.push({ key, text: `without ${gone.join(", ")}`, body: { [key]: left }, closes: true });
  if (added.length > 0) settings.push({ key, text: `with ${added.join(", ")}`, body: { [key]: [...left, ...added] } });
  return settings;
};

const defaultTableOptions: Planner = (draft, place, entry, stored) => {
  const key = "defaultTableOptions";
  const at = [...place.at, key];
  const { updates, removals, texts, unset } = optionChanges(
    draft,
    at,
    `new tables in ${placeText(place)}`,
    entry[key],
    stored?.[key],
  );
  if (texts.length === 0) return [];
  const options = Object.fromEntries(
    Object.entries({ ...stored?.[key], ...updates }).filter(([name]) => !removals.includes(name)),
  );
  draft.ask(at, { check: "tableOptions", options });
  return [{ key, text: texts.join(", "), body: { [key]: options }, unset }];
};

const trashRetention: Planner = (draft, place, { trashRetention: given }, stored) => {
  const before = stored?.trashRetentionSeconds ?? USUAL.trashRetentionSeconds;
  if (given === undefined) {
    if (before !== USUAL.trashRetentionSeconds)
      draft.keep(`trashRetention of ${placeText(place)} (${durationText(before)})`, "only another value changes it");
    return [];
  }
  const seconds = secondsOf(given);
  if (seconds > MAX_TRASH_DAYS * 86_400)
    draft.fault([...place.at, "trashRetention"], `trashRetention must be at most ${MAX_TRASH_DAYS}d.`);
  if (seconds === before) return [];
  return [
    {
      key: "trashRetention",
      text: given,
      note: `Was: ${durationText(before)}`,
      body: { trashRetentionSeconds: seconds },
    },
  ];
};

const allowMetadataWrites: Planner = (draft, place, entry, stored) => {
  const key = "allowMetadataWrites";
  const before = stored?.[key] ?? false;
  const wanted = entry[key] ?? (before && !draft.prunes(`${key} of ${placeText(place)}`));
  return wanted === before ? [] : [{ key, text: String(wanted), body: { [key]: wanted }, closes: !wanted }];
};

const PLANNERS = [description, storage, allowedLocations, defaultTableOptions, trashRetention, allowMetadataWrites];

export const changedSettings: Planner = (...inputs) => PLANNERS.flatMap((planner) => planner(...inputs));
