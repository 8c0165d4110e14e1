import { isBoundByRules, isNarrowedAnywhere, needsTrust } from "../../access/rights.ts";
import { admit } from "../changes/open.ts";
import type { CatalogContext } from "../core/context.ts";
import { MAIN } from "../core/names.ts";
import { beyondCopy, type Member, maySelect } from "../core/objects/guard.ts";
import { copySettingsOf } from "../state/copies.ts";
import { lookUp } from "../state/lookup.ts";
import type { TableRef } from "../state/ref.ts";
import type { TableLookup, TableState } from "../state/table.ts";
import { type Offer, offerCopy } from "./offer.ts";

// A route serves a copy only if it asks here first. Any other goes on refusing a narrowed caller.

/** Whether the client could apply rules itself. One that could not gets the copy also if its credential is trusted. */
type Client = "mayApplyRules" | "appliesNoRules";

function mayGetCopy(context: CatalogContext, { object }: Member, client: Client): boolean {
  return (client === "appliesNoRules" ? isBoundByRules : needsTrust)(context, object) && maySelect(context, object);
}

/** Undefined unless the caller is to get a protected copy in place of the table. It checks their access. */
export async function offerFor(
  context: CatalogContext,
  found: TableLookup,
  branch: string,
  client: Client = "mayApplyRules",
): Promise<Offer | undefined> {
  const settings = mayGetCopy(context, found, client) && (await copySettingsOf(context.services.db, found.table.id));
  if (!settings) return undefined;
  if (branch !== MAIN) throw beyondCopy(context, found);
  return offerCopy(context, await admit(context, found, { branch }, "authorize"), settings);
}

export function served(offer: Offer | undefined): TableState | undefined {
  if (offer && "refusal" in offer) throw offer.refusal;
  return offer;
}

/** The caller's protected copy of the table. Undefined if they are to get none; it throws if theirs is not ready. */
export async function openCopy(
  context: CatalogContext,
  ref: TableRef,
  client?: Client,
): Promise<TableState | undefined> {
  if (!isNarrowedAnywhere(context.caller)) return undefined;
  const found = await lookUp(context, ref);
  return found && served(await offerFor(context, found, ref.branch, client));
}
