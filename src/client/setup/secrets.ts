import type { Secret } from "../../generated/setup/types.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export const NOT_A_REFERENCE =
  "A secret must not stand in the file. Write { env: NAME }, with a name in capitals, and set that variable.";

/** Names a variable after the place of its secret. `a-b` and `a_b` must not get each other's. */
export function variableNamer(): (...place: string[]) => Secret {
  const taken = new Set<string>();
  return (...place) => {
    const stem = place
      .join("_")
      .toUpperCase()
      .replaceAll(/[^A-Z\d]+/g, "_");
    let env = stem;
    for (let number = 2; taken.has(env); number++) env = `${stem}_${number}`;
    taken.add(env);
    return { env };
  };
}

/** The variables that one plan reads. */
export class Secrets {
  private readonly seen = new Map<string, string>();

  constructor(private readonly environment: Environment) {}

  /** An empty variable is a substitution that failed. A last line break comes from the file that the secret was kept in. */
  valueOf({ env }: Secret): string | undefined {
    const value = this.environment[env]?.replace(/[\r\n]+$/, "") || undefined;
    if (value) this.seen.set(env, value);
    return value;
  }

  /** The names of those that are not set. */
  unset(...references: (Secret | undefined)[]): string[] {
    return references.flatMap((one) => (one && this.valueOf(one) === undefined ? one.env : []));
  }

  /** A store, an engine or a proxy may repeat what it was sent. */
  redact(message: string): string {
    return [...this.seen].reduce((text, [name, value]) => text.replaceAll(value, () => `$${name}`), message);
  }
}
