import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { operations } from "../../src/generated/operations.ts";

const ROUTES = Object.entries(operations).map(([operation, { method, path }]) => ({
  operation,
  method,
  pattern: new RegExp(`^${path.replaceAll(/\{\w+\}/g, "[^/?]+")}(\\?|$)`),
}));

/**
 * Stands before a server until the test ends. `fault(request, forward)` gives the reply `{status, body, headers?}`,
 * or "drop" to close the connection. `forward(changes?)` asks the real server.
 */
export async function startProxy(upstream, fault) {
  const requests = [];
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const { operation } = ROUTES.find((route) => route.method === method && route.pattern.test(url));
    const request = {
      operation,
      method,
      url,
      headers,
      authorization: headers.authorization,
      body: await text(incoming),
    };
    requests.push(request);
    const forward = async (changes = {}) => {
      const { url, body, authorization } = { ...request, ...changes };
      const response = await fetch(upstream + url, {
        method,
        body: body || undefined,
        headers: authorization && { authorization },
      });
      return { status: response.status, body: await response.text() };
    };
    const reply = await fault(request, forward);
    if (reply === "drop") outgoing.destroy();
    else outgoing.writeHead(reply.status, reply.headers).end(reply.body);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => new Promise((resolve) => proxy.close(resolve).closeAllConnections()));
  return { url: `http://127.0.0.1:${proxy.address().port}`, requests };
}

/** A fault of one operation only. */
export const on = (operation, fault) => (request, forward) =>
  request.operation === operation ? fault(request, forward) : forward();

export const answering =
  (status, json = undefined) =>
  () => ({ status, body: JSON.stringify(json) });

export const replacing = (pattern, replacement) => async (_, forward) => {
  const reply = await forward();
  return { ...reply, body: reply.body.replace(pattern, replacement) };
};
