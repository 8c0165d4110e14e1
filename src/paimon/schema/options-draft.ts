import { setMember } from "../json-object.ts";
import { mapping, type Work } from "../slices.ts";
import { FORMER_KEYS } from "./known-options.ts";
import { nameList, type Options } from "./options.ts";

/** Options being edited. A list of columns is held as a set until the end, so each edit takes constant time. */
export class OptionsDraft {
  readonly #values: Map<string, string | Set<string>>;

  constructor(options: Options) {
    this.#values = new Map(Object.keys(options).map((key) => [key, options[key] ?? ""]));
  }

  set(key: string, value: string): void {
    this.#values.set(key, value);
  }

  delete(key: string): void {
    this.#values.delete(key);
  }

  /** A list under the option's former name moves to its current one. */
  addToList(key: string, column: string): void {
    let names = this.#list(key);
    for (const former of FORMER_KEYS.get(key) ?? []) {
      if (names) break;
      names = this.#list(former);
      this.delete(former);
    }
    this.#values.set(key, (names ?? new Set<string>()).add(column));
  }

  removeFromList(key: string, column: string): void {
    for (const name of [key, ...(FORMER_KEYS.get(key) ?? [])]) {
      const names = this.#list(name);
      names?.delete(column);
      if (names?.size === 0) this.delete(name);
    }
  }

  *finish(): Work<Record<string, string>> {
    const options = {};
    yield* mapping(this.#values, 1, ([key, value]) =>
      setMember(options, key, typeof value === "string" ? value : [...value].join(",")),
    );
    return options;
  }

  #list(key: string): Set<string> | undefined {
    const value = this.#values.get(key);
    if (!value) return undefined;
    const names = typeof value === "string" ? new Set(nameList(value)) : value;
    this.#values.set(key, names);
    return names;
  }
}
