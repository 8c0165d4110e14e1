import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { meets, type Need, useRights } from "../data/rights.ts";
import { Dialog } from "./dialog.tsx";
import { type FormValues, submitted, TextField } from "./fields.tsx";
import { formError } from "./form-error.ts";
import { Notice, Spinner } from "./states.tsx";
import { useToast } from "./toast.tsx";

interface ActionProps<Result> {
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
  /** It cannot run yet. */
  blocked?: boolean;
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

/** The dialog alone, for a caller that must keep state for as long as it is open, or outlast its button. */
export function ActionDialog<Result>({ close, ...action }: ActionProps<Result> & { close(): void }): ReactNode {
  const { title, about, confirm, reveal, caveat, next, done } = action;
  const [typed, setTyped] = useState("");
  const queries = useQueryClient();
  const navigate = useNavigate();
  const toast = useToast();
  const mutation = useMutation({
    mutationFn: action.run,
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

  return (
    <Dialog aria-label={title} className={action.wide ? "wide" : undefined} onClose={close}>
      <form onSubmit={submitted(mutation.mutate)}>
        <h2>{title}</h2>
        {(reveal || warning) && mutation.isSuccess ? (
          <>
            {warning && <Notice tone="danger">{warning}</Notice>}
            {reveal?.(mutation.data)}
            <footer>
              <button type="button" className="primary" onClick={close}>
                Done
              </button>
            </footer>
          </>
        ) : (
          <>
            {about && <p className="muted">{about}</p>}
            {action.children}
            {confirm !== undefined && (
              <TextField
                label={`Type “${confirm}” to confirm`}
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            )}
            {mutation.isPending && action.pending && (
              <p role="status" className="row">
                <Spinner />
                {action.pending}
              </p>
            )}
            {mutation.isError && <Notice tone="danger">{formError(mutation.error, mutation.variables.label)}</Notice>}
            <footer>
              <button type="button" onClick={close}>
                {action.dismiss ?? "Cancel"}
              </button>
              <button
                type="submit"
                className={action.destructive ? "danger" : "primary"}
                disabled={action.blocked || mutation.isPending || (confirm !== undefined && typed !== confirm)}
              >
                {action.verb ?? action.label}
              </button>
            </footer>
          </>
        )}
      </form>
    </Dialog>
  );
}
