import { counted } from "../expression/quantities.ts";
import type { AuditEntry } from "../generated/types.ts";
import { maxAgeText } from "./iceberg-text.ts";
import { TASK_TEXT } from "./maintenance-text.ts";

// How the command line and the console say who got what. A detail's fields vary with the release that wrote it and
// with what the reader may see, so each is optional here.

type Fields = Readonly<Record<string, unknown>>;

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? Object.fromEntries(Object.entries(value)) : {};
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function words(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** @param count How many there were before the list was cut short. */
function listed(value: unknown, count?: unknown): string {
  const items = [value ?? []].flat();
  const more = Number(count ?? 0) - items.length;
  return items.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function users(value: unknown): string {
  return listed([value].flat().map((name) => `user:${name}`));
}

function timeAfter(word: string, time: unknown): string {
  const date = new Date(typeof time === "number" ? time : textOf(time));
  return Number.isNaN(date.getTime()) ? "" : `${word} ${date.toISOString().replace(/\.\d+Z$/, "Z")}`;
}

function until(time: unknown): string {
  return timeAfter("until", time);
}

function terms(value: unknown): string {
  const { columns, expireTime } = fieldsOf(value);
  const { excludes, names, count } = fieldsOf(columns);
  const which =
    columns !== undefined && words("on", excludes ? "all columns but" : "the columns", listed(names, count));
  return words(which, until(expireTime));
}

function before(text: string): string {
  return text && `(was: ${text})`;
}

function scopeOf({ resourceType }: AuditEntry): string {
  return resourceType?.endsWith("_ALL") ? "on everything in it" : "";
}

function grantText(entry: AuditEntry, detail: Fields): string {
  const { principal, access, replaced, revoked } = detail;
  // Release 0.1.0 told a revoke from a grant only by the operation.
  if (revoked !== undefined || (/revoke/i.test(entry.operation) && detail.columns === undefined))
    return words(`${principal} lost ${access}`, scopeOf(entry), terms(revoked));
  const was = replaced !== undefined && before(terms(replaced) || "without limits");
  return words(`${principal} got ${access}`, scopeOf(entry), terms(detail), was);
}

/** The LAS and DLF APIs give and take several accesses, or one of LAS's roles, at once. */
function vendorGrantText(entry: AuditEntry, detail: Fields): string {
  const { principal, principals, principalsCount, grant, revoke, set, replaced, expiresAt } = detail;
  const changes = [
    revoke !== undefined && `lost ${listed(revoke)}`,
    grant !== undefined && `got ${listed(grant)}`,
    set !== undefined && `now has ${listed(set) || "no access"}`,
  ];
  const who = listed(principals ?? principal, principalsCount);
  return words(who, changes.filter(Boolean).join(" and "), scopeOf(entry), until(expiresAt), before(listed(replaced)));
}

function policyText({ operation }: AuditEntry, detail: Fields): string {
  const { policy, rule, replaced, dropped } = detail;
  const [, type, rest = ""] = /^(\w+):(.*)$/s.exec(textOf(policy)) ?? [];
  const isMask = type === "COLUMN_MASKING";
  const [, holder = rest, masked] = (isMask && /^(.*):(.*)$/s.exec(rest)) || [];
  const what = isMask ? `mask on ${detail.column ?? masked}` : "row filter";
  const change = operation === "dropPolicy" ? "lost the" : operation === "replacePolicy" ? "got a new" : "got a";
  const text = textOf(rule ?? dropped);
  return words(`${detail.principal ?? holder} ${change} ${what}${text && `: ${text}`}`, before(textOf(replaced)));
}

function bindingText({ operation }: AuditEntry, { column, function: bound, replaced, dropped }: Fields): string {
  if (bound !== undefined) return words(`Everyone sees ${column} masked by ${bound}`, before(textOf(replaced)));
  const isUnbinding = operation.startsWith("las:") && column !== undefined;
  return isUnbinding ? words(`${column} is no longer masked`, dropped !== undefined && `by ${dropped}`) : "";
}

function settingText(change: unknown): string {
  const { field, from, to } = fieldsOf(change);
  if (from === undefined && to === undefined) return `${field} changed`;
  return words(`${field} is now ${to ?? "unset"}`, before(textOf(from)));
}

function objectText(entry: AuditEntry, detail: Fields): string {
  const { principal, principals, access, policy, from, to } = detail;
  if (Array.isArray(detail.storage)) return detail.storage.map(settingText).join("; ");
  if (policy !== undefined) return policyText(entry, detail);
  if (principal !== undefined && access !== undefined) return grantText(entry, detail);
  if (["grant", "revoke", "set"].some((key) => key in detail) && (principal ?? principals) !== undefined)
    return vendorGrantText(entry, detail);
  if (/^(user|role):/.test(textOf(from))) return words(`${to} became the owner`, before(textOf(from)));
  if (typeof to === "string" && from === undefined)
    return detail.branch === undefined ? `Renamed to ${to}` : `Renamed the branch ${detail.branch} to ${to}`;
  if (typeof detail.protected === "boolean") return detail.protected ? "Protected from drop" : "No longer protected";
  return bindingText(entry, detail);
}

const CREDENTIALS = /^(create|alter|revoke)(Token|AccessKey)$/;

function credentialText({ operation }: AuditEntry, { id, trusted, expiresAt }: Fields): string {
  const [, verb, kind] = CREDENTIALS.exec(operation) ?? [];
  const credential = `${kind === "Token" ? "token" : "access key"} with the id ${id}`;
  if (verb === "create") return words("Got the", trusted === true && "trusted", credential, until(expiresAt));
  if (verb === "revoke") return `Lost the ${credential}`;
  return `The ${credential} is ${trusted ? "now" : "no longer"} trusted`;
}

function principalText(entry: AuditEntry, detail: Fields): string {
  const { user, add, remove, set, disabled, privileges, from, to, successor, objectsPassedOn } = detail;
  if (CREDENTIALS.test(entry.operation)) return credentialText(entry, detail);
  if (user !== undefined) return `${users(user)} ${entry.operation === "removeRoleMember" ? "left" : "joined"}`;
  if (add !== undefined) return `${users(add)} joined`;
  if (remove !== undefined) return `${users(remove)} left`;
  if (set !== undefined) return `Its members are now: ${users(set) || "nobody"}`;
  if (disabled !== undefined) return disabled ? "Disabled" : "Enabled again";
  if (privileges !== undefined) return `Has the privileges ${listed(privileges)}`;
  if (to !== undefined) return words(`Its privileges are now: ${listed(to) || "none"}`, before(listed(from) || "none"));
  const owned = Number(objectsPassedOn ?? 0);
  return owned > 0 ? `${successor ?? "role:admin"} became the owner of ${owned} object${owned === 1 ? "" : "s"}` : "";
}

function taskLabel(name: unknown): string {
  return Object.entries(TASK_TEXT).find(([task]) => task === name)?.[1].label ?? textOf(name);
}

function maintenancePolicyText({ tasks, engine, window }: Fields): string {
  if (!Array.isArray(tasks)) return "";
  if (tasks.length === 0) return "Maintenance is off";
  const { start, end, timeZone = "UTC" } = fieldsOf(window);
  const when = window !== undefined && `from ${start} to ${end} ${timeZone}`;
  return `${words(`Runs on ${engine}`, when)}: ${listed(tasks.map(taskLabel))}`;
}

function jobText({ task, job, engine, state, summary, cause }: Fields): string {
  const what = words(taskLabel(task), engine !== undefined && `on ${engine}`, job !== undefined && `(job ${job})`);
  return words(what, state !== undefined && `${state}.`, textOf(summary), textOf(cause));
}

function engineText({ kind, url, catalogUri, hasToken }: Fields): string {
  if (url === undefined) return "";
  const where = catalogUri !== undefined && `reaching this server at ${catalogUri}`;
  return [`${kind} at ${url}`, hasToken === true && "with a token", where].filter(Boolean).join(", ");
}

function maxAgeChangeText({ seconds, formerSeconds }: Fields): string {
  const lag = typeof seconds === "number" ? `may be up to ${maxAgeText(seconds)} behind` : "may no longer lag";
  return words(
    "Iceberg readers and previews",
    lag,
    typeof formerSeconds === "number" && before(maxAgeText(formerSeconds)),
  );
}

function copiesText({ maxAgeSeconds: seconds, engine }: Fields): string {
  if (typeof seconds !== "number") return "Protected copies are off";
  return `Protected copies are on, with a maximum age of ${maxAgeText(seconds)}, on ${engine}`;
}

function previewText({ rows, snapshotId, branch, copy }: Fields): string {
  return words(
    `Previewed ${typeof rows === "number" ? counted(rows, "row") : "rows"}`,
    snapshotId !== undefined && `of snapshot ${snapshotId}`,
    branch !== undefined && `on the branch ${branch}`,
    copy !== undefined && `of the protected copy ${copy}`,
  );
}

function webhookText({ origin, hasToken, newSecret, pending }: Fields): string {
  const parts = [
    origin !== undefined && `To ${origin}`,
    newSecret === true && "with a new secret",
    hasToken === true && "with a token",
    typeof pending === "number" && pending > 0 && `with ${counted(pending, "waiting event")}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function deliveryText({ delivery, event }: Fields): string {
  return delivery === undefined ? "" : `Delivery ${delivery}, of the event ${event}`;
}

const BY_OPERATION = new Map([
  ["setIcebergMaxAge", maxAgeChangeText],
  ["deleteIcebergMaxAge", maxAgeChangeText],
  ["setProtectedCopies", copiesText],
  ["deleteProtectedCopies", copiesText],
  ["sweepProtectedCopy", ({ copy }: Fields) => `Deleted what the protected copy ${copy} no longer needs`],
  ["deleteProtectedCopy", ({ copy }: Fields) => `Deleted the protected copy ${copy}`],
  ["deleteStrayCopy", ({ location }: Fields) => `Deleted ${location}, a protected copy that the database did not know`],
  ["previewTable", previewText],
  ["setMaintenancePolicy", maintenancePolicyText],
  ["startJob", jobText],
  ["cancelJob", jobText],
  ["endJob", jobText],
  ["saveEngine", engineText],
  ["deleteEngine", engineText],
  ["saveWebhook", webhookText],
  ["deleteWebhook", webhookText],
  ["resendDelivery", deliveryText],
  ["skipDelivery", deliveryText],
  ["replayWebhook", ({ since }: Fields) => timeAfter("Since", since)],
  [
    "expireDeliveries",
    ({ deliveries, since }: Fields) => words(`Gave up ${deliveries} undelivered`, timeAfter("since", since)),
  ],
]);

/** What the entry's operation and resource do not say already. Empty for most changes of data. */
export function auditText(entry: AuditEntry): string {
  const detail = fieldsOf(entry.detail);
  if (entry.outcome === "refused") return textOf(detail.reason);
  const ofOperation = BY_OPERATION.get(entry.operation);
  if (ofOperation) return ofOperation(detail);
  const isPrincipal = entry.resourceType === "USER" || entry.resourceType === "ROLE";
  return isPrincipal ? principalText(entry, detail) : objectText(entry, detail);
}
