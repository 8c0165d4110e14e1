import type { CatalogEvent, ListEventsResponse } from "../generated/types.ts";
import type { Input } from "./client.ts";

export type EventQuery = NonNullable<Input<"listEvents">["query"]>;

export type ReadEvents = (query: EventQuery) => Promise<ListEventsResponse>;

/**
 * The newest events before the cursor, newest first. The server looks through a bounded part of its log for each
 * request, so a rare kind of event can take several.
 */
export async function latestEvents(
  read: ReadEvents,
  { count, cursor, requests = Number.POSITIVE_INFINITY }: { count: number; cursor?: string; requests?: number },
): Promise<ListEventsResponse> {
  const events: CatalogEvent[] = [];
  for (let made = 1; ; made++) {
    const page = await read({ order: "desc", cursor, maxResults: count - events.length });
    events.push(...page.events);
    if (!page.more || events.length >= count || made >= requests) return { ...page, events };
    cursor = page.cursor;
  }
}
