import { invalid } from "../../paimon/errors.ts";
import { quote } from "../../paimon/json-object.ts";

/** The choice that the text names, in any case. */
export function choose<Choice extends string>(what: string, text: string, choices: readonly Choice[]): Choice {
  const chosen = choices.find((choice) => choice.toLowerCase() === text.toLowerCase());
  if (chosen === undefined)
    throw invalid(`The ${what} ${quote(text)} is unknown. Choose one of ${choices.join(", ")}.`);
  return chosen;
}
