import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An HTTP server on loopback, for the current test. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** An error as the gateway sends it: a stack trace, from the outermost exception to the root cause. */
export const trace = (...causes) =>
  ["org.apache.flink.table.gateway.api.utils.SqlGatewayException: Failed.", ...causes]
    .map((line) => `${line}\n\tat org.apache.flink.Some.method(Some.java:1)\n`)
    .join("Caused by: ");

const refusal = (message) => trace(`org.apache.flink.table.gateway.api.utils.SqlGatewayException: ${message}`);

/**
 * Version 2 of the SQL Gateway's REST API, in front of a session cluster. A statement starts a job that runs until the
 * test ends it, also after its session has closed.
 */
export async function startFlinkGateway() {
  const sessions = new Map();
  const jobs = new Map();
  const gateway = { sessions, jobs, authorizations: new Set(), configureError: undefined, stopError: undefined };

  function execute({ statement, executionConfig }) {
    const [, stopped] = /^STOP JOB '(\w{32})'$/.exec(statement) ?? [];
    if (!stopped) {
      const job = { statement, status: "RUNNING" };
      jobs.set(executionConfig["$internal.pipeline.job-id"] ?? randomUUID(), job);
      return job;
    }
    const missing = `org.apache.flink.runtime.messages.FlinkJobNotFoundException: Could not find Flink job (${stopped})`;
    const error = gateway.stopError ?? (jobs.get(stopped)?.status === "RUNNING" ? undefined : missing);
    if (error) return { status: "ERROR", error };
    jobs.get(stopped).status = "CANCELED";
    return { status: "FINISHED", rows: [["OK"]] };
  }

  function result(operation, token) {
    if (operation.status === "RUNNING") return { resultType: "NOT_READY" };
    if (operation.status !== "FINISHED")
      throw trace("org.apache.flink.SqlExecutionException: Failed to execute the operation.", operation.error);
    if (token < (operation.token ?? 0)) throw refusal(`Expecting token to be ${operation.token}.`);
    operation.token = token;
    const data = token > 0 ? [] : operation.rows.map((fields) => ({ kind: "INSERT", fields }));
    return { resultType: token > 0 ? "EOS" : "PAYLOAD", results: { columns: [], rowFormat: "JSON", data } };
  }

  function answer(method, [id, action, operationId, part, token], body) {
    if (id === undefined) {
      const sessionHandle = randomUUID();
      sessions.set(sessionHandle, { properties: body.properties, configured: [], operations: new Map() });
      return { sessionHandle };
    }
    const session = sessions.get(id);
    if (!session) throw refusal(`Session '${id}' does not exist.`);
    if (method === "DELETE") return sessions.delete(id) && { status: "CLOSED" };
    if (action === "configure-session") {
      if (gateway.configureError) throw gateway.configureError;
      return session.configured.push(body.statement) && {};
    }
    if (action === "statements") {
      const operationHandle = randomUUID();
      session.operations.set(operationHandle, execute(body));
      return { operationHandle };
    }
    const operation = session.operations.get(operationId);
    return part === "status" ? { status: operation.status } : result(operation, Number(token));
  }

  const { url } = await listen(async (request, response) => {
    gateway.authorizations.add(request.headers.authorization);
    const body = JSON.parse((await text(request)) || "{}");
    try {
      response.end(JSON.stringify(answer(request.method, request.url.split("/").slice(3), body)));
    } catch (error) {
      const errors = [
        "Internal server error.",
        `<Exception on server side:\n${error}\nEnd of exception on server side>`,
      ];
      response.writeHead(500).end(JSON.stringify({ errors }));
    }
  });
  return Object.assign(gateway, { url });
}
