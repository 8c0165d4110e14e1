/** Checks of the settings that the command, the library and the Worker all take. */
import { SetupError } from "./setup-error.ts";

const OWN_ROUTES = ["v1", "admin", "health", "console", "testing"];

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
