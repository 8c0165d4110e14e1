import type { ComponentProps, ReactNode } from "react";
import { createPortal } from "react-dom";
import { Spinner } from "./states.tsx";
import { ignoreSecondClick } from "./submission.ts";

function showModal(dialog: HTMLDialogElement | null): (() => void) | undefined {
  if (!dialog) return undefined;
  dialog.showModal();
  // Closing it before it is removed gives the focus back to what opened it.
  return () => dialog.close();
}

/** Not every browser knows `closedby`, and one that does not closes on a second Escape whatever the page says. */
const HELD_OPEN: ComponentProps<"dialog"> = {
  closedby: "none",
  onCancel: (event) => event.preventDefault(),
  onClose: (event) => event.currentTarget.showModal(),
};

/**
 * Open for as long as it is rendered. The browser traps the focus, and closes it on Escape.
 * @param props.busy A change has been sent. Closing would look like cancelling it, and would hide its outcome.
 */
export function Dialog({ busy, ...props }: ComponentProps<"dialog"> & { busy?: boolean }): ReactNode {
  return createPortal(<dialog ref={showModal} {...props} {...(busy && HELD_OPEN)} />, document.body);
}

/** A dialog's buttons. */
export function Footer({ busy, children }: { busy?: boolean; children: ReactNode }): ReactNode {
  return (
    <footer onClickCapture={ignoreSecondClick}>
      {busy && (
        <small role="status" className="row">
          <Spinner />
          Too late to cancel
        </small>
      )}
      {children}
    </footer>
  );
}
