import { newRole, newUser, trustedToken } from "../../support/users.ts";
import { ACCESSES, PRIVILEGES } from "./needs.ts";

async function give(scene, user, holding) {
  const { server } = scene;
  if (holding === "admin") return scene.admin.call("addRoleMember", { path: { name: "admin", user: user.name } });
  const [place, access] = holding.split(":");
  if (place === "privilege") {
    const { name } = await newRole(server, [user]);
    return server.admin.call("alterRole", { path: { name }, body: { privileges: [access] } });
  }
  const resource = scene.places[place];
  if (access === "owner") return scene.admin.call("setOwner", { body: { resource, owner: user.principal } });
  const columns = resource.type === "COLUMN" ? { columnNames: ["id"] } : undefined;
  return scene.admin.call("grantPermission", { body: { resource, access, principal: user.principal, columns } });
}

/** The stage's objects, and a user for each set of holdings that is asked for. */
export async function newScene(server, stage) {
  const scene = await stage(server);
  const users = new Map();
  async function holderOf(holdings) {
    if (holdings.includes("self")) return scene.user;
    if (!users.has(holdings.join())) {
      const user = await newUser(server);
      for (const holding of holdings) await give(scene, user, holding);
      // A column grant also narrows, which would refuse what the walk must see refused for want of an access.
      const token = holdings.includes("COLUMN:SELECT") ? await trustedToken(server, user) : user.token;
      users.set(holdings.join(), { ...user, token });
    }
    return users.get(holdings.join());
  }
  const everything = Object.entries(scene.places).flatMap(([place, { type }]) =>
    ACCESSES[type].map((access) => `${place}:${access}`),
  );
  return { ...scene, holderOf, everything: [...everything, ...PRIVILEGES] };
}

export function send(operation, rule, scene, token) {
  const [path, query, body] = [rule.path, rule.query, rule.body].map((part) =>
    typeof part === "function" ? part(scene) : part,
  );
  return scene.admin.as(token).call(operation, { path, query, body });
}

export function statusOf(operation, rule, scene, token) {
  return send(operation, rule, scene, token).then(
    () => "200",
    (error) => `${error.status} ${error.message}`,
  );
}
