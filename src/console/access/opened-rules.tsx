import { type ReactNode, useState } from "react";
import type { Opening } from "../../client/opened-rules.ts";
import { Check, type FormValues } from "../ui/fields.tsx";
import { Notice } from "../ui/states.tsx";

interface OpeningCheck {
  /** Belongs in the form. It is empty until a check has found rules. */
  readonly question: ReactNode;
  /** Throws, unless the change opens no rule or exactly these have been confirmed. */
  check(form: FormValues, opening: Opening): void;
  reset(): void;
}

/** Has a form name the rules that its change opens, once it is sent, and go on only when that is confirmed. */
export function useOpeningCheck(): OpeningCheck {
  const [shown, setShown] = useState<Opening>([]);
  const [heading, ...rules] = shown;
  const value = JSON.stringify(shown);
  return {
    question: heading && (
      <>
        <Notice tone="danger">
          {heading}
          {[...new Set(rules)].map((rule) => (
            <div key={rule}>
              <code>{rule}</code>
            </div>
          ))}
        </Notice>
        <Check key={value} label="I mean to open these rules" name="opened" value={value} />
      </>
    ),
    check(form, opening) {
      setShown(opening);
      if (opening.length > 0 && form.text("opened") !== JSON.stringify(opening))
        throw new Error("Nothing has been changed. Confirm that you mean to open these rules, or name someone else.");
    },
    reset: () => setShown([]),
  };
}
