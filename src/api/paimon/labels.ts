import { deleteLabel, getLabel, listLabels, upsertLabel } from "../../catalog/labels/labels.ts";
import type { Handlers } from "../handler.ts";
import { pagedSparsely } from "../paged.ts";

export const labelHandlers = {
  listLabels: ({ catalog, query }) => pagedSparsely("labels", listLabels(catalog, query)),
  getLabel: ({ catalog, body }) => getLabel(catalog, body),
  upsertLabel: ({ catalog, body }) => upsertLabel(catalog, body),
  deleteLabel: ({ catalog, body }) => deleteLabel(catalog, body),

  listLabelsByPath: ({ catalog, path, query }) => pagedSparsely("labels", listLabels(catalog, { ...path, ...query })),
  getLabelByPath: ({ catalog, path }) => getLabel(catalog, path),
  upsertLabelByPath: ({ catalog, path, body }) => upsertLabel(catalog, { ...path, value: body.value }),
  deleteLabelByPath: ({ catalog, path }) => deleteLabel(catalog, path),
} satisfies Handlers<"labels">;
