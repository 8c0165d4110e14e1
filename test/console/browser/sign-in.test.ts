import { expect, test } from "vitest";
import { AUDIENCE } from "../../support/identity-provider.ts";
import { serve } from "../../support/process.ts";
import { scratchDirectory } from "../../support/scratch.ts";
import {
  admin,
  adminToken,
  button,
  expectText,
  heading,
  link,
  newPage,
  newUser,
  SALES,
  screenshot,
  signedIn,
  useBrowser,
  visit,
} from "./browser.ts";
import { CLIENT_ID, startSignInProvider } from "./provider.ts";

useBrowser();

test("a wrong token is refused, a remembered one serves another tab, and signing out forgets it", async () => {
  const page = await newPage();
  await visit(page, SALES);
  await page.getByLabel("Token").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").waitFor();
  expect(await button(page, "Continue with single sign-on").count()).toBe(0);
  await screenshot(page, "sign-in-refused");

  await page.getByLabel("Token").fill(adminToken);
  await page.getByLabel("Stay signed in").check();
  await button(page, "Sign in").click();
  await heading(page, "sales").waitFor();
  const other = await page.context().newPage();
  await visit(other, SALES);
  await heading(other, "sales").waitFor();

  await button(page, "Sign out").click();
  await heading(page, "Sign in to Lakeward").waitFor();
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain(adminToken);
});

test("a token that stops working ends the session", async () => {
  const page = await signedIn("/", await newUser("leaver"));
  await link(page, "default").waitFor();
  await admin.call("dropUser", { path: { name: "leaver" } });
  await link(page, "default").click();
  await page.getByText("Your session has ended").waitFor();
});

test("signs in at an OpenID provider with PKCE, under a base path, and returns to the page asked for", async () => {
  const { issuer, behaviour } = await startSignInProvider();
  const oidc = [
    "--oidc-issuer",
    issuer,
    "--oidc-audience",
    AUDIENCE,
    "--oidc-client-id",
    CLIENT_ID,
    "--oidc-roles",
    "platform=admin",
  ];
  const { url } = await serve(["--base-path", "/lake", ...oidc], { cwd: scratchDirectory() });
  const page = await newPage();
  const signOn = button(page, "Continue with single sign-on");

  await page.goto(`${new URL(url).origin}/console/roles`);
  await signOn.waitFor();
  await screenshot(page, "sign-in");
  behaviour.refuse = true;
  await signOn.click();
  await expectText(page.getByRole("alert")).toContain("Not in this group");

  Object.assign(behaviour, { refuse: false, state: "another sign-in's" });
  await signOn.click();
  await page.getByRole("alert").filter({ hasText: "state" }).waitFor();

  behaviour.state = undefined;
  await page.goto(`${url}/console/users`);
  await signOn.click();
  await link(page, "oidc:ada").waitFor();
  expect(page.url()).toBe(`${url}/console/users`);
  await page.getByRole("link", { name: "API reference" }).click();
  await page.getByText(url, { exact: true }).waitFor();
});
