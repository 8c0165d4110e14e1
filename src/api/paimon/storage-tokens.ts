import { getTableToken } from "../../catalog/storage-tokens.ts";
import type { Handlers } from "../handler.ts";

export const storageTokenHandlers = {
  getTableToken: ({ catalog, engine, table }) => getTableToken(catalog, table, engine),
} satisfies Pick<Handlers<"dataAccess">, "getTableToken">;
