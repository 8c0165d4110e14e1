import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { exported } from "../../setup/support.ts";
import {
  admin,
  button,
  expectText,
  newUser,
  screenshot,
  section,
  signedIn,
  table,
  uri,
  useBrowser,
} from "./browser.ts";

useBrowser();

const FILE = `users:
  planned: {}
catalogs:
  default:
    databases:
      sales:
        grantsInside:
          - { to: planned, access: [SELECT] }
        tables:
          not_there: {}
webhooks:
  planned:
    url: http://127.0.0.1:1/hook
    secret: { env: HOOK_SECRET }
`;

test("an administrator downloads the set-up, and sees the plan and the faults of a pasted file", async () => {
  const page = await signedIn("/");
  await page.getByRole("link", { name: "Set-up" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const file = await text(await download.createReadStream());
  expect(file).toBe((await exported(admin)).replace("http://catalog.test", uri));
  expect(await section(page, "Export").locator("pre").textContent()).toBe(file);
  await screenshot(page, "setup");

  const plan = section(page, "Plan");
  const show = async (pasted) => {
    await page.getByLabel("Set-up file").fill(pasted);
    await button(page, "Show plan").click();
  };
  await page.getByLabel("With --prune").check();
  await show(file);
  await expectText(plan).toContain("The server has all that the file asks for");

  await show(FILE.replace("grantsInside", "grantInside"));
  await expectText(plan.getByRole("alert")).toBe("Line 7: The key grantInside is unknown. Did you mean grantsInside?");
  await screenshot(page, "setup-faults", plan.getByRole("alert"));

  await page.getByLabel("With --prune").uncheck();
  await show(FILE);
  await expectText(table(page, "Changes")).toContain(
    "add user planned add grant of SELECT on everything in database sales to user:planned",
  );
  await expectText(table(page, "Changes")).toContain("Needs $HOOK_SECRET.");
  await expectText(plan).toContain("Line 10: There is no table sales.not_there.");
  await screenshot(page, "setup-plan", table(page, "Changes"));
  expect((await admin.call("listUsers")).users.map(({ name }) => name)).not.toContain("planned");
});

test("anyone else is refused, and is offered no link", async () => {
  const page = await signedIn("/setup", await newUser("setup_outsider"));
  await expectText(page.getByRole("main")).toContain("You do not have access");
  expect(await page.getByRole("link", { name: "Set-up" }).count()).toBe(0);
});
