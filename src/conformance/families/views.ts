import type { ViewChange } from "../../generated/types.ts";
import { type Check, optional, required } from "../check.ts";
import { expectList } from "../pages.ts";
import { ABSENT, inAnyOrder, TEXT, TEXT_MAP } from "../pattern.ts";
import type { Probe } from "../probe.ts";
import { addView, CONFLICT, FIELDS, missing, NOT_FOUND, VIEW } from "../samples.ts";

const path = { view: "recent" };

async function withView(probe: Probe): Promise<Probe> {
  const database = await probe.newDatabase();
  await addView(database, path.view);
  return database;
}

function altering(...changes: ViewChange[]): { path: typeof path; body: { changes: ViewChange[] } } {
  return { path, body: { changes } };
}

export const viewChecks: Check[] = [
  required(
    "views.none",
    "A database without views has an empty list, and a missing view is 404.",
    "Flink lists views whenever it lists tables, and tries a view when a table is missing.",
    async (probe) => {
      const database = await probe.newDatabase();
      await database.call("listViews", {}, { views: [] });
      await database.refuse("getView", { path }, NOT_FOUND);
    },
  ),
  required(
    "views.lifecycle",
    "A view is created once, read and dropped once.",
    "CREATE VIEW and DROP VIEW. Java fails on null options or dialects.",
    async (probe) => {
      const database = await withView(probe);
      const schema = { fields: FIELDS, query: VIEW.query, dialects: TEXT_MAP, options: TEXT_MAP };
      await database.call("getView", { path }, { id: TEXT, name: path.view, schema });
      await database.refuse(
        "createView",
        { body: { identifier: database.identifier(path.view), schema: VIEW } },
        CONFLICT,
      );
      await database.call("dropView", { path });
      await database.refuse("dropView", { path }, NOT_FOUND);
    },
  ),
  required(
    "views.lists",
    "Views are paged, by name and with their definitions.",
    "SHOW VIEWS, and Java's listViewDetailsPaged.",
    async (probe) => {
      const database = await withView(probe);
      await addView(database, "older");
      await expectList(
        probe,
        "views",
        (pageToken) => database.call("listViews", { query: { maxResults: 1, pageToken } }),
        inAnyOrder("older", "recent"),
      );
      const viewDetails = [{ name: "recent", schema: { query: VIEW.query } }];
      await database.call("listViewDetails", { query: { viewNamePattern: "rec%" } }, { viewDetails });
    },
  ),
  required(
    "views.dialects",
    "A dialect is added, updated and dropped, and errors name it.",
    "The alter_view_dialect procedure. Java takes any other 404 for a missing view.",
    async (probe) => {
      const database = await withView(probe);
      const add: ViewChange = { action: "addDialect", dialect: "spark", query: "SELECT 1" };
      const drop: ViewChange = { action: "dropDialect", dialect: "spark" };
      await database.call("alterView", altering(add));
      await database.refuse("alterView", altering(add), { code: 409, resourceName: "spark" });
      await database.call("alterView", altering({ action: "updateDialect", dialect: "spark", query: "SELECT 2" }));
      await database.call("getView", { path }, { schema: { dialects: { spark: "SELECT 2" } } });
      await database.call("alterView", altering(drop));
      await database.call("getView", { path }, { schema: { dialects: { spark: ABSENT } } });
      await database.refuse("alterView", altering(drop), missing("DIALECT", "spark"));
    },
  ),
  required(
    "views.rename",
    "A renamed view has only its new name.",
    "Java's renameView takes 404 for a missing source.",
    async (probe) => {
      const database = await withView(probe);
      const body = { source: database.identifier(path.view), destination: database.identifier("latest") };
      await database.call("renameView", { body });
      await database.call("listViews", {}, { views: ["latest"] });
      await database.refuse("renameView", { body: { ...body, destination: database.identifier("other") } }, NOT_FOUND);
    },
  ),
  optional(
    "views.across-databases",
    "Views are listed across databases.",
    "Java's listViewsPagedGlobally.",
    async (probe) => {
      const database = await withView(probe);
      const query = { databaseNamePattern: database.database };
      await probe.call("listViewsGlobally", { query }, { views: [database.identifier(path.view)] });
    },
  ),
];
