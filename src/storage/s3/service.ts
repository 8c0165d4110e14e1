import type { StorageSettings } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";

export interface Keys {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string | undefined;
}

/** What differs between Amazon's dialect, which MinIO and R2 speak too, and Alibaba's. */
export interface Dialect {
  readonly schemes: readonly string[];
  readonly putIfAbsent: { readonly headers: Readonly<Record<string, string>>; readonly takenCode: string };
  /** Each setting under every name that Java and Python clients read it by. */
  readonly optionNames: Readonly<Record<keyof Keys | "endpoint" | "region" | "pathStyle", readonly string[]>>;
}

const AMAZON: Dialect = {
  schemes: ["s3", "s3a", "s3n"],
  putIfAbsent: { headers: { "if-none-match": "*" }, takenCode: "PreconditionFailed" },
  optionNames: {
    accessKeyId: ["s3.access-key", "fs.s3.accessKeyId"],
    secretAccessKey: ["s3.secret-key", "fs.s3.accessKeySecret"],
    sessionToken: ["s3.session.token", "fs.s3.securityToken"],
    endpoint: ["s3.endpoint", "fs.s3.endpoint"],
    region: ["s3.endpoint.region", "fs.s3.region"],
    pathStyle: ["s3.path.style.access"],
  },
};

const ALIBABA: Dialect = {
  schemes: ["oss"],
  // OSS answers If-None-Match on a put with 501. It ignores this header on a bucket that has ever had versioning.
  putIfAbsent: { headers: { "x-oss-forbid-overwrite": "true" }, takenCode: "FileAlreadyExists" },
  optionNames: {
    accessKeyId: ["fs.oss.accessKeyId"],
    secretAccessKey: ["fs.oss.accessKeySecret"],
    sessionToken: ["fs.oss.securityToken"],
    endpoint: ["fs.oss.endpoint"],
    region: ["fs.oss.region"],
    pathStyle: [],
  },
};

interface Vendor {
  readonly dialect: Dialect;
  readonly region?: string;
  /** The vendor's public hosts. Without them, the settings must give an endpoint. */
  readonly hosts?: (region: string) => { server: string; client?: string; sts: string };
}

const VENDORS: Record<StorageSettings["type"], Vendor> = {
  s3: {
    dialect: AMAZON,
    region: "us-east-1",
    hosts: (region) => {
      const domain = region.startsWith("cn-") ? "amazonaws.com.cn" : "amazonaws.com";
      return { server: `https://s3.${region}.${domain}`, sts: `https://sts.${region}.${domain}` };
    },
  },
  minio: { dialect: AMAZON, region: "us-east-1" },
  r2: { dialect: AMAZON, region: "auto" },
  oss: {
    dialect: ALIBABA,
    hosts: (region) => ({
      server: `https://s3.oss-${region}.aliyuncs.com`,
      client: `https://oss-${region}.aliyuncs.com`,
      sts: `https://sts.${region}.aliyuncs.com`,
    }),
  },
};

/** Storage settings with every default filled in. */
export interface Service {
  readonly dialect: Dialect;
  readonly region: string;
  readonly endpoint: string;
  readonly clientEndpoint: string;
  readonly stsEndpoint: string;
  readonly pathStyle: boolean;
}

/** Scheme, host and port. An endpoint is shown to clients and in errors, so it may hold no user or password. */
export function originOf(setting: string, endpoint: string): string {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw invalid(`The storage setting ${setting} must be like https://host or http://host:9000, with nothing more.`);
  }
  return url.origin;
}

export function serviceOf(settings: StorageSettings): Service {
  const vendor = VENDORS[settings.type];
  const region = settings.region ?? vendor.region;
  if (region === undefined || !/^[\w-]{1,64}$/.test(region)) {
    throw invalid(`Storage of type ${settings.type} needs a region, such as us-east-1 or cn-hangzhou.`);
  }
  const hosts = vendor.hosts?.(region);
  const given = settings.endpoint ?? hosts?.server;
  if (given === undefined) throw invalid(`Storage of type ${settings.type} needs an endpoint.`);
  const endpoint = originOf("endpoint", given);
  const { hostname } = new URL(endpoint);
  // Keys for somebody's own store are never sent to a vendor's STS.
  const vendorHosts = /\.(amazonaws\.com(\.cn)?|aliyuncs\.com)$/.test(hostname) ? hosts : undefined;
  const pathStyle = settings.pathStyle ?? vendorHosts === undefined;
  if (!pathStyle && /^([\d.]+|\[.*)$/.test(hostname)) {
    throw invalid("A storage endpoint that is an IP address needs pathStyle: true.");
  }
  return {
    dialect: vendor.dialect,
    region,
    endpoint,
    clientEndpoint: originOf("clientEndpoint", settings.clientEndpoint ?? vendorHosts?.client ?? endpoint),
    stsEndpoint: vendorHosts?.sts ?? endpoint,
    pathStyle,
  };
}

/** The catalog options by which clients find the store and, given keys, sign for it. */
export function clientOptionsOf(service: Service, keys?: Keys): Record<string, string> {
  const values = new Map(
    Object.entries({
      ...keys,
      endpoint: service.clientEndpoint,
      region: service.region,
      pathStyle: String(service.pathStyle),
    }),
  );
  return Object.fromEntries(
    Object.entries(service.dialect.optionNames).flatMap(([setting, names]) => {
      const value = values.get(setting);
      return value === undefined ? [] : names.map((name) => [name, value]);
    }),
  );
}
