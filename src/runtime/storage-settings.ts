import { validate } from "../api/validate.ts";
import type { StorageSettings } from "../generated/types.ts";
import { validators } from "../generated/validators.js";
import { SetupError } from "./setup-error.ts";

export function checkStorageSettings(storage: StorageSettings, setting: string): StorageSettings {
  validate(validators.createCatalog.body, { name: "default", storage }, setting);
  return storage;
}

/** @param json The `storage` of a catalog in the administration API. */
export function parseStorageSettings(json: string): StorageSettings {
  let storage: StorageSettings;
  try {
    storage = JSON.parse(json);
  } catch {
    // The parser's own message would quote the text, keys included.
    throw new SetupError("LAKEWARD_STORAGE is not valid JSON.");
  }
  return checkStorageSettings(storage, "LAKEWARD_STORAGE");
}
