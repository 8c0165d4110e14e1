import { expect, test } from "vitest";
import { serve } from "../support/process.ts";
import { scratchDirectory } from "../support/scratch.ts";

test("the built console is served under the base path, with a strict policy and cacheable assets", async () => {
  const { url } = await serve(["--base-path", "/lake"], { cwd: scratchDirectory() });
  for (const path of ["/", "/console"]) {
    expect((await fetch(url + path, { redirect: "manual" })).headers.get("location")).toBe("/lake/console/");
  }

  const page = await fetch(`${url}/console/catalogs/default/databases/a.b%2Fc`);
  const html = await page.text();
  expect(html).toContain('<base href="/lake/console/"');
  expect(page.headers.get("cache-control")).toBe("no-cache");
  expect(page.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'self';.*connect-src 'self'$/,
  );
  expect(page.headers.get("content-security-policy")).not.toContain("unsafe");

  const script = await fetch(`${url}/console/${/assets\/[\w-]+\.js/.exec(html)}`);
  expect(script.headers.get("content-type")).toContain("text/javascript");
  expect(script.headers.get("cache-control")).toContain("immutable");
  await script.arrayBuffer();

  for (const name of ["gone.js", "..%2F..%2Fcli.js", `${"a".repeat(300)}.js`]) {
    expect((await fetch(`${url}/console/assets/${name}`)).status).toBe(404);
  }
  expect(await (await fetch(`${url}/console/settings.json`)).json()).toEqual({ oidc: null });
});
