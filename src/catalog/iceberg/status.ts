import type { IcebergStatus } from "../../generated/types.ts";
import { openTable } from "../changes/open.ts";
import { openCopy } from "../copies/open.ts";
import type { CatalogContext } from "../core/context.ts";
import type { TableRef } from "../state/ref.ts";
import { checkIceberg } from "./check.ts";

export async function getIcebergStatus(context: CatalogContext, ref: TableRef): Promise<IcebergStatus> {
  const copy = await openCopy(context, ref, "appliesNoRules");
  return checkIceberg(context, copy ?? (await openTable(context, ref, "inspect")));
}
