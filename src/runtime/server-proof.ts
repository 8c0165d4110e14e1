/** How a command learns that a server holds a secret, without either of them sending it. */
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { codeOf } from "./setup-error.ts";

export const PROOF_PATH = "/health/proof";
const CHALLENGE = "x-lakeward-challenge";
const PROOF = "x-lakeward-proof";
/** The embedded database can keep its server busy for a while. */
const TIMEOUT_MS = 60_000;

/** With the port in it, a listener cannot pass the challenge on to a replica beside it. */
function proofOf(secret: string, side: "command" | "server", uri: string, challenge: string): string {
  return createHmac("sha256", secret)
    .update(JSON.stringify([side, new URL(uri).port, challenge]))
    .digest("hex");
}

function carries({ headers }: Request | Response, proof: string): boolean {
  const [given, expected] = [Buffer.from(headers.get(PROOF) ?? ""), Buffer.from(proof)];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** The asker proves the secret first, so that a stranger gets nothing to try guesses against. */
export function answerChallenge(request: Request, origin: string, secrets: readonly string[]): Response {
  const challenge = request.headers.get(CHALLENGE) ?? "";
  const shared = secrets.find((secret) => carries(request, proofOf(secret, "command", origin, challenge)));
  if (shared === undefined) return new Response(null, { status: 403 });
  return new Response(null, { status: 204, headers: { [PROOF]: proofOf(shared, "server", origin, challenge) } });
}

/** False also if nothing listens there. Any other failure, such as an unknown certificate, is thrown. */
export async function knowsSecret(uri: string, secret: string): Promise<boolean> {
  const challenge = randomUUID();
  try {
    const reply = await fetch(new URL(PROOF_PATH, uri), {
      headers: { [CHALLENGE]: challenge, [PROOF]: proofOf(secret, "command", uri, challenge) },
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await reply.body?.cancel();
    return carries(reply, proofOf(secret, "server", uri, challenge));
  } catch (error) {
    if (error instanceof Error && codeOf(error.cause) === "ECONNREFUSED") return false;
    throw error;
  }
}
