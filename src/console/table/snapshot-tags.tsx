import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { paginate } from "../../client/paging.ts";
import { count } from "../../expression/quantities.ts";
import { api } from "../data/api.ts";
import { adminPath, type TablePath } from "../data/table.ts";
import { Badge } from "../ui/values.tsx";

const TAGS_SHOWN = 3;

/** By the snapshot's id, as text. Tags are listed by name, so any page may hold one of a snapshot that is shown. */
async function fetchTagNames(path: TablePath): Promise<Map<string, string[]>> {
  const names = new Map<string, string[]>();
  const tags = paginate("tags", (pageToken) =>
    api.call("listTaggedSnapshots", { path: adminPath(path), query: { pageToken } }),
  );
  for await (const { tagName, snapshotId } of tags) {
    const known = names.get(String(snapshotId));
    if (known) known.push(tagName);
    else names.set(String(snapshotId), [tagName]);
  }
  return names;
}

export function useTagNames(path: TablePath, enabled: boolean): UseQueryResult<Map<string, string[]>> {
  return useQuery({ queryKey: ["tagNames", path], queryFn: () => fetchTagNames(path), enabled });
}

export function TagNames({ names = [] }: { names: readonly string[] | undefined }): ReactNode {
  const [showAll, setShowAll] = useState(false);
  const more = names.length - TAGS_SHOWN;
  return (
    <span className="tag-names">
      {(showAll ? names : names.slice(0, TAGS_SHOWN)).map((name) => (
        <Badge key={name} tone="good">
          <Tag size={11} />
          {name}
        </Badge>
      ))}
      {more > 0 && (
        <button type="button" className="quiet" onClick={() => setShowAll(!showAll)}>
          {showAll ? "Fewer" : `${count(more)} more`}
        </button>
      )}
    </span>
  );
}
