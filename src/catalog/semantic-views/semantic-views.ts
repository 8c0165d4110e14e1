import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Identifier, SemanticView, SemanticViewDefinition } from "../../generated/types.ts";
import { alreadyExists, CatalogError, invalid, NameClash, unavailable } from "../../paimon/errors.ts";
import { RawJson, type Renderable, utf8 } from "../../paimon/json.ts";
import { quote } from "../../paimon/json-object.ts";
import { trim } from "../../paimon/types/java-text.ts";
import type { CatalogContext } from "../core/context.ts";
import { checkName } from "../core/names.ts";
import { findChild, type MemberKind, resolveDatabase, resolveMember } from "../core/objects/find.ts";
import { demand, demandRead, lacking, mayKnowOfAbsence } from "../core/objects/guard.ts";
import { alterDefinition, createObject, newObject } from "../core/objects/write.ts";
import { dropObject } from "../trash/drop.ts";
import { checkYaml } from "./yaml-queue.ts";

export const SEMANTIC_VIEW = { kind: "VIEW", subtype: "semantic", resourceType: "SEMANTIC_VIEW" } satisfies MemberKind;

const FORMATS = ["databricks-yaml", "snowflake-yaml", "ossie-yaml"];
const MAX_CONTENT_BYTES = 1024 * 1024;
const ATTEMPTS = 5;

async function checkDefinition(context: CatalogContext, { format, content }: SemanticViewDefinition): Promise<void> {
  if (content.length > MAX_CONTENT_BYTES || utf8.encode(content).length > MAX_CONTENT_BYTES) {
    throw new CatalogError("tooLarge", "The semantic view's content is over the limit of 1 MiB of UTF-8.");
  }
  if (!FORMATS.includes(format)) {
    throw invalid(`The semantic view format ${quote(format)} is unknown. Choose one of ${FORMATS.join(", ")}.`);
  }
  if (trim(content) === "") throw invalid("The semantic view's content must not be blank.");
  await checkYaml(context, content);
}

export async function getSemanticView(context: CatalogContext, name: Identifier): Promise<Renderable<SemanticView>> {
  const view = await resolveMember(context, SEMANTIC_VIEW, name, "SELECT");
  demandRead(context, view);
  return { name: name.object, definition: new RawJson(view.object.definition) };
}

/** The semantic view to replace, if there is one, once it is clear that the caller may write under this name. */
async function admit(context: CatalogContext, database: ObjectRow, name: string): Promise<ObjectRow | undefined> {
  // The refusals below differ by whether the view exists.
  if (!(await mayKnowOfAbsence(context, database))) throw lacking(context, "CREATEVIEW", database);
  const object = await findChild(context.services.db, database.id, "VIEW", name);
  if (object?.subtype === SEMANTIC_VIEW.subtype) {
    demand(context, { database, object }, "ALTER");
    return object;
  }
  demand(context, database, "CREATEVIEW");
  if (!object) return undefined;
  const fullName = `${database.name}.${name}`;
  throw alreadyExists(SEMANTIC_VIEW.resourceType, fullName, `The name ${fullName} is taken by a SQL view.`);
}

function isLostRace(error: unknown): boolean {
  if (error instanceof NameClash) return false;
  return error instanceof CatalogError && (error.kind === "alreadyExists" || error.kind === "notFound");
}

/** Creates the view or replaces its whole definition, and the last write wins. Its id, owner, grants and labels stay. */
export async function upsertSemanticView(
  context: CatalogContext,
  name: Identifier,
  { format, content }: SemanticViewDefinition,
): Promise<SemanticView> {
  const definition = { format, content };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const database = await resolveDatabase(context, name.database, "CREATEVIEW");
    const existing = await admit(context, database, name.object);
    if (attempt === 0) {
      checkName("semantic view", name.object);
      await checkDefinition(context, definition);
    }
    const object = existing ?? newObject(context, database, { ...SEMANTIC_VIEW, name: name.object, definition });
    try {
      if (existing) await alterDefinition(context, { database, object }, () => definition);
      else await createObject(context, database, { database, object });
      return { name: name.object, definition };
    } catch (error) {
      if (!isLostRace(error)) throw error;
    }
  }
  throw unavailable(`Others keep creating and dropping ${name.database}.${name.object}. Try again.`);
}

export async function dropSemanticView(context: CatalogContext, name: Identifier): Promise<void> {
  await dropObject(context, await resolveMember(context, SEMANTIC_VIEW, name, "DROP"));
}
