import { type ReactNode, useState } from "react";
import { type Column, flatten } from "../../expression/columns.ts";
import { count } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import type { StoredField } from "../../generated/types.ts";
import { DataTable } from "./data-table.tsx";
import { Badge, Muted } from "./values.tsx";

const SHOWN_AT_FIRST = 200;

interface ColumnsProps {
  fields: readonly StoredField[];
  primaryKeys?: readonly string[];
  partitionKeys?: readonly string[];
}

export function Columns({ fields, primaryKeys = [], partitionKeys = [] }: ColumnsProps): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const all = flatten(fields);
  const rows = showAll ? all : all.slice(0, SHOWN_AT_FIRST);

  function name({ field, path }: Column): ReactNode {
    const depth = path.length - 1;
    return (
      <span className={`row column ${depth > 0 ? "inner" : ""}`} style={{ marginLeft: Math.max(0, depth - 1) * 16 }}>
        <strong>{visible(field.name)}</strong>
        {depth === 0 && primaryKeys.includes(field.name) && <Badge tone="accent">key</Badge>}
        {depth === 0 && partitionKeys.includes(field.name) && <Badge>partition</Badge>}
      </span>
    );
  }

  return (
    <>
      <DataTable
        label="Columns"
        rows={rows}
        keyOf={({ path }) => JSON.stringify(path)}
        empty={<p className="blank">None are declared.</p>}
        columns={[
          { head: "Name", cell: name },
          {
            head: "Type",
            cell: ({ type, nullable, field }) => (
              <code>
                {type}
                <Muted>
                  {!nullable && " NOT NULL"}
                  {field.defaultValue !== undefined && ` DEFAULT ${field.defaultValue}`}
                </Muted>
              </code>
            ),
          },
          { head: "Comment", cell: ({ field }) => <Muted>{field.description}</Muted> },
        ]}
      />
      {rows.length < all.length && (
        <div className="more">
          <button type="button" onClick={() => setShowAll(true)}>
            Show all {count(all.length)}
          </button>
        </div>
      )}
    </>
  );
}
