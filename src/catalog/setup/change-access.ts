import { TransactionRollbackError } from "drizzle-orm";
import type { Database } from "../../db/database.ts";
import { beginEpoch } from "../../db/epoch.ts";
import { principals } from "../../db/schema/principals.ts";
import { inGroupsOf } from "../../expression/groups.ts";
import type { AccessChange, ChangeAccessRequest, ChangeAccessResponse } from "../../generated/types.ts";
import { CatalogError, unavailable } from "../../paimon/errors.ts";
import { type Pace, pacer } from "../../paimon/slices.ts";
import { type AuditEntry, audit, auditAll, auditEntry } from "../core/audit.ts";
import type { Context } from "../core/context.ts";
import { demandAdmin, objectOf, resourceOf } from "../core/objects/guard.ts";
import { dropPrincipal } from "../identities/drop.ts";
import { addMember, createRole, removeMember, setPrivileges } from "../identities/roles.ts";
import { createUser, setDisabled } from "../identities/users.ts";
import { checkBeside } from "../policies/policies.ts";
import { Holdings, ROWS_PER_STATEMENT } from "./holdings.ts";
import { addsRule, type Batch, editObject, type ObjectChange, schemasToRule } from "./object-changes.ts";
import { type FindTarget, lockTables, lockTargets } from "./targets.ts";

type IdentityChange = Exclude<AccessChange, ObjectChange>;

const TRIES = 30;
const RETRY_MS = 100;

/** A table that gets a rule is being changed, which takes a moment. */
class TableBusy extends Error {}

function changeIdentity(context: Context, change: IdentityChange): Promise<unknown> {
  const { name } = change;
  switch (change.operation) {
    case "createUser":
      return createUser(context, name);
    case "alterUser":
      return setDisabled(context, name, change.disabled);
    case "createRole":
      return createRole(context, { name });
    case "alterRole":
      return setPrivileges(context, name, change.privileges);
    case "addRoleMember":
      return addMember(context, name, change.user);
    case "removeRoleMember":
      return removeMember(context, name, change.user);
    case "dropUser":
      return dropPrincipal(context, "user", name);
    case "dropRole":
      return dropPrincipal(context, "role", name);
  }
}

const CHANGE_COST = 10;

/** Goes through the changes of one kind, and notes each refusal in place of stopping at it. */
class Outcome implements ChangeAccessResponse {
  readonly refusals: ChangeAccessResponse["refusals"] = [];
  readonly unchanged: number[] = [];
  private readonly refused = new Set<number>();

  constructor(
    private readonly changes: readonly AccessChange[],
    private readonly pace: Pace,
  ) {}

  async each<Change extends AccessChange>(
    isOfKind: (change: AccessChange) => change is Change,
    work: (change: Change, index: number) => unknown,
  ): Promise<void> {
    for (const [index, change] of this.changes.entries()) {
      if (!isOfKind(change) || this.refused.has(index)) continue;
      await this.pace(CHANGE_COST + ("rule" in change ? String(change.rule).length / 4 : 0));
      try {
        await work(change, index);
      } catch (error) {
        if (!(error instanceof CatalogError)) throw error;
        this.refused.add(index);
        this.refusals.push({ index, message: error.message });
      }
    }
  }
}

const isOnObject = (change: AccessChange): change is ObjectChange => "resource" in change;
const isDrop = (change: AccessChange): change is IdentityChange => ["dropUser", "dropRole"].includes(change.operation);
const isEarly = (change: AccessChange): change is IdentityChange => !isOnObject(change) && !isDrop(change);

/** @returns The audit entries, which are yet to be written. */
async function changeObjects(batch: Batch, find: FindTarget, outcome: Outcome): Promise<AuditEntry[]> {
  const { context, tx, holdings } = batch;
  const entries: AuditEntry[] = [];
  await outcome.each(isOnObject, async (change, index) => {
    const { operation, catalog, resource } = change;
    const detail = await editObject(batch, find(change), change);
    const label = { ...resourceOf(find(change)), type: resource.type };
    if (detail) entries.push({ ...auditEntry(context, label, detail), operation, catalog });
    else if ("rule" in change) outcome.unchanged.push(index);
  });
  // Masks may clash on the way, so they are judged as they end up: once for each table and principal.
  const verdicts = new Map<readonly unknown[], Promise<void>>();
  await outcome.each(isOnObject, (change) => {
    if (!("rule" in change) || change.column === undefined) return undefined;
    const held = holdings.policiesOf(objectOf(find(change)).id, change.principal);
    const mask = held.find(({ column }) => column === change.column);
    if (!mask) return undefined;
    const judge = async (): Promise<void> =>
      checkBeside(
        mask,
        held.filter((one) => one !== mask),
        schemasToRule(batch, find(change)),
      );
    if (!verdicts.has(held)) verdicts.set(held, judge());
    return verdicts.get(held);
  });
  await holdings.write(tx);
  return entries;
}

async function changeAll(
  outer: Context,
  tx: Database,
  { changes, dryRun = false }: ChangeAccessRequest,
  outcome: Outcome,
): Promise<AuditEntry[]> {
  // The operations on identities open transactions of their own, which become savepoints in this one.
  const context = { ...outer, services: { ...outer.services, db: tx }, onChange: undefined };
  const onIdentity = (change: IdentityChange): unknown =>
    changeIdentity({ ...context, operation: change.operation }, change);

  const find = await lockTargets(tx, changes.filter(isOnObject));
  const [ids, ruled] = [new Set<string>(), new Map<string, string>()];
  await outcome.each(isOnObject, (change) => {
    const { id } = objectOf(find(change));
    ids.add(id);
    if (addsRule(change)) ruled.set(id, resourceOf(find(change)).name);
  });
  const tables = await lockTables(tx, [...ruled.keys()], dryRun);
  for (const [id, { isChanging }] of tables) if (isChanging) throw new TableBusy(ruled.get(id));

  await beginEpoch(tx);
  await outcome.each(isEarly, onIdentity);
  const known = await tx.select({ name: principals.name }).from(principals);
  const holdings = await Holdings.read(tx, [...ids]);
  const batch = { context, tx, tables, holdings, principals: new Set(known.map(({ name }) => name)) };
  const entries = await changeObjects(batch, find, outcome);
  await outcome.each(isDrop, onIdentity);
  return entries;
}

/**
 * All the changes or none, in one epoch. No order of single requests could do that safely: joining a role gives access
 * and adds rules, and two filters that are replaced in turn pass rows that neither the old pair nor the new one does.
 */
export async function changeAccess(context: Context, request: ChangeAccessRequest): Promise<ChangeAccessResponse> {
  demandAdmin(context);
  const { services } = context;
  const { changes, dryRun } = request;
  for (let tries = 1; ; tries++) {
    const outcome = new Outcome(changes, pacer(services));
    const { refusals, unchanged } = outcome;
    try {
      await services.db.transaction(async (tx) => {
        const entries = await changeAll(context, tx, request, outcome);
        if (dryRun || refusals.length > 0) tx.rollback();
        for (const some of inGroupsOf(ROWS_PER_STATEMENT, entries)) await auditAll(tx, some);
        await audit(tx, auditEntry(context, { type: "SETUP", name: "access" }, { changes: changes.length }));
      });
    } catch (error) {
      if (error instanceof TableBusy) {
        if (tries === TRIES)
          throw unavailable(`Table ${error.message} is being changed, so nothing was applied. Try again.`);
        await services.sleep(RETRY_MS);
        continue;
      }
      if (!(error instanceof TransactionRollbackError)) throw error;
    }
    return { refusals, unchanged };
  }
}
