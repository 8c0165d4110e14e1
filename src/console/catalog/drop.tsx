import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Dropping, droppedText, dropText } from "../../client/drop-text.ts";
import { visible } from "../../expression/visible.ts";
import type { Access, Rights } from "../../generated/types.ts";
import { Action } from "../ui/action.tsx";
import { useReview } from "../ui/review.ts";
import { Notice } from "../ui/states.tsx";

interface DropProps {
  kind: Dropping["kind"];
  name: string;
  label: string;
  about: string;
  /** The object, and the viewer's rights on it, as they are now. */
  look(): Promise<[{ id?: string; isExternal?: boolean }, Rights]>;
  /** A restore takes the right to create the object again. */
  restore: { needs: Access; on: string; held: Rights | undefined };
  run(): Promise<unknown>;
  next: string;
}

function restoreText({ needs, on, held }: DropProps["restore"]): string {
  if (!held) return "";
  return held.accesses.includes(needs)
    ? "Until then you can restore it."
    : `To restore it where it was takes ${needs} on ${on}, which you lack, so you would have to ask an administrator.`;
}

export function Drop({ kind, name, look, restore, next, ...action }: DropProps): ReactNode {
  const { facts, props } = useReview({
    async load() {
      const [{ id, isExternal }, { trashRetentionSeconds }] = await look();
      return { id, kind, isExternal, trashRetentionSeconds };
    },
    subjectOf: (found) => JSON.stringify(found),
    explain: (before, now) =>
      before.id === now.id ? "The catalog's trash time has changed." : `Another ${kind} has taken this name.`,
  });
  return (
    <Action
      {...action}
      {...props}
      needs={["DROP"]}
      icon={Trash2}
      destructive
      title={`Drop the ${kind} ${visible(name)}?`}
      confirm={name}
      done={facts && droppedText(visible(name), facts)}
      next={() => next}
    >
      {facts?.trashRetentionSeconds === 0 && <Notice tone="warning">{dropText(facts)}</Notice>}
      {facts && facts.trashRetentionSeconds > 0 && (
        <Notice>
          {dropText(facts)} {restoreText(restore)}
        </Notice>
      )}
    </Action>
  );
}
