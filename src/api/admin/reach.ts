import { explainAccess } from "../../catalog/permissions/explain.ts";
import { listNarrowedReaders } from "../../catalog/permissions/narrowed-readers.ts";
import { listRoleReach, listUserReach } from "../../catalog/permissions/reach.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const reachHandlers = {
  explainAccess: ({ catalog, body }) => explainAccess(catalog, body),
  listUserReach: ({ server, path, query }) => listUserReach(server, path.name, query),
  listRoleReach: ({ server, path, query }) => listRoleReach(server, path.name, query),
  listNarrowedReaders: ({ server, query }) => paged("readers", listNarrowedReaders(server, query)),
} satisfies Handlers<"reach">;
