import { expect, test } from "vitest";
import {
  act,
  admin,
  button,
  clientOf,
  expectText,
  fillIn,
  newUser,
  row,
  screenshot,
  section,
  signedIn,
  submit,
  useBrowser,
} from "./browser.ts";

useBrowser();

test("an administrator issues a trusted token, withdraws the trust, and marks an access key", async () => {
  const path = { name: "dashboards" };
  await admin.call("createUser", { body: path });
  await admin.call("createAccessKey", { path, body: { description: "Signer" } });
  const page = await signedIn("/users/dashboards");

  const issued = await fillIn(button(page, "New token"), { Description: "Engine", Trusted: true });
  await screenshot(page, "trusted-token");
  await submit(issued);
  const engine = clientOf(await issued.locator("pre").innerText());
  await button(issued, "Done").click();
  await expectText(row(page, "Tokens", "Engine")).toContain("Yes");
  expect((await engine.call("getCaller")).trusted).toBe(true);
  await screenshot(page, "trusted-credentials");

  await act(button(row(page, "Tokens", "Engine"), "Stop trusting"));
  expect((await engine.call("getCaller")).trusted).toBe(false);
  await act(button(row(page, "Access keys", "Signer"), "Trust"));
  expect((await admin.call("listAccessKeys", { path })).accessKeys).toMatchObject([{ trusted: true }]);
});

test("an auditor is offered nothing on another's tokens, and no trust for their own", async () => {
  await newUser("audited");
  const token = await newUser("examiner");
  await admin.call("createRole", { body: { name: "examiners", privileges: ["AUDIT"] } });
  await admin.call("addRoleMember", { path: { name: "examiners", user: "examiner" } });

  const others = await signedIn("/users/audited", token);
  await row(others, "Tokens", "never").waitFor();
  expect(await section(others, "Tokens").getByRole("button").allInnerTexts()).toEqual([]);

  const own = await signedIn("/users/examiner", token);
  await row(own, "Tokens", "never").waitFor();
  expect(await section(own, "Tokens").getByRole("button").allInnerTexts()).toEqual(["New token", "Revoke"]);
  expect(await (await fillIn(button(own, "New token"))).getByLabel("Trusted").count()).toBe(0);
});
