import type { Identifier } from "../../../generated/types.ts";
import { stringifyJson } from "../../../paimon/json.ts";
import { newSchema } from "../../../paimon/schema/create.ts";
import type { StoredSchema } from "../../../paimon/schema/table-schema.ts";
import { inSlices } from "../../../paimon/slices.ts";
import { changeTable } from "../../changes/change.ts";
import type { Change } from "../../changes/intent.ts";
import type { CatalogContext } from "../../core/context.ts";
import { alterDefinition, type Precondition } from "../../core/objects/write.ts";
import { isPaimonTable, schemaOf, type TableState } from "../../state/table.ts";
import { alteredSchema, checkPartitionsStay, schemaChange } from "../../tables/alter.ts";
import type { ViewDefinition } from "../../views.ts";
import { findView, openMain } from "../lookup.ts";
import { type HiveTable, toHiveTable } from "./model.ts";
import { recordOf } from "./record.ts";
import { type Revision, revisionOf } from "./revision.ts";
import { versionContent } from "./versions.ts";

/** Gives the table's whole new definition. It sees the table while that is held, and may be called more than once. */
export type Redefine = (current: HiveTable) => HiveTable;

async function revisedSchema(context: CatalogContext, state: TableState, revision: Revision): Promise<StoredSchema> {
  if ("changes" in revision) return alteredSchema(context, state, revision.changes);
  const env = { now: context.services.now(), defaults: {}, branches: [] };
  return { ...(await inSlices(context.services, newSchema(revision.schema, env))), id: schemaOf(state.branch).id + 1 };
}

/** The change that stores a new schema and new attributes together. */
export async function planRedefinition(
  context: CatalogContext,
  held: TableState,
  redefine: Redefine,
  archive: boolean,
): Promise<Change> {
  const current = recordOf(held);
  const revision = revisionOf(current, redefine(toHiveTable(current)));
  const schema = await revisedSchema(context, held, revision);
  if (!isPaimonTable(held)) await checkPartitionsStay(context, held, schema);

  const change = schemaChange(context, held, schema);
  const definition = stringifyJson({ attributes: revision.attributes });
  const former = archive ? { versionId: current.schema.id, content: versionContent(current) } : null;
  const effects = [...change.effects, { do: "redefine", branchId: held.branch.id, definition, former } as const];
  return { ...change, effects, renumbered: "schema" in revision };
}

export interface AlterOptions {
  /** Keeps the replaced definition as a version. That is the default. */
  readonly archive?: boolean | undefined;
  readonly precondition?: Precondition | undefined;
}

export async function redefineTable(
  context: CatalogContext,
  name: Identifier,
  redefine: Redefine,
  { archive = true, precondition }: AlterOptions = {},
): Promise<void> {
  const state = await openMain(context, name, "alter");
  await changeTable(context, state, { precondition }, (held) => planRedefinition(context, held, redefine, archive));
}

/** One request's definition, read as whichever of the two its name turns out to stand for. */
export interface NewDefinition {
  readonly asTable: Redefine;
  asView(): ViewDefinition;
}

export async function redefineTableOrView(
  context: CatalogContext,
  name: Identifier,
  definition: NewDefinition,
  options: AlterOptions,
): Promise<void> {
  const view = await findView(context, name, "ALTER");
  if (view) await alterDefinition(context, view, replacingView(definition.asView()), options.precondition);
  else await redefineTable(context, name, definition.asTable, options);
}

/** Other engines' dialects are kept for as long as the query stays the same. */
export function replacingView(next: ViewDefinition): (current: ViewDefinition) => ViewDefinition {
  return ({ dialects, query }) => ({ ...next, dialects: { ...(query === next.query && dialects), ...next.dialects } });
}
