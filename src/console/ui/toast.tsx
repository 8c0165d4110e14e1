import { CircleAlert, CircleCheck } from "lucide-react";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";
import { withEscapes } from "../../expression/visible.ts";

const SHOWN_MS = 4_000;
const MS_PER_CHARACTER = 70;

interface Toast {
  readonly text: string;
  readonly failed?: boolean;
}

const ToastContext = createContext<(toast: Toast) => void>(() => {});

export function useToast(): (toast: Toast) => void {
  return useContext(ToastContext);
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<Toast>();
  useEffect(() => {
    if (!toast) return undefined;
    const shownMs = Math.max(SHOWN_MS, toast.text.length * MS_PER_CHARACTER);
    const timer = setTimeout(() => setToast((shown) => (shown === toast ? undefined : shown)), shownMs);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <ToastContext value={setToast}>
      {children}
      <output className="toasts">
        {toast && (
          <span>
            {toast.failed ? <CircleAlert size={16} /> : <CircleCheck size={16} />}
            {withEscapes(toast.text)}
          </span>
        )}
      </output>
    </ToastContext>
  );
}
