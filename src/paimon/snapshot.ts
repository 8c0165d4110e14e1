import type { Snapshot } from "../generated/types.ts";
import { invalid } from "./errors.ts";
import { parseJson } from "./json.ts";
import { isInt64, isJsonObject, quote } from "./json-object.ts";

export type { Snapshot };

interface Kind {
  readonly name: string;
  readonly fits: (value: unknown) => boolean;
}

const LONG: Kind = { name: "a 64-bit integer", fits: isInt64 };
const ID: Kind = { name: "an id from 0 to 2^53", fits: (value) => Number.isSafeInteger(value) && Number(value) >= 0 };
const TEXT: Kind = { name: "text", fits: (value) => typeof value === "string" };
const TEXT_OR_NULL: Kind = { name: "text", fits: (value) => value === null || TEXT.fits(value) };
const TEXT_MAP: Kind = {
  name: "a map of text",
  fits: (value) => isJsonObject(value) && Object.values(value).every(optional(TEXT).fits),
};

function optional({ name, fits }: Kind): Kind {
  return { name, fits: (value) => value === undefined || value === null || fits(value) };
}

const FIELDS = Object.entries({
  version: optional(ID),
  uuid: optional(TEXT),
  id: ID,
  schemaId: ID,
  baseManifestList: TEXT_OR_NULL,
  baseManifestListSize: optional(LONG),
  deltaManifestList: TEXT_OR_NULL,
  deltaManifestListSize: optional(LONG),
  changelogManifestList: optional(TEXT),
  changelogManifestListSize: optional(LONG),
  indexManifest: optional(TEXT),
  commitUser: TEXT_OR_NULL,
  commitIdentifier: LONG,
  commitKind: TEXT,
  timeMillis: LONG,
  totalRecordCount: optional(LONG),
  deltaRecordCount: optional(LONG),
  changelogRecordCount: optional(LONG),
  watermark: optional(LONG),
  statistics: optional(TEXT),
  properties: optional(TEXT_MAP),
  nextRowId: optional(LONG),
});

/** Java cannot load a snapshot of any other kind, and so could neither read its table nor commit to it again. */
const COMMIT_KINDS = ["APPEND", "COMPACT", "OVERWRITE", "ANALYZE"];

/** Readers append these names to a folder of the table, so any other kind could lead them out of it. */
export function isPlainFileName(name: string): boolean {
  return /^(?!.*\.\.)\w[\w.-]{0,254}$/.test(name);
}

/** The fields that name a file, and whether every reader needs that file. */
const FILE_FIELDS = [
  ["baseManifestList", true],
  ["deltaManifestList", true],
  ["changelogManifestList", false],
  ["indexManifest", false],
  ["statistics", false],
] as const;

function checkFileNames(snapshot: Snapshot): void {
  for (const [field, required] of FILE_FIELDS) {
    const name = snapshot[field] ?? null;
    if (name === null ? !required : isPlainFileName(name)) continue;
    const given = name === null ? "null" : quote(name);
    throw invalid(
      `The ${field} of snapshot ${snapshot.id} is ${given}, which no reader could open. Give the plain name of the file, without a folder.`,
    );
  }
}

/** For a snapshot that is about to become a head, beyond what the contract checks. Its files are not looked for. */
export function checkNewSnapshot(snapshot: Snapshot): void {
  const { id, schemaId, version, commitKind } = snapshot;
  if (id < 1 || schemaId < 0) throw invalid("A snapshot's id starts at 1, and its schemaId at 0.");
  if (!ID.fits(version ?? 0)) throw invalid(`${version} is not a snapshot version.`);
  if (!COMMIT_KINDS.includes(commitKind)) {
    throw invalid(`A snapshot's commitKind must be one of ${COMMIT_KINDS.join(", ")}.`);
  }
  checkFileNames(snapshot);
}

/** @param what Names the file in the error. */
export function assertSnapshot(value: unknown, what: string): asserts value is Snapshot {
  const remedy = "Restore the file from a backup, or remove it.";
  if (!isJsonObject(value)) throw invalid(`${what} is not a JSON object. ${remedy}`);
  for (const [field, kind] of FIELDS) {
    if (!kind.fits(Object.hasOwn(value, field) ? value[field] : undefined)) {
      throw invalid(`${what} is damaged: "${field}" must be ${kind.name}. ${remedy}`);
    }
  }
}

/** Reads a snapshot or changelog file, keeping every field, known or not. */
export function parseSnapshotFile(text: string): Snapshot {
  const value = parseJson(text, "The snapshot file");
  assertSnapshot(value, "The snapshot file");
  return value;
}
