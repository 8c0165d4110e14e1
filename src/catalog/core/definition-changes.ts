import type { ObjectKind } from "../../db/schema/objects.ts";
import { optionChanges, valueChange } from "../../expression/schema-difference.ts";
import { isSecretOption } from "../../expression/secret-options.ts";
import type { DefinitionChange, EventData } from "../../generated/types.ts";
import { costOfJson, parseStored, stringifyJson } from "../../paimon/json.ts";
import type { Work } from "../../paimon/slices.ts";
import { type FeedEvent, LISTED_IN_EVENT, objectEvent } from "./publish.ts";

const LONGEST_TEXT = 500;

function cut(text: string | undefined): string | undefined {
  return text && text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` : text;
}

function publishable({ kind, column, option, from, to }: DefinitionChange): DefinitionChange {
  const values =
    option && [from, to].some((value) => isSecretOption(option, value)) ? {} : { from: cut(from), to: cut(to) };
  return { kind, column: cut(column), option: cut(option), ...values };
}

/** What the event of an alter says. */
export function changeData(changes: readonly DefinitionChange[]): EventData {
  return { changes: changes.slice(0, LISTED_IN_EVENT).map(publishable), changeCount: changes.length };
}

/** What a database, a view and a function may have beside the rest of their definitions. */
interface Annotated {
  readonly options?: Record<string, string>;
  readonly comment?: string | null;
}

function definitionDifference(before: Annotated, after: Annotated): DefinitionChange[] {
  const rest = (definition: Annotated): string => stringifyJson({ ...definition, options: null, comment: null });
  const others: DefinitionChange[] = rest(before) === rest(after) ? [] : [{ kind: "definitionChanged" }];
  return [
    ...others,
    ...valueChange("commentChanged", before.comment, after.comment),
    ...optionChanges(before.options ?? {}, after.options ?? {}),
  ];
}

/** The event of an alter, from the stored definitions. An alter that changed nothing has none. */
export function* alteredEvent(kind: ObjectKind, before: string, after: string): Work<FeedEvent[]> {
  const was = parseStored<Annotated>(before);
  yield costOfJson(before);
  const is = parseStored<Annotated>(after);
  yield costOfJson(after);
  const changes = definitionDifference(was, is);
  return changes.length > 0 ? objectEvent(kind, "altered", changeData(changes)) : [];
}
