import type { CatalogContext } from "../../catalog/core/context.ts";
import {
  createDatabase,
  databaseToGet,
  describeDatabase,
  dropDatabase,
  dropEmptyDatabase,
  redefineDatabase,
} from "../../catalog/databases.ts";
import { attributesOf } from "../../catalog/hive/attributes.ts";
import { browseDatabases } from "../../catalog/hive/browse.ts";
import { spellDatabase } from "../../catalog/hive/names.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Database, DatabaseInput } from "../../generated/dlf/types.ts";
import { CatalogError } from "../../paimon/errors.ts";
import { normalizeOptions, omit } from "../../paimon/schema/options.ts";
import type { Handlers } from "./handler.ts";
import { newName, stamps, task, windowOf } from "./wire-format.ts";

function describe(context: CatalogContext, row: ObjectRow): Database {
  const { location, options } = describeDatabase(context, row);
  return {
    Name: row.name,
    Description: options.comment,
    LocationUri: options.location ?? location,
    Parameters: omit(options, ["comment", "location"]),
    Privileges: attributesOf<DatabaseInput>(row).Privileges,
    ...stamps(row),
  };
}

function optionsOf({ Parameters, Description, LocationUri }: DatabaseInput): Record<string, string> {
  return { ...Parameters, ...normalizeOptions({ comment: Description ?? null, location: LocationUri || null }) };
}

export const databaseHandlers = {
  async CreateDatabase({ CatalogId, DatabaseInput: given }, { open }) {
    const context = await open(CatalogId);
    const name = await spellDatabase(context, newName(given.Name, "database"));
    await createDatabase(context, { name, options: optionsOf(given) }, { Privileges: given.Privileges });
  },

  async UpdateDatabase({ CatalogId, Name, DatabaseInput: given }, { open }) {
    if ((given.Name ?? Name).toLowerCase() !== Name.toLowerCase())
      throw new CatalogError("illegalState", "A database cannot be renamed.");
    const context = await open(CatalogId);
    await redefineDatabase(context, await spellDatabase(context, Name), () => optionsOf(given), {
      Privileges: given.Privileges,
    });
  },

  async GetDatabase({ CatalogId, Name }, { open }) {
    const context = await open(CatalogId);
    return { Database: describe(context, await databaseToGet(context, await spellDatabase(context, Name))) };
  },

  async DeleteDatabase({ CatalogId, Name, Cascade, Async }, { open }) {
    const context = await open(CatalogId);
    await (Cascade ? dropDatabase : dropEmptyDatabase)(context, await spellDatabase(context, Name));
    return task(context, Async);
  },

  async ListDatabases(input, { open }) {
    const context = await open(input.CatalogId);
    const { items, next } = await browseDatabases(context, windowOf(input, input.NamePattern));
    return {
      Databases: items.map((row) => describe(context, row)),
      NextPageToken: next ?? "",
    };
  },
} satisfies Handlers<"databases">;
