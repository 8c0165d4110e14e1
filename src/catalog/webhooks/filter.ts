import type { EventData, WebhookFilter } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";
import { parseStored } from "../../paimon/json.ts";
import { quote } from "../../paimon/json-object.ts";
import { catalogNamed } from "../core/catalog-settings.ts";
import type { Context } from "../core/context.ts";
import type { StoredEvent } from "../events/cloud-event.ts";
import { typesMatching } from "../events/types.ts";

/** A filter that can match nothing would look like a quiet catalog. Databases and tables may be yet to come. */
export async function checkFilter({ services, epoch }: Context, filter: WebhookFilter): Promise<void> {
  const { catalog, databases = [], tables = [], types = [] } = filter;
  if (catalog !== undefined) await catalogNamed(services, epoch, catalog);
  typesMatching(types);
  const table = tables.find((pattern) => !/^(?:[^*][^*.]*\.[^*]+|[^*]*\*)$/s.test(pattern));
  if (table !== undefined)
    throw invalid(`The table ${quote(table)} must have the form DATABASE.NAME, and may hold * only at its end.`);
  const database = databases.find((name) => name.includes("*"));
  if (database !== undefined)
    throw invalid(`The database ${quote(database)} must be a whole name. Only a table may end in *.`);
}

function nameTest({ databases, tables }: WebhookFilter): (database: string, name: string | null) => boolean {
  if (!databases && !tables) return () => true;
  const [inDatabases, whole] = [new Set(databases), new Set(tables)];
  const prefixes = tables?.filter((pattern) => pattern.endsWith("*")).map((pattern) => pattern.slice(0, -1)) ?? [];
  return (database, name) => {
    if (inDatabases.has(database)) return true;
    const subject = `${database}.${name}`;
    return name !== null && (whole.has(subject) || prefixes.some((prefix) => subject.startsWith(prefix)));
  };
}

/** A rename passes under either of its names. */
export function filterTest(filter: WebhookFilter): (event: StoredEvent) => boolean {
  const types = filter.types && new Set(typesMatching(filter.types));
  const isNamed = nameTest(filter);
  return ({ catalog, type, database, name, data }) => {
    if ((filter.catalog ?? catalog) !== catalog || types?.has(type) === false) return false;
    if (isNamed(database, name)) return true;
    const { to } = type.endsWith(".renamed") ? parseStored<EventData>(data) : {};
    return to !== undefined && isNamed(to.database, to.object);
  };
}
