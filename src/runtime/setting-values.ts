/** Checks of the settings that the command, the library and the Worker all take. */
import { validate } from "../api/validate.ts";
import type { StorageSettings } from "../generated/types.ts";
import { validators } from "../generated/validators.js";
import { SetupError } from "./setup-error.ts";

const OWN_ROUTES = ["v1", "admin", "health", "console", "testing"];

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

/** Gives it a leading slash and no trailing one. */
export function parseBasePath(text: string, setting: string): string {
  const segments = text.split("/").filter(Boolean);
  if (!segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment))) {
    throw new SetupError(`${setting} must be a plain path, such as /catalog.`);
  }
  // The server also answers without the base path, which would be ambiguous for these.
  if (OWN_ROUTES.includes(segments.join("/"))) {
    throw new SetupError(`${setting} must be another path: the server's own routes begin with that.`);
  }
  return segments.map((segment) => `/${segment}`).join("");
}

/** A secret that came from a file often ends in a line break. */
export function parseAdminToken(text: string, setting = "LAKEWARD_ADMIN_TOKEN"): string {
  if (/^[ -~]+$/.test(text.trim())) return text.trim();
  throw new SetupError(`${setting} must be one line of ASCII, since clients send it in a header.`);
}
