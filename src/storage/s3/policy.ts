import { ancestorKeys, splitLocation } from "../location.ts";
import type { Scope } from "../provider.ts";
import type { PolicyLanguage, Statement } from "./policy-languages.ts";

/**
 * Only the catalog adds these: a client that did could get past every check on commits and schemas. They follow the
 * root directly, and the first star matches nothing or a branch's directory. Clients expire snapshots, but may not delete
 * a schema: the one before it would hold again, perhaps without `query-auth.enabled`.
 */
const SCHEMA_FILES = "*/schema/schema-*";
const SNAPSHOT_FILES = "*/snapshot/snapshot-*";
const PIN_FILES = "*/tag/tag-lakeward-pin-*";
/** What the server derives for Iceberg readers. */
const ICEBERG_FILES = "/iceberg/*";

/** The server ends a table's directory with the table's id, so no neighbour's name begins with that directory's. */
const ENDS_IN_ID = /-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** What a policy grants besides the table's files, and can do without when it is too large. */
export interface Extras {
  /** The directories, of main and of branches, whose consumers a reader may write. */
  readonly consumersIn: readonly string[];
  /** What only Arrow needs: the markers above, and the bare names of custom partition locations. */
  readonly forArrow: boolean;
}

/** Policies are short of room, and a denial may cover more than the table, so the end of its id stands for its directory. */
function inDenials(root: string): string {
  const { scheme, authority } = splitLocation(root);
  return ENDS_IN_ID.test(root) ? `${scheme}://${authority}/*${root.slice(-12)}` : root;
}

function withoutScheme(location: string): string {
  return location.slice(location.indexOf("://") + 3);
}

/**
 * AWS answers a HEAD of a missing key with 403, unless that key may be listed as a prefix. But listing `orders` also
 * shows `orders2/`, so the bare name is included only where nothing else can begin with it.
 */
function prefixPattern(path: string): string {
  return `${path}${ENDS_IN_ID.test(path) ? "" : "/"}*`.slice(1);
}

function onBuckets(language: PolicyLanguage, locations: readonly string[], listsAll: boolean): Statement[] {
  const { list, headBucket } = language.actions;
  const places = locations.map(splitLocation);
  return [...new Set(places.map((place) => place.authority))].flatMap((bucket): Statement[] => {
    const Resource = [`${language.resource}${bucket}`];
    if (listsAll) return [{ Effect: "Allow", Action: [...list, ...headBucket], Resource }];
    const prefixes = places.filter((place) => place.authority === bucket).map(({ path }) => prefixPattern(path));
    const Condition = { StringLike: { [language.prefixCondition]: prefixes } };
    const listing: Statement = { Effect: "Allow", Action: list, Resource, Condition };
    return headBucket.length === 0 ? [listing] : [listing, { Effect: "Allow", Action: headBucket, Resource }];
  });
}

/** The empty objects, such as `warehouse/`, that Arrow puts for every directory above the one that it writes in. */
export function markersAbove(locations: readonly string[]): string[] {
  return [...new Set(locations.flatMap((location) => ancestorKeys(`${location}/`).slice(1)))];
}

export function renderPolicy(
  language: PolicyLanguage,
  { root, otherLocations, access, forJob, hidesNames }: Scope,
  extras: Extras,
): string {
  const { actions } = language;
  const statement = (Effect: Statement["Effect"], Action: readonly string[], patterns: string[]): Statement[] =>
    patterns.length === 0
      ? []
      : [{ Effect, Action, Resource: patterns.map((pattern) => `${language.resource}${withoutScheme(pattern)}`) }];
  const inside = (directory: string): string => `${directory}/*`;

  const locations = [root, ...otherLocations];
  // Hadoop and Arrow ask whether a directory is a file before they list it.
  const bareNames = (extras.forArrow ? locations : [root]).filter((location) => splitLocation(location).path !== "");
  const everything = [...locations.map(inside), ...bareNames];
  const consumers = extras.consumersIn.map((directory) => `${directory}/consumer`);
  const reader = access === "read" || access === "readOnly";
  const arrowWrites = extras.forArrow && (language.allowBucketListing || actions.headBucket.length > 0);
  const withheld = (files: string): string[] => (access === "write" ? [`${inDenials(root)}${files}`] : []);

  const Statement = [
    ...onBuckets(language, locations, language.allowBucketListing === true && !hidesNames),
    ...statement("Allow", reader ? actions.get : [...actions.get, ...actions.change], everything),
    ...statement("Allow", actions.change, consumers.map(inside)),
    ...statement("Allow", actions.put, arrowWrites ? markersAbove(reader ? consumers : locations) : []),
    ...statement(
      "Deny",
      [...actions.put, ...actions.delete],
      [...withheld(SCHEMA_FILES), ...(forJob ? [`${root}${PIN_FILES}`] : [])],
    ),
    ...statement("Deny", actions.put, [...withheld(SNAPSHOT_FILES), ...withheld(ICEBERG_FILES)]),
    ...language.always,
  ];
  // AWS takes only Latin-1 text.
  return JSON.stringify({ Version: language.version, Statement }).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
