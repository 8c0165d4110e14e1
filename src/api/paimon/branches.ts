import { createBranch, dropBranch, listBranches, renameBranch } from "../../catalog/history/branches.ts";
import { listConsumers, resetConsumer } from "../../catalog/history/consumers.ts";
import { forwardBranch } from "../../catalog/history/forward.ts";
import { createTag, deleteTag, getTag, listTags } from "../../catalog/history/tags.ts";
import { tableRef } from "../../catalog/state/ref.ts";
import type { Handlers } from "../handler.ts";
import { paged } from "../paged.ts";

export const branchHandlers = {
  listBranches: async ({ catalog, path }) => ({ branches: await listBranches(catalog, tableRef(path)) }),
  createBranch: ({ catalog, path, body }) => createBranch(catalog, tableRef(path), body),
  dropBranch: ({ catalog, path }) => dropBranch(catalog, tableRef(path), path.branch),
  renameBranch: ({ catalog, path, body }) => renameBranch(catalog, tableRef(path), path.branch, body.toBranch),
  forwardBranch: ({ catalog, path, body }) => forwardBranch(catalog, tableRef(path), path.branch, body),
  listTags: ({ catalog, path, query }) => paged("tags", listTags(catalog, tableRef(path), query)),
  createTag: ({ catalog, path, body }) => createTag(catalog, tableRef(path), body),
  getTag: ({ catalog, path }) => getTag(catalog, tableRef(path), path.tag),
  deleteTag: ({ catalog, path }) => deleteTag(catalog, tableRef(path), path.tag),
  listConsumers: ({ catalog, path, query }) => paged("consumers", listConsumers(catalog, tableRef(path), query)),
  resetConsumer: ({ catalog, path, body }) => resetConsumer(catalog, tableRef(path), body),
} satisfies Handlers<"branches" | "tags" | "consumers">;
