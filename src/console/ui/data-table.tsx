import type { Key, ReactNode } from "react";
import { userMessage } from "../../client/user-message.ts";
import { count } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { Pages } from "../data/api.ts";
import { Loaded } from "./states.tsx";

export interface TableColumn<Row> {
  readonly head: string;
  /** Numbers and actions stand on the right. Text that is `tight` does not wrap, and `roomy` keeps room to. */
  readonly kind?: "number" | "actions" | "tight" | "roomy";
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  label: string;
  columns: readonly TableColumn<NoInfer<Row>>[];
  keyOf(row: Row): Key;
  empty?: ReactNode;
}

/** Bare text in a cell is a name, as a rule. */
const shown = (content: ReactNode): ReactNode => (typeof content === "string" ? visible(content) : content);

export function DataTable<Row>({
  label,
  rows,
  columns,
  keyOf,
  empty,
}: TableProps<Row> & { rows: readonly Row[] }): ReactNode {
  if (rows.length === 0) return empty;
  return (
    <div className="data">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ head, kind }) => (
              <th key={head} scope="col" className={kind}>
                <span>{visible(head)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(({ head, kind, cell }) => (
                <td key={head} className={kind} data-head={visible(head)}>
                  {shown(cell(row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function More({ pages, shown = pages.data?.length }: { pages: Pages<unknown>; shown?: number }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <div className="more">
      <span className="muted">
        {pages.isFetchNextPageError ? userMessage(pages.error) : `Showing the first ${count(shown)}`}
      </span>
      <button type="button" disabled={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
        Show more
      </button>
    </div>
  );
}

interface PagedProps<Row> extends TableProps<Row> {
  pages: Pages<Row>;
  /** Sorts the rows that have been fetched, where the server's order means nothing to a viewer. */
  order?(a: Row, b: Row): number;
}

export function PagedTable<Row>({ pages, order, ...table }: PagedProps<Row>): ReactNode {
  return (
    <Loaded query={pages}>
      {(rows) => (
        <>
          <DataTable rows={order ? [...rows].sort(order) : rows} {...table} />
          <More pages={pages} />
        </>
      )}
    </Loaded>
  );
}
