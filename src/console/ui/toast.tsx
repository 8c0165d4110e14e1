import { CircleCheck } from "lucide-react";
import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

const SHOWN_MS = 4_000;

const ToastContext = createContext<(toast: { text: string }) => void>(() => {});

export function useToast(): (toast: { text: string }) => void {
  return useContext(ToastContext);
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<{ text: string }>();
  useEffect(() => {
    const timer = toast && setTimeout(() => setToast((shown) => (shown === toast ? undefined : shown)), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <ToastContext value={setToast}>
      {children}
      <output className="toasts">
        {toast && (
          <span>
            <CircleCheck size={16} />
            {toast.text}
          </span>
        )}
      </output>
    </ToastContext>
  );
}
