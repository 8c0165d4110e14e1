import { maxAgeText } from "./iceberg-text.ts";

// How the command line and the console say what becomes of a dropped object.

export interface Dropping {
  readonly kind: "database" | "table" | "view" | "semantic view" | "function";
  readonly isExternal?: boolean;
  /** The catalog's trash time. */
  readonly trashRetentionSeconds: number;
}

function filesText({ kind, isExternal }: Dropping): string {
  if (kind === "database") return ", with the files of its managed tables";
  return kind === "table" && !isExternal ? ", with its files" : "";
}

export function dropText(dropping: Dropping): string {
  const { isExternal, trashRetentionSeconds: seconds } = dropping;
  const what = isExternal ? "Its entry, with its grants," : "It";
  const fate =
    seconds > 0
      ? `${what} stays in the catalog's trash for ${maxAgeText(seconds)}, and is then deleted${filesText(dropping)}.`
      : `${what} is deleted for good${filesText(dropping)}, since this catalog keeps nothing in the trash. This cannot be undone.`;
  return isExternal ? `It is external, so its files stay where they are, and can be registered again. ${fate}` : fate;
}

/** @param subject Such as "table sales.orders". */
export function droppedText(subject: string, { trashRetentionSeconds }: Dropping): string {
  return trashRetentionSeconds > 0 ? `Moved ${subject} to the trash.` : `Dropped ${subject} for good.`;
}
