import { useQuery } from "@tanstack/react-query";
import { SearchIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { Link, useNavigate } from "react-router";
import { STILL_INDEXING } from "../../client/search-text.ts";
import { visible } from "../../expression/visible.ts";
import { INDEXING_RETRY_MS, Marked, Matched } from "../catalog/search-result.tsx";
import { links } from "../data/links.ts";
import { Dialog } from "../ui/dialog.tsx";
import { NothingFound, useSettled } from "../ui/filter.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { CATALOGS_SEARCHED, find, type Option } from "./find.ts";

const STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
]);

function isShortcut({ key, ctrlKey, metaKey, target }: globalThis.KeyboardEvent): boolean {
  if (document.querySelector("dialog")) return false;
  if (ctrlKey || metaKey) return key === "k";
  return key === "/" && !(target instanceof Element && target.matches("input, textarea, select"));
}

function keepInView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

export function Search({ catalogs }: { catalogs: readonly string[] }): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener(
      "keydown",
      (event) => {
        if (!isShortcut(event)) return;
        event.preventDefault();
        setOpen(true);
      },
      listening,
    );
    return () => listening.abort();
  }, []);
  return (
    <>
      <button type="button" className="search" aria-keyshortcuts="/ Control+K Meta+K" onClick={() => setOpen(true)}>
        <SearchIcon size={14} />
        Search<kbd>/</kbd>
      </button>
      {open && <Palette catalogs={catalogs} close={() => setOpen(false)} />}
    </>
  );
}

function Palette({ catalogs, close }: { catalogs: readonly string[]; close(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  // Enter skips the pause after typing, and waits for the matches of what has been typed.
  const [hasEntered, setHasEntered] = useState(false);
  const settled = useSettled(typed);
  const text = hasEntered ? typed : settled;
  const navigate = useNavigate();
  const id = useId();
  const found = useQuery({
    queryKey: ["search", catalogs, text],
    queryFn: () => find(catalogs, text),
    // An earlier search's matches may have been renamed or dropped.
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.complete === false && INDEXING_RETRY_MS,
  });
  const current = (text === typed && found.data?.options) || [];
  const chosen = hasEntered ? current[active]?.to : undefined;
  useEffect(() => {
    if (chosen === undefined) return;
    void navigate(chosen);
    close();
  }, [chosen, navigate, close]);

  function onKeyDown(event: KeyboardEvent): void {
    // An input method takes these keys to choose its characters.
    if (event.nativeEvent.isComposing) return;
    const step = STEPS.get(event.key);
    if (step || event.key === "Enter") event.preventDefault();
    if (step && current.length > 0) setActive((active + step + current.length) % current.length);
    if (event.key === "Enter") setHasEntered(true);
  }

  return (
    <Dialog className="palette" aria-label="Search" closedby="any" onClose={close}>
      <div className="row">
        <SearchIcon size={16} />
        <input
          role="combobox"
          aria-label="Search"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={`${id}-${active}`}
          placeholder="A part of a name, a column, a comment or a label"
          spellCheck={false}
          value={typed}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setTyped(event.target.value);
            setActive(0);
            setHasEntered(false);
          }}
        />
        <kbd>esc</kbd>
      </div>
      {found.data?.complete === false && <Notice>{STILL_INDEXING}</Notice>}
      <Loaded query={found}>
        {({ options }) =>
          options.length === 0 && text ? (
            <NothingFound q={text} />
          ) : (
            <div id={id} role="listbox" aria-label="Matches">
              {options.map((option, at) => (
                <Link
                  key={option.to}
                  id={`${id}-${at}`}
                  ref={at === active ? keepInView : undefined}
                  to={option.to}
                  className={option.isMore && "all"}
                  role="option"
                  tabIndex={-1}
                  aria-selected={at === active}
                  onClick={close}
                >
                  <OptionText option={option} q={text} />
                </Link>
              ))}
            </div>
          )
        }
      </Loaded>
      {text && catalogs.length > CATALOGS_SEARCHED && (
        <Notice>
          This searched the first {CATALOGS_SEARCHED} of {catalogs.length} catalogs.{" "}
          <Link to={links.search(catalogs[CATALOGS_SEARCHED] ?? "", text)} onClick={close}>
            Search another
          </Link>
        </Notice>
      )}
    </Dialog>
  );
}

function OptionText({ option, q }: { option: Option; q: string }): ReactNode {
  const { name, place, icon: Icon, match, isMore } = option;
  return (
    <>
      <Icon size={15} />
      <div>
        <span>{isMore ? name : <Marked text={visible(name)} q={q} />}</span>
        {match && <Matched match={match} q={q} />}
      </div>
      <small>{visible(place)}</small>
    </>
  );
}
