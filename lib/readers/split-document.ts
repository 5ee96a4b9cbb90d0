import { original, stray } from "./items";
import { strayReason } from "./pages/text-kind";
import type { FileItem } from "./post";
import { decodeFile } from "./text/charset";

export function splitDocument(file: string, bytes: Uint8Array): FileItem[] {
  const reason = strayReason(decodeFile(bytes));
  return [reason ? stray(file, reason) : original(file, "text", bytes)];
}
