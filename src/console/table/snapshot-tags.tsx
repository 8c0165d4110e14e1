import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { Tag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { tagNamesBySnapshot } from "../../client/tag-names.ts";
import { count } from "../../expression/quantities.ts";
import { visible } from "../../expression/visible.ts";
import { api } from "../data/api.ts";
import { adminPath, type TablePath } from "../data/table.ts";
import { Badge } from "../ui/values.tsx";

const TAGS_SHOWN = 3;

export function useTagNames(path: TablePath, enabled: boolean): UseQueryResult<Map<string, string[]>> {
  return useQuery({
    queryKey: ["tagNames", path],
    queryFn: () => tagNamesBySnapshot(api.call, adminPath(path)),
    enabled,
  });
}

export function TagNames({ names = [] }: { names: readonly string[] | undefined }): ReactNode {
  const [showAll, setShowAll] = useState(false);
  if (names.length === 0) return null;
  const more = names.length - TAGS_SHOWN;
  return (
    <span className="tag-names">
      {(showAll ? names : names.slice(0, TAGS_SHOWN)).map((name) => (
        <Badge key={name} tone="good">
          <Tag size={11} />
          {visible(name)}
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
