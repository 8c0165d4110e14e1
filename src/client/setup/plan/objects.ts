import type { DatabaseEntry, MemberEntry, TableEntry } from "../../../generated/setup/types.ts";
import { didYouMean } from "../faults.ts";
import { type DatabaseState, MEMBER_KINDS, membersOf } from "../state.ts";
import type { Draft } from "./draft.ts";
import { type GrantLists, type HoldBack, planGrants, readGrants } from "./grants.ts";
import { isRuled } from "./opened-rules.ts";
import { accessStage, type Place, placeText } from "./place.ts";
import { planPolicies, readRules } from "./policies.ts";
import { planCopies, planIcebergMaxAge, planMaintenance } from "./upkeep.ts";

/** The principals whose rules cannot be stored yet, each with a table that is missing. */
export type AwaitedRules = Map<string, string>;

const HINTED = 20;

function planOwner(draft: Draft, place: Place, given: string | undefined): void {
  const { catalog, resource, present } = place;
  if (given === undefined) {
    // The export names no owner who is the creator, so any other was set since.
    if (present && present.owner !== `user:${present.createdBy}`)
      draft.keep(`owner of ${placeText(place)} (${present.owner})`, "only another `owner` changes it");
    return;
  }
  const at = [...place.at, "owner"];
  const owner = draft.principal(at, given);
  if (owner === (present?.owner ?? `user:${draft.inputs.state.caller.name}`)) return;
  draft.add({
    action: present ? "change" : "add",
    text: `owner of ${placeText(place)}: ${owner}`,
    note: present && `Was: ${present.owner}`,
    at,
    stage: accessStage(place),
    work: { operation: "setOwner", catalog, resource, owner },
  });
}

function planProtection(draft: Draft, place: Place, wanted: boolean | undefined): void {
  const { catalog, resource, present } = place;
  const text = `protection from drop of ${placeText(place)}`;
  if (wanted === undefined) {
    if (present?.protected) draft.keep(text, "only `protected: false` lifts it");
  } else if (wanted !== (present?.protected ?? false)) {
    const work = { operation: "setProtection", catalog, resource, protected: wanted } as const;
    draft.add({
      action: wanted ? "add" : "remove",
      text,
      at: [...place.at, "protected"],
      stage: accessStage(place),
      work,
    });
  }
}

/** Whether some reader can hold both principals, as far as the server and the file tell. */
function mayMeet({ inputs: { state, setup } }: Draft): (a: string, b: string) => boolean {
  const members = membersOf(state);
  for (const [role, entry] of Object.entries(setup.roles ?? {}))
    members.set(
      role,
      new Set([...(members.get(role) ?? []), ...(entry.members ?? []).map((name) => name.replace(/^user:/, ""))]),
    );
  const usersOf = (principal: string): Set<string> =>
    principal.startsWith("user:") ? new Set([principal.slice(5)]) : (members.get(principal.slice(5)) ?? new Set());
  return (a, b) => a === b || [a, b].includes("role:public") || [...usersOf(a)].some((user) => usersOf(b).has(user));
}

/** A grant on everything would open such a table without its rules, from its creation until the next apply. */
function holdingBack(draft: Draft, awaited: AwaitedRules): HoldBack | undefined {
  if (awaited.size === 0) return undefined;
  const meet = mayMeet(draft);
  return ({ access, principal }) => {
    if (!["SELECT", "UPDATE", "ALL"].includes(access)) return undefined;
    const table = [...awaited].find(([ruled]) => meet(principal, ruled))?.[1];
    return table && `it would open ${table} without its rules`;
  };
}

/** What every kind of object has. */
export function planAccess(
  draft: Draft,
  place: Place,
  entry: MemberEntry & GrantLists,
  awaited: AwaitedRules = new Map(),
): void {
  planOwner(draft, place, entry.owner);
  planProtection(draft, place, entry.protected);
  planGrants(draft, place, entry, holdingBack(draft, awaited));
}

function planMember(draft: Draft, place: Place, entry: TableEntry): void {
  planAccess(draft, place, entry);
  planPolicies(draft, place, entry);
  planCopies(draft, place, entry);
  planIcebergMaxAge(draft, place, entry);
  planMaintenance(draft, place, entry.maintenance);
}

/** Its part of the file is still checked, and keeps what it names from being pruned. */
function noteMissing(draft: Draft, place: Place, entry: TableEntry, awaited: AwaitedRules, hint: string): void {
  draft.missing.push({ at: place.at, text: `There is no ${placeText(place)}.${hint}` });
  if (entry.owner) draft.principal([...place.at, "owner"], entry.owner);
  for (const engine of [entry.copies?.engine, entry.maintenance?.engine]) draft.named.add(`engine:${engine}`);
  const limits = [...readGrants(draft, place, entry).values()].flatMap(({ grant }) => (grant.columns ? grant : []));
  for (const { principal } of [...limits, ...readRules(draft, place, entry).values()])
    awaited.set(principal, placeText(place));
}

/** The tables, views and functions of a database. None is ever created or dropped. */
export function planMembers(
  draft: Draft,
  database: Place,
  entry: DatabaseEntry,
  state: DatabaseState | undefined,
): AwaitedRules {
  const awaited: AwaitedRules = new Map();
  for (const { section, field, type } of MEMBER_KINDS) {
    const listed = new Map<string, TableEntry>(Object.entries(entry[section] ?? {}));
    const present = state?.[section];
    for (const name of new Set([...listed.keys(), ...[...(present?.keys() ?? [])].sort()])) {
      const resource = { ...database.resource, type, [field]: name };
      const place = {
        at: [...database.at, section, name],
        catalog: database.catalog,
        resource,
        present: present?.get(name),
      };
      // The listed ones come first. A missing one may be this one, mistyped or since renamed.
      if (!listed.has(name) && awaited.size > 0 && place.present && isRuled(place.present))
        draft.keep(`the grants and rules on ${placeText(place)}`, "a table with rules is missing from that database");
      else if (place.present) planMember(draft, place, listed.get(name) ?? {});
      else {
        const unlisted =
          draft.missing.length < HINTED ? [...(present?.keys() ?? [])].filter((one) => !listed.has(one)) : [];
        noteMissing(draft, place, listed.get(name) ?? {}, awaited, didYouMean(name, unlisted));
      }
    }
  }
  return awaited;
}
