import textTable from "text-table";
import { stringifyExact } from "../../client/encoding.ts";
import { visible, withEscapes } from "../../expression/visible.ts";

type Cell = string | number | bigint | boolean | null | undefined;

/** Column headings, and how to fill each from a row. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Names and comments are other people's text, and must not reach a terminal as control sequences. */
export function plain(cell: Cell): string {
  return String(cell ?? "").replaceAll(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function time(epochMs: number | bigint | null | undefined): string {
  const date = new Date(Number(epochMs ?? Number.NaN));
  return Number.isNaN(date.getTime()) ? "" : date.toISOString().replace(/\.\d+Z$/, "Z");
}

/** The server gives -1 for a statistic that it does not know. */
export function statistic(value: number | bigint | null | undefined): Cell {
  return value === null || value === undefined || value < 0 ? "unknown" : value;
}

/** A command for the reader to paste into a POSIX shell. */
export function commandLine(...words: string[]): string {
  const quoted = words.map((word) => (/^[\w:/.@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return ["lakeward", ...quoted].join(" ");
}

/** The words that make such a command work in this catalog. */
export function inCatalog({ catalog }: { readonly catalog: string }): string[] {
  return catalog === "default" ? [] : ["--catalog", catalog];
}

export function aligned(rows: readonly (readonly Cell[])[]): string {
  return textTable(rows.map((row) => row.map((cell) => visible(String(cell ?? "")))));
}

export function tabulate<Row>(rows: readonly Row[], columns: Columns<Row>): string {
  return aligned([Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))]);
}

export async function collect<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  limit = Number.POSITIVE_INFINITY,
): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) if (all.push(item) >= limit) break;
  return all;
}

/** Results go to standard output, as text for people or as JSON. Everything else goes to standard error. */
export class Output {
  constructor(readonly json: boolean) {}

  show(value: unknown, text: () => string): void {
    // JSON leaves some control characters as they are. Their escapes mean the same to a parser.
    console.log(this.json ? stringifyExact(value, 2).split("\n").map(plain).join("\n") : text());
  }

  async table<Row>(rows: AsyncIterable<Row> | Iterable<Row>, columns: Columns<Row>, limit?: number): Promise<void> {
    await this.list(rows, columns, tabulate([], columns), limit);
  }

  /** A table that says so if it is empty. Resolves to the rows that were shown. */
  async list<Row>(
    rows: AsyncIterable<Row> | Iterable<Row>,
    columns: Columns<Row>,
    ifEmpty: string,
    limit?: number,
  ): Promise<Row[]> {
    const found = await collect(rows, limit && limit + 1);
    const shown = found.slice(0, limit);
    this.show(shown, () => (shown.length === 0 ? ifEmpty : tabulate(shown, columns)));
    if (found.length > shown.length) this.note(`There are more than these ${limit}. Raise --limit to see them.`);
    return shown;
  }

  record(value: object, fields: Record<string, Cell>): void {
    this.show(value, () => aligned(Object.entries(fields)));
  }

  done(message: string, value: object = {}): void {
    this.show(value, () => withEscapes(message));
  }

  note(message: string): void {
    console.error(withEscapes(message));
  }
}
