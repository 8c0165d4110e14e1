import type { EngineKind } from "../../generated/types.ts";
import { invalid } from "../../paimon/errors.ts";

/** Addresses are shown and audited, so one that could hold a password is refused, and never repeated. */
function parse(field: string, text: string, protocols: readonly string[], form: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.username || url?.password) throw invalid(`${field} must not hold a user name or a password.`);
  if (!url?.hostname || !protocols.includes(url.protocol) || url.search || url.hash) {
    throw invalid(`${field} must have the form ${form}.`);
  }
  return url;
}

function httpAddress(field: string, text: string): string {
  const { origin, pathname } = parse(field, text, ["http:", "https:"], "http(s)://HOST:PORT, with a path if need be");
  return `${origin}${pathname}`.replace(/\/+$/, "");
}

const SPARK_FORM = "sc://HOST:PORT, or sc://HOST:PORT/;use_ssl=true for TLS, and no other parameter";
const SPARK_PORT = "15002";

/** Spark's own connection string, of whose parameters only `use_ssl` is taken. */
function sparkAddress(field: string, text: string): string {
  const { hostname, port, pathname } = parse(field, text, ["sc:"], SPARK_FORM);
  const parameters = /^(?:\/(?:;use_ssl=(true|false))?)?$/.exec(pathname);
  if (!parameters) throw invalid(`${field} must have the form ${SPARK_FORM}.`);
  return `sc://${hostname.toLowerCase()}:${port || SPARK_PORT}${parameters[1] === "true" ? "/;use_ssl=true" : ""}`;
}

/** In one spelling, so that equal addresses compare equal. */
export function engineUrl(kind: EngineKind, text: string): string {
  return kind === "spark" ? sparkAddress("A Spark engine's url", text) : httpAddress("A Flink engine's url", text);
}

export function catalogUri(text: string): string {
  return httpAddress("catalogUri", text);
}
