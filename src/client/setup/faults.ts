import { closestMatch } from "leven";

/** The keys and positions that lead to a value in the file. */
export type Path = readonly (string | number)[];

export interface Fault {
  readonly line: number;
  readonly message: string;
}

/** The file cannot be applied, and nothing has been changed. */
export class FileFaults extends Error {
  override readonly name = "FileFaults";
  readonly faults: readonly Fault[];

  constructor(faults: readonly Fault[]) {
    const distinct = new Map(faults.map((fault) => [`Line ${fault.line}: ${fault.message}`, fault]));
    super(distinct.keys().next().value);
    this.faults = [...distinct.values()].sort((a, b) => a.line - b.line);
  }
}

/** A sentence with a space before it, or nothing. */
export function didYouMean(given: string, known: Iterable<string>): string {
  const byLowerCase = new Map([...known].map((name) => [name.toLowerCase(), name]));
  const maxDistance = given.length > 4 ? 2 : 1;
  const meant = closestMatch(given.toLowerCase(), [...byLowerCase.keys()], { maxDistance });
  return meant === undefined ? "" : ` Did you mean ${byLowerCase.get(meant)}?`;
}
