import type { PartitionSpec } from "../generated/types.ts";

/** The name pattern for everything that starts with this text. */
export function startingWith(text: string): string | undefined {
  return text ? `${text.replaceAll(/[\\%]/g, "\\$&")}%` : undefined;
}

export function backticked(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

/** Names joined by dots, as labels and Spark's procedures take them. */
export function qualified(...names: string[]): string {
  return names.map((name) => (/^[a-z_]\w*$/i.test(name) ? name : backticked(name))).join(".");
}

export function flinkString(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function sparkString(text: string): string {
  return `'${text.replaceAll(/[\\']/g, "\\$&")}'`;
}

export function partitionName(spec: PartitionSpec): string {
  return Object.entries(spec)
    .map(([key, value]) => `${key}=${value}`)
    .join("/");
}
