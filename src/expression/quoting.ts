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

export function unquoted(part: string): string {
  return part.startsWith("`") ? part.slice(1, -1).replaceAll("``", "`") : part;
}
