import { search } from "../../catalog/search/search.ts";
import type { Handlers } from "../handler.ts";

export const searchHandlers = {
  search: ({ catalog, query }) => search(catalog, query),
} satisfies Handlers<"search">;
