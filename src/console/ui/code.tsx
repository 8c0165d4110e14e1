import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";

/** Text to copy. With several variants, such as one for each engine, the viewer picks one. */
export function Code({ variants }: { variants: Record<string, string> }): ReactNode {
  const entries = Object.entries(variants);
  const [chosen, setChosen] = useState<string>();
  const [copied, setCopied] = useState(false);
  const block = useRef<HTMLPreElement>(null);
  const [shown, text = ""] = entries.find(([name]) => name === chosen) ?? entries[0] ?? [];

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // There is no clipboard on plain HTTP, so the text is selected for the viewer to copy.
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  }

  return (
    <div className="code">
      <div className="row">
        {entries.length === 1 ? (
          <span>{shown}</span>
        ) : (
          entries.map(([name]) => (
            <button
              key={name}
              type="button"
              className="quiet"
              aria-pressed={name === shown}
              onClick={() => setChosen(name)}
            >
              {name}
            </button>
          ))
        )}
        <button type="button" className="quiet end" onClick={copy} onBlur={() => setCopied(false)}>
          {copied ? <Check size={13} /> : <Copy size={13} />}
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
      <pre ref={block}>{text}</pre>
    </div>
  );
}
