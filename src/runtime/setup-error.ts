/** A fault in how the server is set up. Its message is one line that tells an operator all there is to know. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

/** The `code` of a system or driver error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
