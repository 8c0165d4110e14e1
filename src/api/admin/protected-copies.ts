import { deleteCopySettings, setCopySettings } from "../../catalog/copy-upkeep/settings.ts";
import { getProtectedCopies } from "../../catalog/copy-upkeep/status.ts";
import type { Handlers } from "../handler.ts";

export const protectedCopyHandlers = {
  getProtectedCopies: ({ catalog, table }) => getProtectedCopies(catalog, table),
  setProtectedCopies: ({ catalog, table, body }) => setCopySettings(catalog, table, body),
  deleteProtectedCopies: ({ catalog, table }) => deleteCopySettings(catalog, table),
} satisfies Handlers<"protectedCopies">;
