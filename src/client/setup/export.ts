import { Document, isPair, isScalar, visit } from "yaml";
import { isSecretOption } from "../../expression/secret-options.ts";
import type { CatalogEntry, DatabaseEntry, Options, Secret, Setup, WebhookEntry } from "../../generated/setup/types.ts";
import type { Webhook } from "../../generated/types.ts";
import {
  grantEntries,
  ifAnySet,
  listOf,
  maintenanceEntry,
  memberEntry,
  recordOf,
  tableEntry,
  unless,
} from "./export-objects.ts";
import { variableNamer } from "./secrets.ts";
import { type CatalogState, type DatabaseState, hasEnrolled, membersOf, type State, USUAL } from "./state.ts";
import { storageEntry } from "./storage.ts";
import { durationText, sortedSet } from "./values.ts";

type Namer = (...place: string[]) => Secret;

function within(secret: Namer, ...place: string[]): Namer {
  return (...rest) => secret(...place, ...rest);
}

function optionsEntry(options: Record<string, string> | undefined, secret: Namer): Options | undefined {
  return recordOf(Object.entries(options ?? {}), (value, key) =>
    value && isSecretOption(key, value) ? secret(key) : value,
  );
}

function databaseEntry({ own, tables, views, functions }: DatabaseState, secret: Namer): DatabaseEntry {
  return {
    owner: own.owner,
    protected: unless(false, own.protected),
    options: optionsEntry(own.options, secret),
    grants: grantEntries(own),
    grantsInside: grantEntries(own, true),
    maintenance: maintenanceEntry(own),
    tables: recordOf(tables, (one) => ifAnySet(tableEntry(one))),
    views: recordOf(views, (one) => ifAnySet(memberEntry(one))),
    functions: recordOf(functions, (one) => ifAnySet(memberEntry(one))),
  };
}

function catalogEntry({ settings, own, databases }: CatalogState, secret: Namer): CatalogEntry {
  const { storage, hasOwnStorage, trashRetentionSeconds } = settings;
  return {
    owner: own.owner,
    protected: unless(false, own.protected),
    description: unless("", settings.description),
    warehouse: own.hasOwnWarehouse ? settings.warehouse : undefined,
    storage: hasOwnStorage && storage ? storageEntry(storage, secret) : undefined,
    allowedLocations: listOf(sortedSet(settings.allowedLocations)),
    defaultTableOptions: optionsEntry(settings.defaultTableOptions, secret),
    trashRetention: unless(durationText(USUAL.trashRetentionSeconds), durationText(trashRetentionSeconds)),
    allowMetadataWrites: unless(false, settings.allowMetadataWrites),
    defaultDatabase: unless(true, databases.has("default")),
    grants: grantEntries(own),
    grantsInside: grantEntries(own, true),
    maintenance: maintenanceEntry(own),
    databases: recordOf(databases, (one, name) => databaseEntry(one, within(secret, name))),
  };
}

export function sortedFilter({ catalog, databases, tables, types }: Webhook["filter"] = {}): Webhook["filter"] {
  return {
    catalog,
    databases: databases && sortedSet(databases),
    tables: tables && sortedSet(tables),
    types: types && sortedSet(types),
  };
}

/** A query, or a long random word in the path, as chat services give out. */
const MAY_HOLD_SECRET = /\?|\/\/[^/]+\/(?:.*\/)?(?=[^/]*[\dA-Z])[^/]{20}/;

function webhookEntry({ url, filter, hasToken }: Webhook, secret: Namer): WebhookEntry {
  return {
    url: MAY_HOLD_SECRET.test(url) ? secret("URL") : url,
    secret: secret("SECRET"),
    token: hasToken ? secret("TOKEN") : undefined,
    filter: ifAnySet(sortedFilter(filter)),
  };
}

/** Every section is there, so that `--prune` finds what has been added to one that was empty. */
export function setupOf(state: State): Setup {
  const secret = variableNamer();
  const members = membersOf(state);
  const named = new Set(
    [...state.catalogs.values()]
      .flatMap(({ objects }) => objects)
      .flatMap(({ grants, policies }) => [...grants, ...policies].map(({ principal }) => principal)),
  );
  for (const { objects } of state.catalogs.values())
    for (const one of objects) if (one.isEmpty !== undefined || memberEntry(one).owner) named.add(one.owner);
  const users = recordOf(state.users, (user, name) => {
    if (user.disabled) return { disabled: true };
    // Otherwise the file would change whenever somebody signs in for the first time.
    return hasEnrolled(user) && user.roles.length === 0 && !named.has(`user:${name}`) ? undefined : {};
  });
  const roles = recordOf(state.roles, ({ privileges }, name) =>
    name === "public"
      ? undefined
      : {
          members: listOf(sortedSet(members.get(name) ?? [])),
          privileges: name === "admin" ? undefined : listOf(privileges),
        },
  );
  const engines = recordOf(state.engines, ({ kind, url = "", catalogUri = "", hasToken, maxJobs }, name) => {
    const token = hasToken ? secret("ENGINE", name, "TOKEN") : undefined;
    return { kind, url, catalogUri, token, maxJobs: unless<number>(USUAL.maxJobs, maxJobs) };
  });
  return {
    users: users ?? {},
    roles: roles ?? {},
    engines: engines ?? {},
    catalogs: recordOf(state.catalogs, (one, name) => catalogEntry(one, within(secret, "CATALOG", name))) ?? {},
    webhooks: recordOf(state.webhooks, (one, name) => webhookEntry(one, within(secret, "WEBHOOK", name))) ?? {},
  };
}

const ON_ONE_LINE = new Set(["access", "privileges", "tasks", "columns", "exceptColumns"]);

/** A grant or a member has a line of its own, so that a diff shows each. @param uri The server's address. */
export function setupYaml(setup: Setup, uri: string): string {
  // `no` and `22:00` are quoted for the sake of tools that read YAML 1.1.
  const document = new Document(setup, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Map(key, map) {
      map.flow =
        typeof key === "number" || map.items.length === 0 || (map.items.length === 1 && isScalar(map.get("env", true)));
    },
    Seq(_key, list, path) {
      const pair = path.at(-1);
      list.flow = isPair(pair) && isScalar(pair.key) && ON_ONE_LINE.has(String(pair.key.value));
    },
    Scalar(_key, scalar) {
      // Bare, one is YAML's merge key, and the other reaches a terminal as it is.
      if (typeof scalar.value === "string" && /^<<$|[\p{Cc}\p{Cf}\u2028\u2029]/u.test(scalar.value))
        scalar.type = "QUOTE_DOUBLE";
    },
  });
  const text = document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: true })
    .replaceAll(
      /(?!\n)[\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff]/gu,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  return `# yaml-language-server: $schema=${uri}/setup.schema.json\n${text}`;
}
