import { getTableToken } from "../../catalog/storage-tokens.ts";
import type { Handlers } from "../handler.ts";

export const storageTokenHandlers = {
  getTableToken: ({ catalog, table }) => getTableToken(catalog, table),
} satisfies Pick<Handlers<"dataAccess">, "getTableToken">;
