import { parseIsoDuration } from "../../paimon/duration.ts";
import { parseTag } from "../../paimon/tag.ts";
import { NANOS_PER_MILLI } from "../../paimon/value/calendar.ts";
import { parseWhole } from "../state/missing-files.ts";
import { tagNames } from "../state/tags.ts";
import { pastDeadlines } from "./deadlines.ts";
import { type Outlook, ZONE_MARGIN } from "./need.ts";
import type { Subject } from "./subject.ts";

/** Follows Paimon's `TagTimeExpire`. A tag without a retention of its own never goes, and a pin has none. */
export async function tagExpiry({ files, now }: Subject): Promise<Outlook> {
  const deadlines: number[] = [];
  for await (const [, text] of files.readEach("tag", await tagNames(files))) {
    const { createTime, timeRetained = "" } = parseWhole(text, parseTag) ?? {};
    const nanos = parseIsoDuration(timeRetained);
    if (createTime !== undefined && nanos !== undefined) deadlines.push(createTime + Number(nanos / NANOS_PER_MILLI));
  }
  return pastDeadlines("expireTags", deadlines, { now, margin: ZONE_MARGIN });
}
