import { type UseMutationOptions, type UseMutationResult, useMutation } from "@tanstack/react-query";
import { type MouseEvent, useRef, useState } from "react";

/**
 * `useMutation`, with at most one request under way. Its own `isPending` reaches the page a task late, which leaves
 * time for a second click, or for Cancel.
 */
export function useSubmission<Result, Input = void>(
  options: UseMutationOptions<Result, Error, Input>,
): UseMutationResult<Result, Error, Input> & { readonly isBusy: boolean; submit(input: Input): void } {
  const mutation = useMutation(options);
  const isSent = useRef(false);
  const [isBusy, setBusy] = useState(false);
  function mark(sent: boolean): void {
    isSent.current = sent;
    setBusy(sent);
  }
  function submit(input: Input): void {
    if (isSent.current) return;
    mark(true);
    void Promise.allSettled([mutation.mutateAsync(input)]).then(() => mark(false));
  }
  return { ...mutation, isBusy: isBusy || mutation.isPending, submit };
}

/** By the second click of a double click, the button under the pointer may be "Done", or the real run after a dry one. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
