import {
  QueryClient,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { bearer } from "../../client/auth.ts";
import { createClient, type Input, type Reply } from "../../client/client.ts";
import { stringifyExact } from "../../client/encoding.ts";
import { ApiError, ConnectionError } from "../../client/errors.ts";
import type { OperationId } from "../../generated/operations.ts";
import { SERVER_URI } from "../session/addresses.ts";
import { lapse, sessionToken } from "../session/session.ts";

const PAGE_SIZE = 100;

export const api = createClient({
  uri: SERVER_URI,
  auth: sessionToken ? bearer(sessionToken) : undefined,
  async fetch(request) {
    const response = await fetch(request);
    if (response.status === 401) lapse();
    return response;
  },
});

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** The object is hidden or gone, so asking again will not help. */
export function isRefusal(error: unknown): boolean {
  return hasStatus(error, 403) || hasStatus(error, 404);
}

/** No reply came, or one that a proxy gives in place of a server that is down. */
export function isOutage(error: unknown): boolean {
  return error instanceof ConnectionError || [502, 503, 504].some((status) => hasStatus(error, status));
}

/** For `catch`: a missing object becomes null, and any other failure stays one. */
export function nullIfMissing(error: unknown): null {
  if (hasStatus(error, 404)) return null;
  throw error;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 10_000,
      // The server may be on this machine, so being offline says nothing.
      networkMode: "always",
      queryKeyHashFn: (key) => stringifyExact(key),
      retry: (failures, error) => failures < 1 && (error instanceof ConnectionError || hasStatus(error, 503)),
    },
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

export function useCall<Id extends OperationId>(id: Id, input: Input<Id>, enabled = true): UseQueryResult<Reply<Id>> {
  return useQuery({ queryKey: [id, input], queryFn: () => api.call(id, input), enabled });
}

export interface PageQuery {
  readonly maxResults: number;
  readonly pageToken: string | undefined;
}

export type Pages<Item> = UseInfiniteQueryResult<Item[]>;

interface PagesOptions<Item> {
  readonly maxResults?: number;
  /** How soon a list that holds these items is fetched again, while it is on screen. */
  refreshMs?(items: readonly Item[]): number;
}

/** A list that is fetched a page at a time, as the viewer asks for more. */
export function usePages<Page extends { nextPageToken?: string | null }, Item>(
  key: readonly unknown[],
  fetchPage: (query: PageQuery) => Promise<Page>,
  itemsOf: (page: Page) => readonly Item[],
  { maxResults = PAGE_SIZE, refreshMs }: PagesOptions<Item> = {},
): Pages<Item> {
  return useInfiniteQuery({
    queryKey: ["pages", maxResults, ...key],
    initialPageParam: "",
    queryFn: ({ pageParam }) => fetchPage({ maxResults, pageToken: pageParam || undefined }),
    getNextPageParam: (page) => page.nextPageToken,
    select: ({ pages }) => pages.flatMap((page) => itemsOf(page)),
    refetchInterval: ({ state }) =>
      state.data && !isRefusal(state.error) && refreshMs?.(state.data.pages.flatMap((page) => itemsOf(page))),
  });
}
