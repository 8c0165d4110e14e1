import type { Api } from "./api.ts";
import { uniqueName } from "./tables.ts";
import { newUser } from "./users.ts";

/** The API, with a new catalog in its path. */
export async function inNewCatalog(admin: Api, settings = {}) {
  const { name } = await admin.call("createCatalog", { body: { name: uniqueName("c"), ...settings } });
  return admin.at({ prefix: name, catalog: name });
}

/** The same API as a new user, who holds these grants in its catalog. */
export async function userWith(admin: Api, ...grants) {
  const { api, principal } = await newUser({ admin });
  for (const grant of grants) await admin.call("grantPermission", { body: { ...grant, principal } });
  return { ...api, principal };
}

export function onTable({ path: { database, table } }, access) {
  return { resource: { type: "TABLE", database, table }, access };
}
