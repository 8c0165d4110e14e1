import type { ComponentProps, ReactNode } from "react";
import { createPortal } from "react-dom";

function showModal(dialog: HTMLDialogElement | null): (() => void) | undefined {
  if (!dialog) return undefined;
  dialog.showModal();
  // Closing it before it is removed gives the focus back to what opened it.
  return () => dialog.close();
}

/** Open for as long as it is rendered. The browser traps the focus, and closes it on Escape. */
export function Dialog(props: ComponentProps<"dialog">): ReactNode {
  return createPortal(<dialog ref={showModal} {...props} />, document.body);
}
