import { groupBy } from "../../expression/groups.ts";
import type { GrantEntry, MaintenanceEntry, MemberEntry, TableEntry } from "../../generated/setup/types.ts";
import type { ObjectSetup, PermissionAssignment } from "../../generated/types.ts";
import { USUAL } from "./state.ts";
import { byCodeUnits, durationText, exactRuleText, sortedSet } from "./values.ts";

export function unless<Value>(usual: NoInfer<Value>, value: Value): Value | undefined {
  return value === usual ? undefined : value;
}

export function listOf<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Sorted by name, without the entries that are undefined. Undefined itself if that leaves none. */
export function recordOf<Item, Entry>(
  items: Iterable<readonly [string, Item]>,
  entryOf: (item: Item, name: string) => Entry | undefined,
): Record<string, Entry> | undefined {
  const entries = [...items]
    .sort(([a], [b]) => byCodeUnits(a, b))
    .flatMap(([name, item]) => {
      const entry = entryOf(item, name);
      return entry === undefined ? [] : [[name, entry] as const];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function ifAnySet<Entry extends object>(entry: Entry): Entry | undefined {
  return Object.values(entry).some((value) => value !== undefined) ? entry : undefined;
}

function termsOf({
  columns: { columnNames, excludedColumnNames } = {},
  expireTime,
}: PermissionAssignment): Partial<GrantEntry> {
  return {
    columns: columnNames && sortedSet(columnNames),
    exceptColumns: excludedColumnNames && sortedSet(excludedColumnNames),
    expires: expireTime,
  };
}

/** One entry for the accesses that a principal holds on the same terms. */
export function grantEntries({ grants }: ObjectSetup, inside = false): GrantEntry[] | undefined {
  const inScope = grants.filter(({ resource }) => resource.type.endsWith("_ALL") === inside);
  const groups = groupBy(inScope, (one) => `${one.principal}\0${Object.values(termsOf(one)).join("\0")}`);
  const entries = [...groups]
    .sort(([a], [b]) => byCodeUnits(a, b))
    .flatMap(([, group]) =>
      group.slice(0, 1).map((first) => ({
        to: first.principal,
        access: sortedSet(group.map(({ access }) => access)),
        ...termsOf(first),
      })),
    );
  return listOf(entries);
}

export function maintenanceEntry({ maintenance }: ObjectSetup): MaintenanceEntry | undefined {
  if (!maintenance) return undefined;
  const { tasks, engine, window, maxJobs, orphanDays } = maintenance;
  return {
    tasks,
    engine,
    window: window && { start: window.start, end: window.end, timeZone: window.timeZone },
    maxJobs: unless(USUAL.maxJobs, maxJobs),
    orphanDays: unless(USUAL.orphanDays, orphanDays),
  };
}

/** Engines create and drop tables all day, so being its creator's puts none in the file. */
export function memberEntry(object: ObjectSetup): MemberEntry {
  const owner = unless(`user:${object.createdBy}`, object.owner);
  return { owner, protected: unless(false, object.protected), grants: grantEntries(object) };
}

export function tableEntry(object: ObjectSetup): TableEntry {
  const { copies, icebergMaxAgeSeconds } = object;
  const byPrincipal = groupBy(object.policies, ({ principal }) => principal);
  return {
    ...memberEntry(object),
    filters: recordOf(byPrincipal, (held) => {
      const filter = held.find(({ rowFilter }) => rowFilter)?.rowFilter;
      return filter && exactRuleText(filter.predicate, undefined);
    }),
    masks: recordOf(byPrincipal, (held) =>
      recordOf(
        held.flatMap(({ columnMask: mask }) => (mask ? [[mask.onColumn, mask.transform] as const] : [])),
        exactRuleText,
      ),
    ),
    copies: copies && { maxAge: durationText(copies.maxAgeSeconds), engine: copies.engine },
    icebergMaxAge: icebergMaxAgeSeconds === undefined ? undefined : durationText(icebergMaxAgeSeconds),
    maintenance: maintenanceEntry(object),
  };
}
