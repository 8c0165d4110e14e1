import { TASKS } from "../../../expression/tasks.ts";
import type { MaintenanceEntry, TableEntry } from "../../../generated/setup/types.ts";
import type { CopySettings, MaintenanceSettings } from "../../../generated/types.ts";
import { MAX_AGE_DAYS } from "../../iceberg-text.ts";
import { windowText } from "../../maintenance-text.ts";
import { didYouMean, type Path } from "../faults.ts";
import { USUAL } from "../state.ts";
import { durationText, isSame, secondsOf } from "../values.ts";
import type { Draft, Step } from "./draft.ts";
import { type Place, placeText, tablePath } from "./place.ts";

/** The engine that is named, or the one in use there, or the only one that there will be. */
function engineFor(draft: Draft, at: Path, named: string | undefined, inUse: string | undefined): string | undefined {
  const { setup, state, prune } = draft.inputs;
  const declared = Object.keys(setup.engines ?? {});
  const known = new Set([...declared, ...state.engines.keys()]);
  const staying = prune && setup.engines ? declared : [...known];
  const engine = named ?? inUse ?? (staying.length === 1 ? staying[0] : undefined);
  if (engine === undefined)
    draft.fault(
      at,
      staying.length === 0
        ? "This needs an engine. Add one under engines."
        : `There are several engines. Name one of ${staying.join(", ")}.`,
    );
  else if (known.has(engine)) draft.named.add(`engine:${engine}`);
  else
    draft.fault(
      [...at, "engine"],
      `There is no engine ${engine}, in the file or on the server.${didYouMean(engine, known)}`,
    );
  return engine;
}

function maintenanceText({ tasks, engine, window, maxJobs, orphanDays }: MaintenanceSettings): string {
  const parts = [
    tasks.join(", ") || "off",
    engine && `on ${engine}`,
    window && windowText(window),
    maxJobs !== USUAL.maxJobs && `maxJobs ${maxJobs}`,
    orphanDays !== USUAL.orphanDays && `orphanDays ${orphanDays}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function copiesText({ maxAgeSeconds, engine }: CopySettings): string {
  return `at most ${durationText(maxAgeSeconds)} old; on ${engine}`;
}

function removeSetting(draft: Draft, setting: object, step: Omit<Step, "action">): void {
  if (draft.inputs.prune) draft.replaced.add(setting);
  draft.remove(step);
}

export function planMaintenance(draft: Draft, place: Place, entry: MaintenanceEntry | undefined): void {
  const { catalog, resource } = place;
  const { database, table } = resource;
  const level = table !== undefined ? "table" : database !== undefined ? "database" : "catalog";
  const request = { path: { catalog }, query: { database, table } };
  const [before, at] = [place.present?.maintenance, [...place.at, "maintenance"]];
  const name = `maintenance of ${placeText(place)}`;
  if (!entry) {
    if (!before) return;
    const note = level === "catalog" ? undefined : "The policy above it then applies, if there is one.";
    const stage = `${level}MaintenanceEnds` as const;
    const text = `${name}: ${maintenanceText(before)}`;
    removeSetting(draft, before, { text, note, at, stage, work: (call) => call("deleteMaintenancePolicy", request) });
    return;
  }
  const { window, maxJobs = USUAL.maxJobs, orphanDays = USUAL.orphanDays } = entry;
  const tasks = TASKS.filter((task) => entry.tasks.includes(task));
  const engine = tasks.length > 0 || entry.engine ? engineFor(draft, at, entry.engine, before?.engine) : undefined;
  const body = { tasks, engine, window, maxJobs, orphanDays };
  if (isSame(before, body)) return;
  draft.ask(at, { check: "maintenance", settings: body });
  if (level === "table") draft.ask(at, { check: "table", ...tablePath(place), setting: "maintenance" });
  if (before) draft.replaced.add(before);
  draft.add({
    action: before ? "change" : "add",
    text: `${name}: ${maintenanceText(body)}`,
    note: before && `Was: ${maintenanceText(before)}`,
    at,
    stage: `${level}Maintenance`,
    work: (call) => call("setMaintenancePolicy", { ...request, body }),
  });
}

function maxAgeOf(draft: Draft, at: Path, duration: string): number {
  const seconds = secondsOf(duration);
  if (seconds < 1 || seconds > MAX_AGE_DAYS * 86_400) draft.fault(at, `The age must be from 1s to ${MAX_AGE_DAYS}d.`);
  return seconds;
}

/** Copies let narrowed readers in, so they end before access changes and begin after it. */
export function planCopies(draft: Draft, place: Place, { copies }: TableEntry): void {
  const [before, at, path] = [place.present?.copies, [...place.at, "copies"], tablePath(place)];
  const name = `protected copies of ${placeText(place)}`;
  if (!copies) {
    if (!before) return;
    const note = "They are deleted, and narrowed readers without a trusted credential can no longer read the table.";
    removeSetting(draft, before, {
      text: name,
      note,
      at,
      stage: "closing",
      work: (call) => call("deleteProtectedCopies", { path }),
    });
    return;
  }
  const body = {
    maxAgeSeconds: maxAgeOf(draft, [...at, "maxAge"], copies.maxAge),
    engine: engineFor(draft, at, copies.engine, before?.engine),
  };
  if (isSame(before, body)) return;
  draft.ask(at, { check: "table", ...path, setting: "copies" });
  if (before) draft.replaced.add(before);
  draft.add({
    action: before ? "change" : "add",
    text: `${name}: ${copiesText(body)}`,
    note: before && `Was: ${copiesText(before)}`,
    at,
    stage: "opening",
    work: (call) => call("setProtectedCopies", { path, body }),
  });
}

export function planIcebergMaxAge(draft: Draft, place: Place, { icebergMaxAge }: TableEntry): void {
  const [before, at, path] = [place.present?.icebergMaxAgeSeconds, [...place.at, "icebergMaxAge"], tablePath(place)];
  const text = (seconds: number): string => `Iceberg maximum age of ${placeText(place)}: ${durationText(seconds)}`;
  if (icebergMaxAge === undefined) {
    if (before)
      draft.remove({ text: text(before), at, stage: "closing", work: (call) => call("deleteIcebergMaxAge", { path }) });
    return;
  }
  const seconds = maxAgeOf(draft, at, icebergMaxAge);
  if (seconds === before) return;
  draft.ask(at, { check: "table", ...path, setting: "icebergMaxAge" });
  draft.add({
    action: before ? "change" : "add",
    text: text(seconds),
    note: before ? `Was: ${durationText(before)}` : undefined,
    at,
    stage: "opening",
    work: (call) => call("setIcebergMaxAge", { path, body: { seconds } }),
  });
}
