import { type Check, optional } from "../check.ts";
import { errorOf } from "../exchange.ts";
import { expectList } from "../pages.ts";
import { inAnyOrder } from "../pattern.ts";
import { type Probe, Skipped } from "../probe.ts";
import { CONFLICT, NOT_FOUND, newTable, VIEW } from "../samples.ts";

const path = { semanticView: "revenue" };

/** Writes a model over the probe's table, and expects it back byte for byte. */
async function upsert(table: Probe, semanticView: string, measure: string): Promise<void> {
  const content = `# Größe  \nversion: 0.1\nsource: ${table.database}.${table.table}\nmeasures:\n  - name: total\n    expr: ${measure}\n\n`;
  const definition = { format: "databricks-yaml", content };
  const exchange = await table.send("upsertSemanticView", { path: { semanticView }, body: { definition } });
  if (errorOf(exchange)?.code === 400) throw new Skipped("The server refuses a databricks-yaml model, as it may.");
  table.accept("upsertSemanticView", exchange, { name: semanticView, definition });
  await table.call("getSemanticView", { path: { semanticView } }, { name: semanticView, definition });
}

export const semanticViewChecks: Check[] = [
  optional(
    "semantic-views.lifecycle",
    "A semantic view is kept byte for byte, replaced, listed and dropped.",
    "Java's semantic view calls, from 2.1.",
    async (probe) => {
      const table = await newTable(probe);
      await upsert(table, path.semanticView, "SUM(id)");
      await upsert(table, path.semanticView, "MAX(id)");
      await upsert(table, "volume", "COUNT(id)");
      await expectList(
        table,
        "semanticViews",
        (pageToken) => table.call("listSemanticViews", { query: { maxResults: 1, pageToken } }),
        inAnyOrder("revenue", "volume"),
      );
      await table.call("dropSemanticView", { path });
      await table.refuse("getSemanticView", { path }, NOT_FOUND);
    },
  ),
  optional(
    "semantic-views.namespace",
    "A semantic view takes its name from SQL views, but is not listed among them.",
    "Engines load every listed view as SQL.",
    async (probe) => {
      const table = await newTable(probe);
      await upsert(table, path.semanticView, "SUM(id)");
      await table.refuse(
        "createView",
        { body: { identifier: table.identifier(path.semanticView), schema: VIEW } },
        CONFLICT,
      );
      await table.call("listViews", {}, { views: [] });
    },
  ),
];
