import type { ReactNode } from "react";
import { Code } from "./code.tsx";
import { Notice } from "./states.tsx";

export function ShownOnce({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <>
      <Notice>Copy it now. It will not be shown again.</Notice>
      <Code variants={{ [label]: text }} />
    </>
  );
}
