import { tableRef } from "../../catalog/state/ref.ts";
import { getTableToken } from "../../catalog/storage-tokens.ts";
import type { Handlers } from "../handler.ts";

export const storageTokenHandlers = {
  getTableToken: ({ catalog, path }) => getTableToken(catalog, tableRef(path)),
} satisfies Pick<Handlers<"dataAccess">, "getTableToken">;
