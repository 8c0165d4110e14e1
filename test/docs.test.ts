import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/runtime/package-files.ts";

const read = (file: string): string => readFileSync(packageFile(file), "utf8");
const exists = (file: string): boolean => existsSync(packageFile(file));

function filesUnder(folder: string, name: RegExp): string[] {
  const paths = readdirSync(packageFile(folder), { recursive: true, encoding: "utf8" });
  return paths.filter((path) => name.test(path)).map((path) => posix.join(folder, path.replaceAll("\\", "/")));
}

const PAGES = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...filesUnder("docs", /\.md$/)];

/** A page without its code blocks, whose comments would pass for headings. */
const prose = (page: string): string => read(page).replace(/^ *```.*?^ *```/gms, "");

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page: string): string[] {
  const headings = prose(page).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function relativeLinksOf(page: string): { file: string; anchor: string | undefined }[] {
  const targets = prose(page).match(/(?<=\]\()(?![a-z]+:)[^)\s]+/g) ?? [];
  return targets.map((target) => {
    const [path, anchor] = target.split("#");
    return { file: path ? posix.join(posix.dirname(page), path) : page, anchor };
  });
}

test.each(PAGES)("every relative link in %s leads to a file, and to a heading if it names one", (page) => {
  const broken = relativeLinksOf(page).filter(
    ({ file, anchor }) => !exists(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("every page can be reached from the README", () => {
  const reached = new Set(["README.md"]);
  for (const page of reached) {
    for (const { file } of relativeLinksOf(page)) if (PAGES.includes(file)) reached.add(file);
  }
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});

test("every page that the code, the contracts or the deployment files name exists", () => {
  const folders = ["src", "scripts", "test", "contracts", "deploy"];
  const sources = ["openapi.yaml", ...folders.flatMap((folder) => filesUnder(folder, /\.(tsx?|java|yaml|jsonc)$/))];
  const named = sources.flatMap((source) =>
    (read(source).match(/\bdocs\/[\w/-]+\.md\b/g) ?? []).map((page) => ({ source, page })),
  );
  expect(named).not.toEqual([]);
  expect(named.filter(({ page }) => !exists(page))).toEqual([]);
});
