import { displayName } from "../../access/caller.ts";
import type { Context } from "../../catalog/core/context.ts";
import { abilitiesOn } from "../../catalog/hive/access/abilities.ts";
import type { Window } from "../../catalog/hive/browse.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Dropped } from "../../generated/las/types.ts";
import { LIMITS } from "../../paimon/limits.ts";
import { literally } from "../vendors/input.ts";

// How LAS writes times, sizes and pages.

export const DONE = { Success: true };

/** A drop moves the object to the trash, so no file has gone. */
export const DROPPED: Dropped = { ...DONE, DelMetaSuccess: true, DelTOSFileSuccess: false, ErrorMessage: "" };

export const UNKNOWN = "-";
const BEIJING_MS = 8 * 3_600_000;

/** Times carry no zone, and clients read them as Beijing's. */
export function time(milliseconds: number): string {
  return new Date(milliseconds + BEIJING_MS).toISOString().slice(0, 19).replace("T", " ");
}

export function count(statistic: bigint): string {
  return statistic < 0n ? UNKNOWN : String(statistic);
}

const UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

export function size(bytes: bigint): string {
  if (bytes < 0n) return UNKNOWN;
  const power = Math.max(
    0,
    UNITS.findLastIndex((_, at) => bytes >= 1024n ** BigInt(at)),
  );
  return `${(Number(bytes) / 1024 ** power).toFixed(power === 0 ? 0 : 2)}${UNITS[power]}`;
}

interface Stamps {
  Owner: string;
  CreateTime: string;
  UpdateTime: string;
  AllowEdition: boolean;
  AllowDeletion: boolean;
}

export function stamps(context: Context, object: ObjectRow): Stamps {
  const { alter, drop } = abilitiesOn(context, object);
  return {
    Owner: displayName(object.owner),
    CreateTime: time(object.createdAt),
    UpdateTime: time(object.updatedAt),
    AllowEdition: alter,
    AllowDeletion: drop,
  };
}

/** `Offset` is the number of a page, from 1. */
interface Paging {
  readonly Offset?: number | undefined;
  readonly Limit?: number | undefined;
}

/** @param search Part of a name, in any case. */
export function windowOf({ Offset, Limit }: Paging, search?: string): Window & { readonly skip: number } {
  const size = Math.min(Limit || 20, LIMITS.pageSize);
  return { size, skip: ((Offset || 1) - 1) * size, like: search ? [`%${literally(search)}%`] : undefined };
}

interface Page<Item> {
  Data: Item[];
  Limit: number;
  Offset: number;
  Total: number;
}

export function page<Item>(paging: Paging, Data: Item[], Total: number): Page<Item> {
  return { Data, Limit: windowOf(paging).size, Offset: paging.Offset || 1, Total };
}

export function pageOfAll<Item>(paging: Paging, all: readonly Item[]): Page<Item> {
  const { skip, size } = windowOf(paging);
  return page(paging, all.slice(skip, skip + size), all.length);
}

export function contains(name: string, search = ""): boolean {
  return name.toLowerCase().includes(search.toLowerCase());
}
