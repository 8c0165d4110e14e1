export { backticked, flinkString, qualified } from "../expression/quoting.ts";

/** The name pattern for everything that starts with this text. */
export function startingWith(text: string): string | undefined {
  return text ? `${text.replaceAll(/[\\%]/g, "\\$&")}%` : undefined;
}

export function sparkString(text: string): string {
  return `'${text.replaceAll(/[\\']/g, "\\$&")}'`;
}
