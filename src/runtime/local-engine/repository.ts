import { existsSync } from "node:fs";
import { join } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { XMLParser } from "fast-xml-parser";
import defaultUrlOf from "mvn-artifact-url";
import { messageOf } from "../../paimon/errors.ts";
import { SetupError } from "../setup-error.ts";
import { readTextFile } from "../text-file.ts";
import { type Jar, pathOf } from "./jars.ts";

interface MavenSettings {
  readonly settings?: { readonly mirrors?: { readonly mirror?: readonly { mirrorOf?: string; url?: string }[] } };
}

/** The mirror that the user's Maven takes for its default repository. */
export function mirrorIn(mavenHome: string): string | undefined {
  const file = join(mavenHome, "settings.xml");
  if (!existsSync(file)) return undefined;
  let parsed: MavenSettings;
  try {
    parsed = new XMLParser({ parseTagValue: false, isArray: (tag) => tag === "mirror" }).parse(
      readTextFile(file),
      true,
    );
  } catch (error) {
    throw new SetupError(`Cannot read ${file}: ${messageOf(error)} Repair it, or give --repository.`);
  }
  const mirrors = parsed.settings?.mirrors?.mirror ?? [];
  const covering = mirrors.filter(({ mirrorOf = "" }) => {
    const patterns = mirrorOf.split(",").map((pattern) => pattern.trim());
    return !patterns.includes("!central") && patterns.some((pattern) => /^(central|\*|external:\*)$/.test(pattern));
  });
  return (covering.find(({ mirrorOf }) => mirrorOf === "central") ?? covering[0])?.url;
}

/** Without a repository, Maven's default one. A user and password in the address become a header. */
export async function requestFor(jar: Jar, repository: string | undefined): Promise<Request> {
  if (repository !== undefined && !(/^https?:\/\//i.test(repository) && URL.canParse(repository))) {
    throw new SetupError("The Maven repository's address must be an http or https URL. Give one with --repository.");
  }
  const url = new URL(repository ? `${repository.replace(/\/$/, "")}/${pathOf(jar)}` : await defaultUrlOf(jar));
  const request = new Request(url.origin + url.pathname);
  if (url.username) {
    const login = Buffer.from(decodePercents(`${url.username}:${url.password}`));
    request.headers.set("authorization", `Basic ${login.toString("base64")}`);
  }
  return request;
}
