import { ExpressionError, parseFilter, parseMask } from "../../expression/sql.ts";
import { CommandError } from "./exit.ts";

function asArgument(parse: (text: string) => string): (text: string) => string {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof ExpressionError ? new CommandError(error.message) : error;
    }
  };
}

export const filterJson = asArgument(parseFilter);
export const maskJson = asArgument(parseMask);
