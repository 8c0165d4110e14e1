import { createBranch, dropBranch, listBranches, renameBranch } from "../../catalog/history/branches.ts";
import { listConsumers, resetConsumer } from "../../catalog/history/consumers.ts";
import { forwardBranch } from "../../catalog/history/forward.ts";
import { createTag, deleteTag, getTag, listTags } from "../../catalog/history/tags.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const branchHandlers = {
  listBranches: async ({ catalog, table }) => ({ branches: await listBranches(catalog, table) }),
  createBranch: ({ catalog, table, body }) => createBranch(catalog, table, body),
  dropBranch: ({ catalog, table, path }) => dropBranch(catalog, table, path.branch),
  renameBranch: ({ catalog, table, path, body }) => renameBranch(catalog, table, path.branch, body.toBranch),
  forwardBranch: ({ catalog, table, path, body }) => forwardBranch(catalog, table, path.branch, body),
  listTags: ({ catalog, table, query }) => paged("tags", listTags(catalog, table, query)),
  createTag: ({ catalog, table, body }) => createTag(catalog, table, body),
  getTag: ({ catalog, table, path }) => getTag(catalog, table, path.tag),
  deleteTag: ({ catalog, table, path }) => deleteTag(catalog, table, path.tag),
  listConsumers: ({ catalog, table, query }) => paged("consumers", listConsumers(catalog, table, query)),
  resetConsumer: ({ catalog, table, body }) => resetConsumer(catalog, table, body),
} satisfies Handlers<"branches" | "tags" | "consumers">;
