import type { RoleEntry, UserEntry } from "../../../generated/setup/types.ts";
import type { AccessChange, User } from "../../../generated/types.ts";
import type { Path } from "../faults.ts";
import { hasEnrolled, membersOf } from "../state.ts";
import { sortedSet } from "../values.ts";
import type { Draft, Step } from "./draft.ts";

function step(at: Path, text: string, work: AccessChange, note?: string): Omit<Step, "action"> {
  return { at, text, work, note, stage: "access" };
}

function planUser(draft: Draft, name: string, { disabled }: UserEntry): void {
  const { users, caller } = draft.inputs.state;
  const [at, present] = [["users", name], users.get(name)];
  if (!present) draft.add({ action: "add", ...step(at, `user ${name}`, { operation: "createUser", name }) });
  if (disabled === undefined) {
    if (present?.disabled) draft.keep(`the disabling of user ${name}`, "only `disabled: false` lets them in again");
  } else if (disabled && name === caller.name) {
    draft.fault(
      [...at, "disabled"],
      `You are signed in as ${name}, and would be locked out. Apply this as another administrator.`,
    );
  } else if (disabled !== (present?.disabled ?? false)) {
    const text = `user ${name}: ${disabled ? "disabled" : "enabled"}`;
    draft.add({ action: "change", ...step([...at, "disabled"], text, { operation: "alterUser", name, disabled }) });
  }
}

function planPrivileges(draft: Draft, name: string, { privileges: listed = [] }: RoleEntry): void {
  const before = draft.inputs.state.roles.get(name)?.privileges ?? [];
  const kept = before.filter(
    (one) => listed.includes(one) || name === "admin" || !draft.prunes(`privilege ${one} of role ${name}`),
  );
  const privileges = sortedSet([...kept, ...listed]);
  if (privileges.join() === sortedSet(before).join()) return;
  const text = `privileges of role ${name}: ${privileges.join(", ") || "none"}`;
  const work = { operation: "alterRole", name, privileges } as const;
  const note = before.length > 0 ? `Was: ${before.join(", ")}` : undefined;
  draft.add({ action: "change", ...step(["roles", name, "privileges"], text, work, note) });
}

/** @returns The stored members that the file lacks. */
function planRole(draft: Draft, name: string, entry: RoleEntry, present: ReadonlySet<string> = new Set()): string[] {
  const at = ["roles", name];
  if (!draft.inputs.state.roles.has(name))
    draft.add({ action: "add", ...step(at, `role ${name}`, { operation: "createRole", name }) });
  planPrivileges(draft, name, entry);
  const wanted = new Set<string>();
  for (const [index, member] of (entry.members ?? []).entries()) {
    const memberAt = [...at, "members", index];
    const principal = draft.principal(memberAt, member);
    const user = principal.slice("user:".length);
    if (principal.startsWith("role:")) draft.fault(memberAt, "A role holds users, not other roles.");
    else if (wanted.has(user)) draft.fault(memberAt, `${user} is listed twice. Keep one.`);
    else if (!present.has(user))
      draft.add({
        action: "add",
        ...step(memberAt, `member ${user} of role ${name}`, { operation: "addRoleMember", name, user }),
      });
    wanted.add(user);
  }
  return [...present].filter((user) => !wanted.has(user));
}

/** The principals that have a row filter, mask or column grant now. */
function narrowed({ inputs: { state } }: Draft): Set<string> {
  const objects = [...state.catalogs.values()].flatMap((catalog) => catalog.objects);
  const rules = objects.flatMap(({ policies, grants }) => [...policies, ...grants.filter(({ columns }) => columns)]);
  return new Set(rules.map(({ principal }) => principal));
}

export function planIdentities(draft: Draft): void {
  const { setup, state } = draft.inputs;
  for (const [name, entry] of Object.entries(setup.users ?? {})) planUser(draft, name, entry);
  const [members, ruled] = [membersOf(state), narrowed(draft)];
  // New members join first, so that the role admin is never without one.
  for (const [name, entry] of Object.entries(setup.roles ?? {})) {
    for (const user of planRole(draft, name, entry, members.get(name))) {
      const text = `member ${user} of role ${name}`;
      const note = ruled.has(`role:${name}`) ? "The role's rules then no longer narrow them." : undefined;
      if (name === "admin" && user === state.caller.name) draft.keep(text, "that is you");
      else draft.remove(step(["roles", name], text, { operation: "removeRoleMember", name, user }, note));
    }
  }
}

function pruneUser(draft: Draft, user: User): void {
  const { name } = user;
  const text = `user ${name}`;
  if (name === draft.inputs.state.caller.name) draft.keep(text, "that is you");
  else if (user.disabled && name.startsWith("oidc:"))
    draft.keep(text, "they are disabled, and could sign in again once dropped");
  else {
    const note = "Their tokens, keys and grants go too, and what they own passes to role:admin.";
    draft.remove(step(["users"], text, { operation: "dropUser", name }, note));
  }
}

/** Call it last: whoever the file names anywhere stays. */
export function pruneIdentities(draft: Draft): void {
  const {
    setup: { users, roles },
    state,
  } = draft.inputs;
  for (const [name, user] of state.users) {
    if (!users || Object.hasOwn(users, name) || name === "admin" || draft.named.has(`user:${name}`)) continue;
    if (!hasEnrolled(user) || user.disabled) pruneUser(draft, user);
  }
  for (const name of state.roles.keys()) {
    if (!roles || Object.hasOwn(roles, name) || ["admin", "public"].includes(name) || draft.named.has(`role:${name}`))
      continue;
    const note = "Its members lose its grants, and what it owns passes to role:admin.";
    draft.remove(step(["roles"], `role ${name}`, { operation: "dropRole", name }, note));
  }
}
