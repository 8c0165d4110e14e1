import type { Secret, StorageEntry } from "../../../generated/setup/types.ts";
import type { AlterCatalogRequest, Catalog, StorageSettings } from "../../../generated/types.ts";
import type { Path } from "../faults.ts";
import { storageEntry } from "../storage.ts";
import type { Draft } from "./draft.ts";

type Leaf = string | Secret;

/** A stored secret is never sent to a new address, so a change of any of these takes every secret again. */
const ADDRESSES = [
  "type",
  "cluster",
  "endpoint",
  "endpoints",
  "clientEndpoint",
  "region",
  "pathStyle",
  "vending.endpoint",
];

function isSecret(value: unknown): value is Secret {
  return typeof value === "object" && value !== null && "env" in value;
}

/** By dotted path. */
function leavesOf(value: unknown, path: readonly string[] = []): [string, Leaf][] {
  if (value === undefined) return [];
  if (isSecret(value)) return [[path.join("."), value]];
  if (typeof value !== "object" || value === null || Array.isArray(value)) return [[path.join("."), String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

function fieldsOf(entry: StorageEntry | undefined): Map<string, Leaf> {
  return new Map(leavesOf(entry).filter(([field, value]) => field !== "vending.type" || value !== "none"));
}

/** The entry is the API's settings with a reference in the place of each secret. */
function resolved({ inputs: { secrets } }: Draft, entry: StorageEntry): StorageSettings {
  return JSON.parse(JSON.stringify(entry), (_key, value) =>
    isSecret(value) ? (secrets.valueOf(value) ?? "unset") : value,
  );
}

export interface StorageChanges {
  readonly body: Pick<AlterCatalogRequest, "storage" | "storageChange">;
  readonly texts: string[];
  readonly unset: string[];
  /** The new settings let engines' keys reach more than a table. */
  readonly opens: boolean;
}

/** Undefined if the stored settings are the file's. A secret whose variable is not set counts as unchanged. */
export function storageChanges(
  draft: Draft,
  at: Path,
  entry: StorageEntry,
  catalog: Catalog | undefined,
): StorageChanges | undefined {
  const { secrets } = draft.inputs;
  const stored =
    catalog?.hasOwnStorage && catalog.storage ? storageEntry(catalog.storage, (env) => ({ env })) : undefined;
  const [wanted, present] = [fieldsOf(entry), fieldsOf(stored)];
  const changed = [...new Set([...wanted.keys(), ...present.keys()])].filter((field) => {
    const value = wanted.get(field);
    if (!isSecret(value)) return value !== present.get(field);
    const secret = secrets.valueOf(value);
    return (
      secret !== undefined &&
      !(catalog && draft.ask(at, { check: "storageSecret", catalog: catalog.name, field, secret }).isCurrent)
    );
  });
  if (changed.length === 0) return undefined;

  const storage = resolved(draft, entry);
  draft.ask(at, { check: "storage", storage });
  const texts = changed.map((field) => {
    const value = wanted.get(field);
    if (value === undefined) return `without ${field}`;
    return isSecret(value) ? `${field} from $${value.env}` : `${field}=${value}`;
  });
  const isWhole = changed.some((field) => ADDRESSES.includes(field));
  const isSent = (part: string): boolean => isWhole || changed.some((field) => field.startsWith(`${part}.`));
  const needed = [...wanted].flatMap(([field, value]) =>
    isSecret(value) && isSent(field.split(".")[0] ?? "") ? value : [],
  );
  const opens = wanted.get("vending.type") === "static" || wanted.get("vending.allowBucketListing") === "true";
  const facts = { texts, unset: secrets.unset(...needed), opens };
  if (isWhole || storage.type === "hdfs") return { ...facts, body: { storage } };
  const { type, credentials, vending = { type: "none" } } = storage;
  const storageChange = {
    type,
    credentials: isSent("credentials") ? credentials : undefined,
    vending: isSent("vending") ? vending : undefined,
  };
  return { ...facts, body: { storageChange } };
}
