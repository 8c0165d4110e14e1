import { listTrash, restore } from "../../catalog/trash/entries.ts";
import { purgeNow } from "../../catalog/trash/purge.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const trashHandlers = {
  listTrash: ({ catalog, query }) => paged("entries", listTrash(catalog, query)),
  restoreFromTrash: ({ catalog, path, body }) => restore(catalog, path.id, body),
  purgeFromTrash: ({ catalog, path }) => purgeNow(catalog, path.id),
} satisfies Handlers<"trash">;
