import { useQueryClient } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { ApiError } from "../../client/errors.ts";
import { userMessage } from "../../client/user-message.ts";
import { isTypedName, visible } from "../../expression/visible.ts";
import { meets, type Need, useRights } from "../data/rights.ts";
import { Dialog, Footer } from "./dialog.tsx";
import { type FormValues, submitted, TextField } from "./fields.tsx";
import { formError } from "./form-error.ts";
import { Loading, Notice, Spinner } from "./states.tsx";
import { useSubmission } from "./submission.ts";
import { useToast } from "./toast.tsx";

/** For a dialog that asks about something which can change while it is open. */
export interface Question {
  /** Stands for what is shown, once that is known. When it changes, the dialog says so and asks again. */
  subject?: string;
  /** Reads the subject afresh, and has it shown. The action runs only if it is still the one that was confirmed. */
  recheck?(): Promise<string | undefined>;
  /** A sentence on how the subject has changed. */
  change?: string;
  isLoading?: boolean;
  /** Why the subject could not be read. */
  obstacle?: Error;
  /** It cannot run yet. */
  blocked?: boolean;
}

interface ActionProps<Result> extends Question {
  /** On the button that opens the dialog, and without `verb` on the one that submits it. */
  label: string;
  verb?: string;
  /** It is offered only to a viewer who has all of these on the page's object. */
  needs?: readonly Need[];
  icon?: LucideIcon;
  look?: "primary" | "quiet";
  title: string;
  /** What will happen, and what cannot be undone. */
  about?: ReactNode;
  destructive?: boolean;
  /** A name that must be typed before the action can run. */
  confirm?: string;
  wide?: boolean;
  /** Called as the dialog opens, to fetch what it must show. */
  onOpen?(): void;
  run(form: FormValues): Promise<Result>;
  /** Shown while it runs, if that can take long. */
  pending?: string;
  /** Announced once it has succeeded. */
  done?: string | ((result: Result) => string);
  /** The page to show once it has succeeded. */
  next?(form: FormValues): string;
  /** Keeps the dialog open to show the result. */
  reveal?(result: Result): ReactNode;
  /** A warning about the result. If there is one, the dialog stays open to show it. */
  caveat?(result: Result): string | undefined;
  /** Called once it has succeeded and its dialog is closing, for a question that follows. */
  after?(result: Result): void;
  /** On the button that leaves the dialog without acting. */
  dismiss?: string;
  children?: ReactNode;
}

/** A button that asks before it acts. A refusal is shown in the dialog, which keeps what was typed. */
export function Action<Result>(props: ActionProps<Result>): ReactNode {
  const { label, icon: Icon, look, destructive, needs = [] } = props;
  const [open, setOpen] = useState(false);
  // An open dialog stays, since its own change may be what took the right away.
  if (!meets(useRights(), needs) && !open) return null;
  return (
    <>
      <button
        type="button"
        className={`${look ?? ""} ${destructive ? "destructive" : ""}`}
        onClick={() => {
          props.onOpen?.();
          setOpen(true);
        }}
      >
        {Icon && <Icon size={14} />}
        {label}
      </button>
      {open && <ActionDialog {...props} close={() => setOpen(false)} />}
    </>
  );
}

const CHANGED = "This has changed while the dialog was open.";

async function runIfUnchanged<Result>(
  { subject, recheck, run }: ActionProps<Result>,
  form: FormValues,
): Promise<Result> {
  if (!recheck) return run(form);
  if ((await recheck()) !== subject) throw new Error(CHANGED);
  return run(form).catch(async (error: unknown) => {
    // The server's own guard may have seen a later change. Only a refusal shows that nothing was done.
    if (error instanceof ApiError && error.status < 500) await Promise.allSettled([recheck()]);
    throw error;
  });
}

/** What was typed to confirm one subject does not confirm the next. */
function useConfirmation(subject: string | undefined): {
  typed: string;
  hasChanged: boolean;
  type(text: string): void;
  acknowledge(): void;
} {
  const [state, setState] = useState({ subject, typed: "", hasChanged: false });
  if (subject !== undefined && subject !== state.subject) {
    setState(state.subject === undefined ? { ...state, subject } : { subject, typed: "", hasChanged: true });
  }
  return {
    ...state,
    type: (typed) => setState({ ...state, typed }),
    acknowledge: () => setState({ ...state, hasChanged: false }),
  };
}

/** The dialog alone, for a caller that must keep state for as long as it is open, or outlast its button. */
export function ActionDialog<Result>({ close, ...action }: ActionProps<Result> & { close(): void }): ReactNode {
  const { title, about, confirm, reveal, caveat, next, done } = action;
  const { typed, hasChanged, type, acknowledge } = useConfirmation(action.subject);
  const shown = useRef<HTMLFormElement>(null);
  const queries = useQueryClient();
  const navigate = useNavigate();
  const toast = useToast();
  const mutation = useSubmission({
    mutationFn: (form: FormValues) => runIfUnchanged(action, form),
    onError(error) {
      // The browser's Back button takes the dialog away.
      if (!shown.current) toast({ text: `${action.label} failed. ${userMessage(error)}`, failed: true });
    },
    async onSuccess(result, form) {
      // A page that is being left may be of an object that is gone, so it is not fetched again.
      await queries.invalidateQueries({ refetchType: next ? "none" : "active" });
      if (next) await navigate(next(form));
      if (next) void queries.invalidateQueries({ queryKey: ["sidebar"] });
      if (done) toast({ text: typeof done === "string" ? done : done(result) });
      if (reveal || caveat?.(result)) return;
      close();
      action.after?.(result);
    },
  });
  const warning = mutation.isSuccess && caveat?.(mutation.data);
  const { isBusy } = mutation;
  const failure = mutation.isError && formError(mutation.error, mutation.variables.label);
  const askAgain = `${action.change ?? CHANGED} Nothing has been done. Read it again before you confirm.`;
  const complaint = action.obstacle ? userMessage(action.obstacle) : hasChanged ? !isBusy && askAgain : failure;
  function send(form: FormValues): void {
    acknowledge();
    mutation.submit(form);
  }

  return (
    <Dialog aria-label={title} className={action.wide ? "wide" : undefined} busy={isBusy} onClose={close}>
      <form ref={shown} onSubmit={submitted(send)}>
        <h2>{title}</h2>
        {(reveal || warning) && mutation.isSuccess ? (
          <>
            {warning && <Notice tone="danger">{warning}</Notice>}
            {reveal?.(mutation.data)}
            <Footer>
              <button type="button" className="primary" onClick={close}>
                Done
              </button>
            </Footer>
          </>
        ) : (
          <>
            {about && <p className="muted">{about}</p>}
            {action.isLoading && <Loading />}
            {action.children}
            {confirm !== undefined && (
              <TextField
                label={`Type “${visible(confirm)}” to confirm`}
                value={typed}
                onChange={(event) => type(event.target.value)}
              />
            )}
            {isBusy && action.pending && (
              <p role="status" className="row">
                <Spinner />
                {action.pending}
              </p>
            )}
            {complaint && <Notice tone="danger">{complaint}</Notice>}
            <Footer busy={isBusy}>
              <button type="button" disabled={isBusy} onClick={close}>
                {action.dismiss ?? "Cancel"}
              </button>
              <button
                type="submit"
                className={action.destructive ? "danger" : "primary"}
                disabled={action.blocked || isBusy || (confirm !== undefined && !isTypedName(typed, confirm))}
              >
                {action.verb ?? action.label}
              </button>
            </Footer>
          </>
        )}
      </form>
    </Dialog>
  );
}
