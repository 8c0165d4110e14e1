import { Radio } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { eventText, subjectText } from "../../client/event-text.ts";
import { latestEvents, type ReadEvents } from "../../client/latest-events.ts";
import { visible } from "../../expression/visible.ts";
import type { CatalogEvent } from "../../generated/types.ts";
import { api, usePages } from "../data/api.ts";
import { links } from "../data/links.ts";
import { PagedTable, type TableColumn } from "../ui/data-table.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/values.tsx";
import { EventDialog } from "./dialog.tsx";
import { EventFilters, type Scope, useEventFilter } from "./filters.tsx";

const PAGE_SIZE = 50;
const REFRESH_MS = 10_000;
/** A filter that matches little would otherwise have the whole log searched at every refresh. */
const REQUESTS_PER_PAGE = 3;

/** Undefined if the event says that the name leads nowhere now, or does not say what kind of object has it. */
function pageOf(catalog: string, { type, data: { database = "", name } }: CatalogEvent): string | undefined {
  if (/^(database|table|view|function)\.(dropped|renamed)$/.test(type)) return undefined;
  if (name === undefined) return links.database(catalog, database);
  if (type.startsWith("label.") || type.startsWith("view.")) return undefined;
  return links.member(catalog, database, type.startsWith("function.") ? "functions" : "tables", name);
}

function objectColumn(catalog: string): TableColumn<CatalogEvent> {
  return {
    head: "Object",
    cell(event) {
      const to = pageOf(catalog, event);
      return to ? <Link to={to}>{subjectText(event)}</Link> : subjectText(event);
    },
  };
}

/** The events that the viewer may see, of a catalog, a database or a table with all its branches. */
export function Events({ catalog, ...scope }: { catalog: string } & Scope): ReactNode {
  const filter = useEventFilter(scope);
  const [shown, setShown] = useState<CatalogEvent>();
  const read: ReadEvents = (query) => api.call("listEvents", { path: { catalog }, query: { ...filter, ...query } });
  const pages = usePages(
    ["events", catalog, filter],
    async ({ maxResults, pageToken }) => {
      const page = await latestEvents(read, { count: maxResults, cursor: pageToken, requests: REQUESTS_PER_PAGE });
      return { ...page, nextPageToken: page.more ? page.cursor : null };
    },
    (page) => page.events,
    { maxResults: PAGE_SIZE, refreshMs: () => REFRESH_MS },
  );
  return (
    <>
      <EventFilters scope={scope} refresh={pages.refetch} />
      <PagedTable
        label="Events"
        pages={pages}
        keyOf={({ id }) => id}
        empty={
          <Empty icon={Radio} title={pages.hasNextPage ? "No recent events match" : "No events to show"}>
            Commits, changes, health findings and jobs appear here, for what you may read.
          </Empty>
        }
        columns={[
          { head: "When", kind: "tight", cell: ({ time }) => <When time={Date.parse(time)} /> },
          ...(scope.table === undefined ? [objectColumn(catalog)] : []),
          {
            head: "Event",
            kind: "roomy",
            cell: (event) => (
              <div className="explained">
                <span>{eventText(event)}</span>
                <code className="muted">{event.type}</code>
              </div>
            ),
          },
          { head: "By", kind: "tight", cell: ({ data }) => visible(data.actor ?? "") },
          {
            head: "Actions",
            kind: "actions",
            cell: (event) => (
              <button type="button" className="quiet" onClick={() => setShown(event)}>
                Details
              </button>
            ),
          },
        ]}
      />
      {shown && <EventDialog event={shown} close={() => setShown(undefined)} />}
    </>
  );
}
