import { randomUUID } from "node:crypto";
import type { Api } from "./api.ts";

const unique = (prefix) => `${prefix}_${randomUUID().slice(0, 8)}`;

/** A user who holds nothing but `role:public`, with the API as they call it. */
export async function newUser({ admin }: { admin: Api }, name = unique("user")) {
  await admin.call("createUser", { body: { name } });
  const { token, id } = await admin.call("createToken", { path: { name }, body: {} });
  return { name, principal: `user:${name}`, token, tokenId: id, api: admin.as(token) };
}

/** Another token of the user, which an administrator has marked as trusted. */
export async function trustedToken({ admin }: { admin: Api }, { name }) {
  return (await admin.call("createToken", { path: { name }, body: { trusted: true } })).token;
}

export async function newRole({ admin }: { admin: Api }, members: { name: string }[] = [], name = unique("role")) {
  await admin.call("createRole", { body: { name } });
  for (const member of members) await admin.call("addRoleMember", { path: { name, user: member.name } });
  return { name, principal: `role:${name}` };
}
