import type { ReactNode } from "react";
import { timestamp } from "../../expression/quantities.ts";
import { withEscapes } from "../../expression/visible.ts";
import type { TableSchema } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import type { OpenTable } from "../data/table.ts";
import { More } from "../ui/data-table.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/values.tsx";
import { diffSchemas } from "./schema-diff.ts";

const SCHEMAS_PER_PAGE = 25;

function Version({
  schema,
  before,
  current,
}: {
  schema: TableSchema;
  before: TableSchema | undefined;
  current: boolean;
}): ReactNode {
  const differences = diffSchemas(before, schema);
  return (
    <section className="diff" aria-label={`Schema ${schema.id}`}>
      <header className="row">
        <h2>Schema {String(schema.id)}</h2>
        {current && <Badge tone="accent">current</Badge>}
        {!before && <Badge>earliest</Badge>}
        <span className="muted end">{timestamp(schema.timeMillis)}</span>
      </header>
      {differences.length === 0 && <p className="muted">Nothing differs from the schema before.</p>}
      <ul>
        {differences.map(({ effect, label, text }) => (
          <li key={`${label} ${text}`} className={effect}>
            <small>{label}</small>
            <code>{withEscapes(text)}</code>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Schemas({ path, table }: OpenTable): ReactNode {
  const pages = usePages(
    ["schemas", path],
    (query) => api.call("listSchemas", { path, query }),
    (reply) => reply.schemas,
    { maxResults: SCHEMAS_PER_PAGE },
  );
  return (
    <Loaded query={pages}>
      {(schemas) => (
        <>
          {/* The last one fetched waits for the page that holds its predecessor. */}
          {(pages.hasNextPage ? schemas.slice(0, -1) : schemas).map((schema, at) => (
            <Version key={schema.id} schema={schema} before={schemas[at + 1]} current={schema.id === table.schemaId} />
          ))}
          <More pages={pages} />
        </>
      )}
    </Loaded>
  );
}
