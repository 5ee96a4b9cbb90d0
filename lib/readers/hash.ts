import { createHash } from "node:crypto";
import { decodeFile } from "./text/charset";

/** The same for one text in any encoding, with any line ends, and with or without blank lines around it. */
export function contentHash(bytes: Uint8Array): string {
  return textHash(decodeFile(bytes));
}

export function textHash(text: string): string {
  return createHash("sha256").update(text.trim()).digest("hex").slice(0, 32);
}
