import type { Api } from "../support/api.ts";

/** A resource of the given type, with its names taken from the API's path. */
export function resourceAt({ path }: Api, type) {
  const { database } = path;
  const names = {
    DATABASE: { database },
    DATABASE_ALL: { database },
    TABLE: { database, table: path.table },
    COLUMN: { database, table: path.table },
  };
  return { type, ...names[type] };
}

export function grant(api: Api, type, access, { principal }, terms = {}) {
  return api.call("grantPermission", { body: { resource: resourceAt(api, type), access, principal, ...terms } });
}

/** Moves the server's clock past the expiry of what is granted, and gives that expiry. */
export async function expired(server, granting: (terms: { expireTime: string }) => Promise<unknown>) {
  const expireTime = new Date(server.services.now() + 60_000).toISOString().replace(/\.\d+Z/, "Z");
  await granting({ expireTime });
  server.advance(60_000);
  return expireTime;
}

export function revoke(api: Api, type, access, { principal }) {
  return api.call("revokePermission", { body: { resource: resourceAt(api, type), access, principal } });
}

export function listGrants(api: Api, type, query = {}) {
  const { type: resourceType, ...names } = resourceAt(api, type);
  return api.call("listPermissions", { query: { resourceType, ...names, ...query } });
}

/** The HTTP status in which a call ends. */
export function statusOf(call: Promise<unknown>) {
  return call.then(
    () => 200,
    (error) => error.status ?? Promise.reject(error),
  );
}
