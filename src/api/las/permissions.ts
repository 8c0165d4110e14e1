import { bareName } from "../../access/principal-names.ts";
import type { CatalogContext } from "../../catalog/core/context.ts";
import { BUNDLE_NAMES, type Bundle } from "../../catalog/hive/access/bundle-parts.ts";
import { browseGrantees, type HeldBundle, listBundles } from "../../catalog/hive/access/bundles.ts";
import { changeBundles } from "../../catalog/hive/access/change-bundles.ts";
import { choose } from "../../catalog/hive/choose.ts";
import type { ObjectRow } from "../../db/schema/objects.ts";
import type { Identity, Principal, UserWithRoles } from "../../generated/las/types.ts";
import type { PermissionResource } from "../../generated/types.ts";
import { invalid, unsupported } from "../../paimon/errors.ts";
import { nameList } from "../../paimon/schema/options.ts";
import { ACCOUNT_ID } from "../vendors/input.ts";
import type { Handlers, Session } from "./handler.ts";
import { DONE, page, pageOfAll, time, windowOf } from "./wire-format.ts";

const DAY_MS = 24 * 3_600_000;

interface DataObject {
  readonly CatalogName?: string;
  readonly DataObjectScope: string;
  readonly SchemaName?: string;
  readonly DataObjectName?: string;
}

function scopeOf({ DataObjectScope }: DataObject): "Catalog" | "Schema" | "Table" | "UDF" {
  if (/^(Resource|Column|Row|Decryption)$/i.test(DataObjectScope)) {
    throw unsupported(`Roles are not granted on the scope ${DataObjectScope}. Use Catalog, Schema, Table or UDF.`);
  }
  return choose("scope", DataObjectScope, ["Catalog", "Schema", "Table", "UDF"]);
}

function resourceOf(input: DataObject): PermissionResource {
  const { SchemaName: database, DataObjectName: name } = input;
  const scope = scopeOf(input);
  if (scope === "Catalog") return { type: "CATALOG" };
  if (!database) throw invalid(`The scope ${scope} needs a SchemaName.`);
  if (scope === "Schema") return { type: "DATABASE", database };
  if (!name) throw invalid(`The scope ${scope} needs a DataObjectName.`);
  return scope === "Table" ? { type: "TABLE", database, table: name } : { type: "FUNCTION", database, function: name };
}

function principalOf({ IdentityId, IdentityType }: Identity): string {
  if (/^GroupDataLeap$/i.test(IdentityType))
    throw unsupported("This server has no DataLeap groups. Use User or Group.");
  return `${choose("identity type", IdentityType, ["User", "Group"]) === "User" ? "user" : "role"}:${IdentityId}`;
}

function identityOf(principal: string): Omit<UserWithRoles, "Role"> {
  const name = bareName(principal);
  return {
    AccountId: ACCOUNT_ID,
    IdentityId: name,
    IdentityName: name,
    IdentityType: principal.startsWith("user:") ? "User" : "Group",
  };
}

function sourceOf({ object, granted }: HeldBundle, asked: ObjectRow): string {
  if (object.id !== asked.id) return `Inherited from ${object.kind.toLowerCase()} ${object.name}`;
  return granted ? `Granted by ${granted.by}` : "Granted through another API";
}

/** The owner comes first. */
async function principalsOn(context: CatalogContext, { label }: Session, input: DataObject): Promise<Principal[]> {
  const { object, owner, held } = await listBundles(context, resourceOf(input));
  const place = {
    DataObjectScope: scopeOf(input),
    CatalogName: label(context.catalog.name),
    SchemaName: object.kind === "CATALOG" ? null : (input.SchemaName ?? null),
    DataObjectName: object.kind === "CATALOG" ? label(object.name) : object.name,
  };
  const describe = (one: HeldBundle): Principal => ({
    ...identityOf(one.principal),
    Role: one.bundle,
    AuthorizedSource: sourceOf(one, object),
    IsInherit: one.object.id !== object.id,
    ExpiredTime: one.expiresAt === null ? "-1" : time(one.expiresAt),
    ExpiredDays: one.expiresAt === null ? -1 : Math.ceil((one.expiresAt - context.time) / DAY_MS),
    OperatorUser: one.granted?.by ?? "",
    UpdateTime: one.granted ? time(one.granted.at) : "",
    ...place,
  });
  return [{ ...describe(owner), AuthorizedSource: "Owner" }, ...held.map(describe)];
}

function role(name: string): Bundle {
  return choose("role", name, BUNDLE_NAMES);
}

async function change(
  input: DataObject & { IdentityList: Identity[]; ExpiredDays?: number },
  { open }: Session,
  roles: { grant?: Bundle; revoke?: Bundle },
): Promise<typeof DONE> {
  const context = await open(input.CatalogName);
  const { ExpiredDays: days } = input;
  if (days === 0) throw invalid("ExpiredDays must be at least 1, or -1 for a grant that does not expire.");
  const expiresAt = days && (days < 0 ? null : context.time + days * DAY_MS);
  await changeBundles(context, resourceOf(input), input.IdentityList.map(principalOf), { ...roles, expiresAt });
  return DONE;
}

function among(list: string | undefined, value: string): boolean {
  return !list || nameList(list.toLowerCase()).includes(value.toLowerCase());
}

export const permissionHandlers = {
  async ListPrincipalsForDataObject(input, session) {
    const all = (await principalsOn(await session.open(input.CatalogName), session, input)).filter(
      ({ IdentityName, IdentityType, Role }) =>
        (input.IdentityName ?? IdentityName) === IdentityName &&
        among(input.IdentityType, IdentityType) &&
        among(input.Role, Role),
    );
    return { ...pageOfAll(input, all), Scope: scopeOf(input) };
  },

  async ListIAMUsersWithDataObjectRole(input, { open }) {
    const paging = { Limit: 10, ...input };
    const { items, total } = await browseGrantees(
      await open(input.CatalogName),
      resourceOf(input),
      windowOf(paging, input.IdentityName),
    );
    const users = items.map(({ principal, bundles }) => ({ ...identityOf(principal), Role: bundles.join(",") }));
    return { ...page(paging, users, await total()), Scope: scopeOf(input) };
  },

  GrantDataObjectPrivilege: (input, session) => change(input, session, { grant: role(input.Role) }),
  RevokeDataObjectPrivilege: (input, session) => change(input, session, { revoke: role(input.Role) }),
  AlterDataObjectPrivilege: (input, session) =>
    change(input, session, { revoke: role(input.OldRole), grant: role(input.Role) }),
} satisfies Handlers<"permissions">;
