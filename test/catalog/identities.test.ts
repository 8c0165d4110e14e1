import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { newRole, newUser } from "../support/users.ts";

const server = useServer();

test("a user's token names them and their roles", async () => {
  const user = await newUser(server);
  const role = await newRole(server, [user]);
  expect(await user.api.call("getCaller")).toEqual({ name: user.name, roles: ["public", role.name], admin: false });
});
