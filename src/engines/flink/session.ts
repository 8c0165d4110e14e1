import { isJsonObject } from "../../paimon/json-object.ts";
import type { Progress } from "../driver.ts";
import { type Gateway, GatewayError, notAGateway } from "./gateway.ts";

const UNKNOWN = /Session '[\w-]+' does not exist|Can not find the submitted operation/;
const ENDED_BADLY = /Failed to execute the operation|Can not fetch results from/;

function handleOf(value: unknown): string {
  if (typeof value === "string" && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(value)) return value;
  throw notAGateway("its reply has no handle");
}

export async function openSession(gateway: Gateway, properties: Record<string, string>): Promise<string> {
  return handleOf((await gateway("POST", "sessions", { sessionName: "lakeward", properties })).sessionHandle);
}

/** Interrupts what the gateway does for the session, and forgets its catalogs. A job on the cluster goes on. */
export async function closeSession(gateway: Gateway, session: string): Promise<void> {
  await gateway("DELETE", `sessions/${session}`).catch((error: unknown) => {
    if (!(error instanceof GatewayError && error.says(UNKNOWN))) throw error;
  });
}

export async function startStatement(
  gateway: Gateway,
  session: string,
  statement: string,
  executionConfig: Record<string, string> = {},
): Promise<string> {
  const reply = await gateway("POST", `sessions/${session}/statements`, { statement, executionConfig });
  return handleOf(reply.operationHandle);
}

/**
 * The first page holds the whole result of any statement but a query. It can be read again for as long as nobody asks
 * for the second, so a replica that dies after reading it loses nothing.
 */
export async function progressOf(gateway: Gateway, session: string, operation: string): Promise<Progress> {
  try {
    const { resultType, results } = await gateway("GET", `sessions/${session}/operations/${operation}/result/0`);
    if (resultType === "NOT_READY") return { state: "running" };
    if (!isJsonObject(results) || !Array.isArray(results.data)) throw notAGateway("its reply has no result");
    const rows = results.data.map((row: unknown) => (isJsonObject(row) && Array.isArray(row.fields) ? row.fields : []));
    return { state: "succeeded", rows: rows.map((fields) => fields.map(String)) };
  } catch (error) {
    if (!(error instanceof GatewayError)) throw error;
    if (error.says(ENDED_BADLY)) return { state: "failed", cause: error.message };
    if (error.says(UNKNOWN)) return { state: "lost" };
    throw error;
  }
}
