import { operations } from "../../src/generated/operations.ts";

/** The operations that are not refused for the kind of caller. Each is sent with no body, so none changes anything. */
export async function openOperations(api) {
  const open = [];
  for (const [id, { method, path }] of Object.entries(operations)) {
    const url = path.replace(/\{(\w+)\}/g, (_, name) => api.path[name] ?? "x");
    const response = await fetch(api.url + url, { method, headers: { authorization: `Bearer ${api.token}` } });
    if (!(await response.text()).includes("may not call")) open.push(id);
  }
  return open;
}
