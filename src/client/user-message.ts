import { ApiError, ConnectionError } from "./errors.ts";

/** How the server refuses a value that breaks the contract: the field's dotted path, and the rule. */
const INVALID_FIELD = /^Invalid (?:request body|query|path): (\S+) (must .*)$/s;

/**
 * An error's message for someone who typed a command or filled in a form, and so knows no operation or field of the API.
 * @param nameOf Gives what the user knows a field as, by its path: `--tag` for `instant.tagName`, say.
 */
export function userMessage(error: Error, nameOf?: (field: string) => string | undefined): string {
  if (!(error instanceof ApiError || error instanceof ConnectionError)) return error.message;
  const [, field, rule = ""] = INVALID_FIELD.exec(error.message) ?? [];
  const name = field && nameOf?.(field);
  if (name) return `${name} ${rule.replace("NOT have fewer than 1 characters", "not be empty").replace("NOT", "not")}`;
  return error.message.replace(`${error.operationId} got `, "The request got ");
}
