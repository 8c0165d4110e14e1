import { isUtf8 } from "node:buffer";

/** Text as editors save it: UTF-8, with or without a byte-order mark, or the UTF-16 of Notepad and PowerShell. */
export function decodeText(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  if (encoding === "utf-8" && (!isUtf8(bytes) || bytes.includes(0))) {
    throw new Error("it is not UTF-8 text; save it as UTF-8");
  }
  return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
}
