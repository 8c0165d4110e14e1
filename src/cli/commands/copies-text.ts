import {
  ageText,
  COPY_STATES,
  copyRules,
  isStored,
  readerNames,
  readersOf,
  storageText,
  unservedText,
} from "../../client/copies-text.ts";
import { maxAgeText } from "../../client/iceberg-text.ts";
import { bytes, count, counted } from "../../expression/quantities.ts";
import type { ProtectedCopies, ProtectedCopy } from "../../generated/types.ts";
import { aligned, time } from "../remote/output.ts";

const HEADINGS = { filter: "Filter", mask: "Mask", hidden: "Hidden" } as const;

function copyText(copy: ProtectedCopy): string {
  const { id, state, cause, principals, refreshedAt, recordCount, fileCount, fileSizeInBytes } = copy;
  const names = readerNames(copy);
  const lines = [
    ["Copy", id],
    ["State", COPY_STATES[state]],
    ["Cause", cause],
    ["Readers", count(copy.readerCount) + (names && `: ${names}`)],
    ["Rules of", principals.join(", ")],
    ...copyRules(copy).map(({ kind, text }) => [HEADINGS[kind], text]),
    ["Age", ageText(copy)],
    ["Refreshed", time(refreshedAt)],
    ["Rows", recordCount === undefined ? "" : count(recordCount)],
    ["Size", fileCount === undefined ? "" : `${bytes(fileSizeInBytes)} in ${counted(fileCount, "file")}`],
  ];
  return aligned(lines.filter(([, value]) => value));
}

export function statusText(status: ProtectedCopies): string {
  const { settings, obstacle, copies } = status;
  const summary = [
    ["Protected copies", settings ? "on" : "off"],
    ["Maximum age", settings && maxAgeText(settings.maxAgeSeconds)],
    ["Engine", settings?.engine],
    ["Would store", !settings && copies.length > 0 && storageText(status)],
    ["Obstacle", obstacle],
  ];
  return [
    aligned(summary.filter(([, value]) => value)),
    ...(copies.length > 0 ? copies.map(copyText) : ["No rule binds a reader of this table, so no copy is needed."]),
  ].join("\n\n");
}

function contentText(copy: ProtectedCopy): string {
  const rules = copyRules(copy);
  const of = (wanted: string): string[] => rules.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  const filters = of("filter").map((text, _, all) => (all.length > 1 ? `(${text})` : text));
  return [
    filters.length > 0 ? `the rows where ${filters.join(" AND ")}` : "every row",
    copy.hiddenColumns.length > 0 ? `every column but ${copy.hiddenColumns.join(", ")}` : "every column",
    ...of("mask"),
  ].join("; ");
}

/** What copies store, with a line for each. */
export function planLines(status: ProtectedCopies, verb: "will" | "would", engine: string | undefined): string[] {
  const stored = status.copies.filter(isStored);
  if (status.copies.length === 0)
    return ["No rule binds a reader of this table yet, so nothing is stored until one does."];
  if (stored.length === 0) return unservedText(status);
  return [
    `${engine ? `Engine ${engine}` : "An engine"} ${verb} keep ${storageText(status)}:`,
    ...stored.map((copy) => `  For ${readersOf([copy])} with ${copy.principals.join(", ")}: ${contentText(copy)}`),
    ...unservedText(status),
  ];
}
