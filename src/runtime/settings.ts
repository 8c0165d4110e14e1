/** The catalog's own settings, for the command line, which reaches the catalog only through the runtime. */
export { type OidcFlags, oidcSettings } from "../access/oidc-settings.ts";
export { createSecrets } from "../access/secrets.ts";
export { DEFAULT_AUDIT_DAYS, DEFAULT_AUDIT_ROWS } from "../catalog/audit/retention.ts";
