import { type Command, InvalidArgumentError } from "commander";
import { MAX_TRASH_DAYS } from "../../client/limits.ts";
import { paginate } from "../../client/paging.ts";
import type { AlterCatalogRequest, Catalog, StorageSettings } from "../../generated/types.ts";
import { explain } from "../../runtime/setup-error.ts";
import { readTextFile } from "../../runtime/text-file.ts";
import { path } from "../flag-values.ts";
import { group, option, remote } from "../remote/command.ts";
import { CommandError } from "../remote/exit.ts";
import { duration, keyValue, repeated } from "../remote/names.ts";
import { type Output, time } from "../remote/output.ts";

interface SettingFlags {
  readonly description?: string;
  readonly allowLocation?: string[];
  readonly tableOption?: Record<string, string>;
  readonly trashRetention?: number;
  readonly allowMetadataWrites?: boolean;
  readonly storage?: string;
}

export const STORAGE = option("--storage <file>", "a JSON file of object storage settings", path);

function trashRetention(text: string): number {
  const longest = `${MAX_TRASH_DAYS}d`;
  if (duration(text) > duration(longest)) throw new InvalidArgumentError(`It must be at most ${longest}.`);
  return duration(text);
}

const SETTINGS = [
  option("--description <text>", "what it is for"),
  option(
    "--allow-location <location>",
    "where users may put external tables; repeat for several, or '' for none",
    repeated,
  ),
  option("--table-option <key=value>", "a default for new tables; repeat for several", keyValue),
  option("--trash-retention <duration>", "how long dropped objects are kept, such as 7d", trashRetention),
  option("--allow-metadata-writes", "let vended credentials write schema and snapshot files"),
  option("--no-allow-metadata-writes", "stop that again"),
  STORAGE,
];

function readText(file: string): string {
  try {
    return readTextFile(file);
  } catch (error) {
    throw new CommandError(`Cannot read ${file}: ${explain(error)}.`);
  }
}

export function storageIn(file: string): StorageSettings {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote the text, keys included.
    throw new CommandError(`${file} is not valid JSON. Look for a trailing comma, a comment or curly quotes.`);
  }
}

function settings(flags: SettingFlags): AlterCatalogRequest {
  return {
    description: flags.description,
    allowedLocations: flags.allowLocation?.filter(Boolean),
    defaultTableOptions: flags.tableOption,
    trashRetentionSeconds: flags.trashRetention === undefined ? undefined : flags.trashRetention / 1_000,
    allowMetadataWrites: flags.allowMetadataWrites,
    storage: flags.storage === undefined ? undefined : storageIn(flags.storage),
  };
}

function describe(out: Output, catalog: Catalog): void {
  out.record(catalog, {
    Name: catalog.name,
    Description: catalog.description,
    Warehouse: catalog.warehouse,
    Storage: catalog.storage ? `${catalog.storage.type} ${catalog.storage.endpoint ?? ""}` : "",
    "Allowed locations": catalog.allowedLocations.join(", "),
    "Table options": Object.entries(catalog.defaultTableOptions)
      .map((pair) => pair.join("="))
      .join(", "),
    "Trash is kept": `${catalog.trashRetentionSeconds} s`,
    Protected: catalog.protected,
    Owner: catalog.owner,
    Created: time(catalog.createdAt),
  });
}

export function catalogCommands(): Command {
  return group("catalogs", "list, create, alter and drop catalogs", [
    remote({
      usage: "list",
      description: "list the catalogs",
      examples: ["catalogs list"],
      run: ({ call, out }) =>
        out.table(
          paginate("catalogs", (pageToken) => call("listCatalogs", { query: { pageToken } })),
          {
            NAME: (catalog) => catalog.name,
            WAREHOUSE: (catalog) => catalog.warehouse,
            DESCRIPTION: (catalog) => catalog.description,
          },
        ),
    }),
    remote({
      usage: "describe <name>",
      description: "show a catalog's settings",
      examples: ["catalogs describe default"],
      run: async ({ call, out }, catalog) => describe(out, await call("getCatalog", { path: { catalog } })),
    }),
    remote<SettingFlags & { warehouse?: string }>({
      usage: "create <name>",
      description: "create a catalog; clients choose it with their warehouse option",
      examples: ["catalogs create finance", "catalogs create lake --warehouse s3://bucket/lake --storage storage.json"],
      options: [
        option("--warehouse <location>", "where its tables go; by default, under the server's warehouse"),
        ...SETTINGS,
      ],
      async run({ call, flags, out }, name) {
        describe(out, await call("createCatalog", { body: { name, warehouse: flags.warehouse, ...settings(flags) } }));
      },
    }),
    remote<SettingFlags>({
      usage: "alter <name>",
      description: "change a catalog's settings; a repeatable flag replaces its whole list",
      examples: ["catalogs alter default --allow-location s3://bucket/external --trash-retention 30d"],
      options: SETTINGS,
      async run({ call, flags, out }, catalog) {
        describe(out, await call("alterCatalog", { path: { catalog }, body: settings(flags) }));
      },
    }),
    remote({
      usage: "drop <name>",
      description: "drop an empty catalog",
      examples: ["catalogs drop finance --yes"],
      confirm: (name) => `Drop catalog ${name}, with its settings and grants, for good?`,
      async run({ call, out }, catalog) {
        await call("dropCatalog", { path: { catalog } });
        out.done(`Dropped catalog ${catalog}.`);
      },
    }),
  ]);
}
