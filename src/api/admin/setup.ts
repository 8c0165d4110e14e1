import { changeAccess } from "../../catalog/setup/change-access.ts";
import { checkSetup } from "../../catalog/setup/check.ts";
import { listObjectSetups } from "../../catalog/setup/list.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const setupHandlers = {
  listObjectSetups: ({ catalog, query }) => paged("objects", listObjectSetups(catalog, query)),
  checkSetup: ({ server, body }) => checkSetup(server, body.checks),
  changeAccess: ({ server, body }) => changeAccess(server, body),
} satisfies Handlers<"setup">;
