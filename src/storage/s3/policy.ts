import { invalid } from "../../paimon/errors.ts";
import { ancestorKeys, splitLocation } from "../location.ts";

/** AWS, MinIO and Alibaba all refuse a longer session policy. */
export const MAX_POLICY_LENGTH = 2_048;

/** Policies read these as wildcards or variables, and only AWS has a way to escape them. */
const SPECIAL = /[*?]|\$\{/;

/**
 * Only the catalog adds these: a client that did could get past every check on commits and schemas. They follow the
 * root directly, and the first star matches nothing or a branch's directory. Clients expire snapshots, but may not delete
 * a schema: the one before it would hold again, perhaps without `query-auth.enabled`.
 */
const SCHEMA_FILES = "*/schema/schema-*";
const SNAPSHOT_FILES = "*/snapshot/snapshot-*";

export interface Scope {
  readonly root: string;
  /** Custom partition locations. */
  readonly otherLocations: readonly string[];
  /** "read" may also write consumers; "write" may not change schemas or add snapshots; "writeAll" may. */
  readonly access: "read" | "write" | "writeAll";
  /** Besides main, most wanted first: a reader may write the consumers of as many as fit in the policy. */
  readonly branches: readonly string[];
}

interface Statement {
  readonly Effect: "Allow" | "Deny";
  readonly Action: readonly string[];
  readonly Resource: readonly string[];
  readonly Condition?: Record<string, Record<string, readonly string[]>>;
}

export interface PolicyLanguage {
  readonly version: string;
  /** Precedes a bucket's name. */
  readonly resource: string;
  readonly prefixCondition: string;
  readonly actions: Readonly<Record<"list" | "headBucket" | "get" | "put" | "delete" | "change", readonly string[]>>;
  readonly always: readonly Statement[];
  /**
   * Arrow, under pypaimon, asks whether the bucket exists before it writes in a new directory. No policy can tell that
   * from listing the whole bucket, so it is allowed only on an administrator's word.
   */
  readonly allowBucketListing?: boolean | undefined;
}

export const ALIBABA_POLICY: PolicyLanguage = {
  version: "1",
  resource: "acs:oss:*:*:",
  prefixCondition: "oss:Prefix",
  actions: {
    list: ["oss:ListObjects"],
    headBucket: ["oss:GetBucketInfo"],
    get: ["oss:GetObject"],
    put: ["oss:PutObject"],
    delete: ["oss:DeleteObject"],
    change: ["oss:PutObject", "oss:DeleteObject", "oss:AbortMultipartUpload", "oss:ListParts"],
  },
  always: [],
};

export const S3_POLICY: PolicyLanguage = {
  version: "2012-10-17",
  resource: "arn:aws:s3:::",
  prefixCondition: "s3:prefix",
  actions: {
    list: ["s3:ListBucket"],
    headBucket: [],
    get: ["s3:GetObject"],
    put: ["s3:PutObject"],
    delete: ["s3:DeleteObject"],
    change: ["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"],
  },
  always: [],
};

/**
 * Unless that is denied outright, a MinIO from before 2025-10-15 lets a session create a service account with all of its
 * parent's rights (CVE-2025-62506).
 */
export const MINIO_POLICY: PolicyLanguage = {
  ...S3_POLICY,
  always: [{ Effect: "Deny", Action: ["admin:*"], Resource: ["arn:aws:s3:::*"] }],
};

/** A session has only the rights that its policy repeats, so a bucket under SSE-KMS needs the role's keys named too. */
export function awsPolicy(roleArn: string, region: string): PolicyLanguage {
  const keysThroughS3: Statement = {
    Effect: "Allow",
    Action: ["kms:Decrypt", "kms:GenerateDataKey"],
    Resource: ["*"],
    Condition: { StringEquals: { "kms:ViaService": [`s3.${region}.amazonaws.com`] } },
  };
  return { ...S3_POLICY, resource: `arn:${roleArn.split(":")[1]}:s3:::`, always: [keysThroughS3] };
}

function withoutScheme(location: string): string {
  return location.slice(location.indexOf("://") + 3);
}

function listing(language: PolicyLanguage, locations: readonly string[]): Statement[] {
  const places = locations.map(splitLocation);
  return [...new Set(places.map((place) => place.authority))].map((bucket) => {
    // The slash before the star keeps out a neighbour whose name merely begins alike.
    const prefixes = places.filter((place) => place.authority === bucket).map(({ path }) => `${path}/*`.slice(1));
    const Resource = [`${language.resource}${bucket}`];
    return language.allowBucketListing
      ? { Effect: "Allow", Action: [...language.actions.list, ...language.actions.headBucket], Resource }
      : {
          Effect: "Allow",
          Action: language.actions.list,
          Resource,
          Condition: { StringLike: { [language.prefixCondition]: prefixes } },
        };
  });
}

/** The empty objects, such as `warehouse/`, that Arrow puts for every directory above the one that it writes in. */
function markersAbove(locations: readonly string[]): string[] {
  return [...new Set(locations.flatMap((location) => ancestorKeys(`${location}/`).slice(1)))];
}

function render(language: PolicyLanguage, { root, otherLocations, access, branches }: Scope): string {
  const { actions } = language;
  const statement = (Effect: Statement["Effect"], Action: readonly string[], patterns: string[]): Statement[] =>
    patterns.length === 0
      ? []
      : [{ Effect, Action, Resource: patterns.map((pattern) => `${language.resource}${withoutScheme(pattern)}`) }];
  const inside = (directory: string): string => `${directory}/*`;

  const locations = [root, ...otherLocations];
  // The bare names too, since Hadoop and Arrow ask whether a directory is a file before they list it.
  const everything = [...locations.map(inside), ...locations.filter((location) => splitLocation(location).path !== "")];
  // Branches are named one by one: a star there would also match a path through their snapshot directories.
  const consumers = [root, ...branches.map((name) => `${root}/branch/branch-${name}`)].map((at) => `${at}/consumer`);
  const reader = access === "read";
  const withheld = (files: string): string[] => (access === "write" ? [`${root}${files}`] : []);

  const Statement = [
    ...listing(language, locations),
    ...statement("Allow", reader ? actions.get : [...actions.get, ...actions.change], everything),
    ...statement("Allow", actions.change, reader ? consumers.map(inside) : []),
    ...statement("Allow", actions.put, language.allowBucketListing ? markersAbove(reader ? consumers : locations) : []),
    ...statement("Deny", [...actions.put, ...actions.delete], withheld(SCHEMA_FILES)),
    ...statement("Deny", actions.put, withheld(SNAPSHOT_FILES)),
    ...language.always,
  ];
  // AWS takes only Latin-1 text.
  return JSON.stringify({ Version: language.version, Statement }).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The session policy for one table. When something cannot be expressed, the result is narrower or an error. */
export function sessionPolicy(language: PolicyLanguage, scope: Scope): string {
  const special = [scope.root, ...scope.otherLocations].find((location) => SPECIAL.test(location));
  if (special !== undefined) {
    throw invalid(`Cannot limit storage access to ${special}: a policy reads *, ? and \${ as patterns. Move the data.`);
  }
  let policy = render(language, { ...scope, branches: [] });
  if (policy.length > MAX_POLICY_LENGTH) {
    throw invalid(
      `Cannot limit storage access to ${scope.root} and any custom partition ` +
        `locations: the policy would exceed the ${MAX_POLICY_LENGTH} characters that STS takes. ` +
        "Use fewer or shorter locations, or give the engines their own keys.",
    );
  }
  if (scope.access !== "read") return policy;
  const branches = scope.branches.filter((branch) => !SPECIAL.test(branch) && !branch.includes("/"));
  for (let count = 1; count <= branches.length; count++) {
    const longer = render(language, { ...scope, branches: branches.slice(0, count) });
    if (longer.length > MAX_POLICY_LENGTH) break;
    policy = longer;
  }
  return policy;
}
