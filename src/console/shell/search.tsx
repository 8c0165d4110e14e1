import { useQuery } from "@tanstack/react-query";
import { SearchIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { Link, useNavigate } from "react-router";
import { Dialog } from "../ui/dialog.tsx";
import { NoMatch, useSettled } from "../ui/filter.tsx";
import { Loaded } from "../ui/states.tsx";
import { find } from "./find.ts";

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
  const text = useSettled(typed);
  const navigate = useNavigate();
  const id = useId();
  const found = useQuery({ queryKey: ["search", catalogs, text], queryFn: () => find(catalogs, text) });
  // Enter must not open a match of what was typed before.
  const current = (text === typed && found.data) || [];

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS.get(event.key);
    const chosen = event.key === "Enter" && current[active];
    if (step || chosen) event.preventDefault();
    if (step && current.length > 0) setActive((active + step + current.length) % current.length);
    if (!chosen) return;
    void navigate(chosen.to);
    close();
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
          placeholder="The start of a name, or database.table"
          spellCheck={false}
          value={typed}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setTyped(event.target.value);
            setActive(0);
          }}
        />
        <kbd>esc</kbd>
      </div>
      <Loaded query={found}>
        {(matches) =>
          matches.length === 0 && text ? (
            <NoMatch filter={text} />
          ) : (
            <div id={id} role="listbox" aria-label="Matches">
              {matches.map(({ name, place, icon: Icon, to }, at) => (
                <Link
                  key={to}
                  id={`${id}-${at}`}
                  ref={at === active ? keepInView : undefined}
                  to={to}
                  role="option"
                  tabIndex={-1}
                  aria-selected={at === active}
                  onClick={close}
                >
                  <Icon size={15} />
                  <span>{name}</span>
                  <small>{place}</small>
                </Link>
              ))}
            </div>
          )
        }
      </Loaded>
    </Dialog>
  );
}
