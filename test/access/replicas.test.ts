import { expect, it, onTestFinished } from "vitest";
import { apiOf } from "../support/api.ts";
import { createPostgresDatabase, postgresUrl } from "../support/database.ts";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, startServer } from "../support/server.ts";
import { newDatabase } from "../support/tables.ts";
import { newRole, newUser } from "../support/users.ts";
import { grant, revoke, statusOf } from "./grants.ts";

async function twoProcesses() {
  const cwd = scratchDirectory();
  const database = await createPostgresDatabase(postgresUrl);
  onTestFinished(database.close);
  const start = () =>
    serve(["--database-url", database.url, "--warehouse", `${cwd}/warehouse`], {
      cwd,
      env: { LAKEWARD_ADMIN_TOKEN: ADMIN_TOKEN },
    });
  return [await start(), await start()];
}

/** The embedded database belongs to one process, so its replicas share that. */
async function twoInOneProcess() {
  const server = await startServer();
  onTestFinished(server.close);
  return [server, await server.replica()];
}

it("refuses a revoked grant, role or token on both replicas, from the very next request on", async () => {
  const replicas = await (postgresUrl ? twoProcesses() : twoInOneProcess());
  for (const replica of replicas) {
    const admin = await newDatabase(apiOf(replica.url, ADMIN_TOKEN));
    const user = await newUser({ admin });
    const role = await newRole({ admin });
    const membership = { path: { name: role.name, user: user.name } };
    const onBoth = () => Promise.all(replicas.map((each) => statusOf(user.api.via(each).call("getDatabase"))));
    await grant(admin, "DATABASE", "DESCRIBE", role);

    for (const [give, take, status] of [
      [() => grant(admin, "DATABASE", "LIST", user), () => revoke(admin, "DATABASE", "LIST", user), 403],
      [() => admin.call("addRoleMember", membership), () => admin.call("removeRoleMember", membership), 403],
      [
        () => admin.call("addRoleMember", membership),
        () => admin.call("revokeToken", { path: { name: user.name, tokenId: user.tokenId } }),
        401,
      ],
    ]) {
      await give();
      expect(await onBoth()).toEqual([200, 200]);
      await take();
      expect(await onBoth()).toEqual([status, status]);
    }
  }
});
