import type { AuthRequest } from "../../access/auth-request.ts";
import { ENGINE_HEADER, type Engine } from "../../catalog/tables/for-engines.ts";

/**
 * Which of Paimon's clients sent the request, if one did. A client may claim to be anything, so this never gives a
 * caller more than they may have.
 */
export function engineOf(request: Pick<AuthRequest, "header">): Engine | undefined {
  const agent = request.header("user-agent") ?? "";
  // From 2.1 on, a name that users may change comes first, and the HTTP library follows in brackets.
  if (agent.includes("(Apache-HttpClient/")) return "java";
  if (agent.includes("(python-requests/")) return "python";
  if (request.header(ENGINE_HEADER) === undefined) return undefined;
  // Before, there is only the library, of which Java's 1.4 was the first to bring release 5.5.
  if (/^(?:okhttp\/|Apache-HttpClient\/5\.[0-4]\b)/.test(agent)) return "oldJava";
  if (agent.startsWith("Apache-HttpClient/")) return "java";
  return agent.startsWith("python-requests/") ? "oldPython" : "other";
}
