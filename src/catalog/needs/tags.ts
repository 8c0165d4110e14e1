import { isNameableTag } from "../../engines/sql.ts";
import { parseIsoDuration } from "../../paimon/duration.ts";
import { quote } from "../../paimon/json-object.ts";
import { parseTag } from "../../paimon/tag.ts";
import { NANOS_PER_MILLI } from "../../paimon/value/calendar.ts";
import { parseWhole } from "../state/missing-files.ts";
import { tagNames } from "../state/tags.ts";
import { pastDeadlines } from "./deadlines.ts";
import { type Outlook, soonest, ZONE_MARGIN } from "./need.ts";
import type { Subject } from "./subject.ts";

const TAGS_PER_JOB = 100;

interface Deadline {
  readonly name: string;
  readonly at: number;
}

const timeOf = ({ at }: Deadline): number => at;

/** Soonest first. A tag without a retention of its own has none, and nor has a pin. */
async function deadlinesOf({ files }: Subject): Promise<Deadline[]> {
  const deadlines: Deadline[] = [];
  for await (const [name, text] of files.surveyEach("tag", await tagNames(files))) {
    const { createTime, timeRetained = "" } = parseWhole(text, parseTag) ?? {};
    const nanos = parseIsoDuration(timeRetained);
    if (createTime !== undefined && nanos !== undefined)
      deadlines.push({ name, at: createTime + Number(nanos / NANOS_PER_MILLI) });
  }
  return deadlines.sort((a, b) => a.at - b.at);
}

/**
 * The work names the tags. Paimon's `expire_tags` would compare their times, which have no zone, with the engine's
 * local clock, and so delete them up to 14 hours early. A writer in the west stamps its tags with an earlier time, so
 * only a user's request takes those within the margin.
 */
export async function tagExpiry(subject: Subject, isRequested: boolean): Promise<Outlook> {
  const { now } = subject;
  const all = await deadlinesOf(subject);
  const nameable = all.filter(({ name }) => isNameableTag(name));
  const { need, changesAt } = pastDeadlines("expireTags", nameable.map(timeOf), now);
  const limit = isRequested ? now : now - ZONE_MARGIN;
  const tags = nameable.filter(({ at }) => at < limit).map(({ name }) => name);
  if (need && tags.length > 0)
    return { plan: { need, work: { task: "expireTags", tags: tags.slice(0, TAGS_PER_JOB) } }, changesAt };

  const others = all.filter(({ name }) => !isNameableTag(name));
  const left = pastDeadlines("expireTags", others.map(timeOf), now);
  const leftAlone = `Paimon's delete_tag would take the name ${quote(others[0]?.name ?? "")} for that of other tags, since it splits names at commas and trims them. Delete the tag yourself.`;
  return {
    plan: left.need && { need: { ...left.need, leftAlone, unsafe: true }, work: { task: "expireTags", tags: [] } },
    changesAt: soonest(now, [changesAt, left.changesAt]),
  };
}
