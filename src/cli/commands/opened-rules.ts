import type { Opening } from "../../client/opened-rules.ts";
import type { Session } from "../remote/command.ts";

/** Names the rules on standard error, and tells whether there are any. */
export function noteOpening({ out }: Session<object>, [heading, ...rules]: Opening): boolean {
  if (heading) out.note(heading);
  for (const rule of rules) out.note(`  ${rule}`);
  return heading !== undefined;
}
