import { checkMaskHides } from "../../expression/own-mask.ts";
import { ExpressionError, parseFilter, parseMask } from "../../expression/sql.ts";
import { CommandError } from "./exit.ts";

function asArgument<Args extends string[]>(parse: (...args: Args) => string): (...args: Args) => string {
  return (...args) => {
    try {
      return parse(...args);
    } catch (error) {
      throw error instanceof ExpressionError ? new CommandError(error.message) : error;
    }
  };
}

export const filterJson = asArgument(parseFilter);
export const maskJson = asArgument((text: string, column: string) => {
  const json = parseMask(text);
  checkMaskHides(json, column);
  return json;
});
