import { createHash } from "node:crypto";
import { decodeFile } from "./text/charset";

/** The same for one text in any encoding, with any line ends, and however it is spaced within its lines. */
export function contentHash(bytes: Uint8Array): string {
  return textHash(decodeFile(bytes));
}

export function textHash(text: string): string {
  const plain = text
    .normalize()
    .replace(/[^\S\n]{2,}|[^\S \n]/g, " ")
    .replaceAll(" \n", "\n")
    .trim();
  return createHash("sha256").update(plain).digest("hex").slice(0, 32);
}
