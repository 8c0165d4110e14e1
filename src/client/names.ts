export { backticked, flinkString, qualified } from "../expression/quoting.ts";

export function sparkString(text: string): string {
  return `'${text.replaceAll(/[\\']/g, "\\$&")}'`;
}
