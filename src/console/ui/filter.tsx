import { Search, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { NavigationType, useNavigationType, useSearchParams } from "react-router";
import { Empty } from "./states.tsx";

const TYPING_PAUSE_MS = 200;

/** The value as it was when it last stopped changing. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** What the page's `FilterBox` holds. It lives in the URL, so a filtered list can be linked to. */
export function useFilter(): string {
  return useSettled(useSearchParams()[0].get("q") ?? "");
}

export function FilterBox({ label }: { label: string }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const input = useRef<HTMLInputElement>(null);
  const text = search.get("q") ?? "";
  // The URL follows typing a moment late, so it is copied back only when something else changed it.
  const isReplaced = useNavigationType() === NavigationType.Replace;
  useEffect(() => {
    if (input.current && !(isReplaced && input.current === document.activeElement)) input.current.value = text;
  }, [text, isReplaced]);

  function filter(value: string): void {
    const next = new URLSearchParams(search);
    if (value) next.set("q", value);
    else next.delete("q");
    setSearch(next, { replace: true });
  }

  return (
    <label className="filter">
      <Search size={14} />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => filter(event.target.value)}
      />
    </label>
  );
}

export function NoMatch({ filter }: { filter: string }): ReactNode {
  return (
    <Empty icon={SearchX} title={`No name holds “${filter.trim()}”`}>
      Any part of a name matches, in any letter case.
    </Empty>
  );
}

export function NothingFound({ q }: { q: string }): ReactNode {
  return (
    <Empty icon={SearchX} title={`Nothing matches “${q.trim()}”`}>
      Every word must be in a name, a column, a comment or a label of something that you may see.
    </Empty>
  );
}
