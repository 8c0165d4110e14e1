import { oidcSettings } from "../../src/access/oidc-settings.ts";
import { AUDIENCE, startProvider } from "../support/identity-provider.ts";
import { uniqueName } from "../support/tables.ts";

/** A replica whose identity provider's groups give roles, as in `{ group: role }`. */
export async function withGroups(server, roles: Record<string, { name: string }>) {
  const provider = await startProvider(server.services.now);
  const oidcRoles = Object.entries(roles)
    .map(([group, { name }]) => `${group}=${name}`)
    .join();
  const replica = await server.replica({
    oidc: oidcSettings({ oidcIssuer: provider.issuer, oidcAudience: AUDIENCE, oidcRoles }),
  });
  async function signIn(groups: string[], sub = uniqueName("outsider")) {
    const token = await provider.sign({ sub, groups });
    await replica.admin.as(token).call("getCaller");
    return { sub, name: `oidc:${sub}`, principal: `user:oidc:${sub}`, token };
  }
  return { ...replica, signIn };
}
