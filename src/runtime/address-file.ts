import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readKeptText } from "./text-file.ts";

const ADDRESS_FILE = "address";

/** One for each port, because replicas on Postgres may share the directory. */
function keyFile(dataDirectory: string, url: string): string {
  return join(dataDirectory, `address-${new URL(url).port}.key`);
}

/**
 * Tells the other commands where this data directory's server listens and how to recognise it, and returns what takes
 * that back. Neither fails, since a replica on Postgres needs no data directory.
 */
export async function leaveAddress(
  dataDirectory: string,
  { url, addressKey }: { readonly url: string; readonly addressKey: string },
): Promise<() => Promise<void>> {
  const files = [
    [keyFile(dataDirectory, url), addressKey],
    [join(dataDirectory, ADDRESS_FILE), url],
  ] as const;
  for (const [file, text] of files) await writeFile(file, `${text}\n`, { mode: 0o600 }).catch(() => {});
  return async () => {
    for (const [file, text] of files) {
      const isOurs = (await readFile(file, "utf8").catch(() => "")).trim() === text;
      if (isOurs) await rm(file).catch(() => {});
    }
  };
}

/** What the last server to start has left. One that was killed has not taken it back. */
export function readAddress(dataDirectory: string): { url: string; key: string | undefined } | undefined {
  const url = readKeptText(join(dataDirectory, ADDRESS_FILE));
  if (url === undefined || !URL.canParse(url)) return undefined;
  return { url, key: readAddressKey(dataDirectory, url) };
}

export function readAddressKey(dataDirectory: string, url: string): string | undefined {
  return readKeptText(keyFile(dataDirectory, url));
}
