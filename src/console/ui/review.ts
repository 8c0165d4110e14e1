import { useRef, useState } from "react";
import type { Question } from "./action.tsx";

interface ReviewOptions<Facts> {
  load(): Promise<Facts>;
  /** Facts with the same subject need no new confirmation. */
  subjectOf(facts: Facts): string;
  /** A sentence on how the subject has changed. */
  explain(before: Facts, now: Facts): string;
}

export interface Review<Facts> {
  /** Undefined until they have been read. */
  readonly facts: Facts | undefined;
  /** Spread these over the `Action`. */
  readonly props: Question & { onOpen(): void };
}

/** What a dialog asks about: read as it opens and again before it acts, and never behind the viewer's back. */
export function useReview<Facts extends object>({ load, subjectOf, explain }: ReviewOptions<Facts>): Review<Facts> {
  const [{ facts, before, error }, setState] = useState<{ facts?: Facts; before?: Facts; error?: Error }>({});
  const openings = useRef(0);
  function onOpen(): void {
    const opening = ++openings.current;
    const show: typeof setState = (state) => opening === openings.current && setState(state);
    setState({});
    load().then(
      (facts) => show({ facts }),
      (error: Error) => show({ error }),
    );
  }
  const subject = facts && subjectOf(facts);
  async function recheck(): Promise<string> {
    const now = await load();
    if (subjectOf(now) !== subject) setState({ facts: now, before: facts });
    return subjectOf(now);
  }
  const change = before && facts && explain(before, facts);
  return {
    facts,
    props: { onOpen, subject, recheck, change, obstacle: error, isLoading: !facts && !error, blocked: !facts },
  };
}
