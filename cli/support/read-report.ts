import { createReadStream } from "node:fs";
import { decodeFile } from "@/lib/analysis/readers/text/charset";
import { collect, peek } from "@/lib/analysis/readers/unpack/chunks";
import { gunzip } from "@/lib/analysis/readers/unpack/gzip";
import { packingOf } from "@/lib/analysis/readers/unpack/magic";
import { MAX_PASTED_BYTES, MAX_PASTED_CHARACTERS, overTheLimit } from "@/lib/model/match/match-result";
import { messageOf, Problem } from "@/lib/platform/errors";

const MAGIC_BYTES = 512;

/** The bytes, gunzipped if need be, or null as soon as they pass the limit. */
async function readBytes(file: string): Promise<Uint8Array | null> {
  const { head, chunks } = await peek(file === "-" ? process.stdin : createReadStream(file), MAGIC_BYTES);
  return collect(packingOf(head) === "gzip" ? gunzip(chunks) : chunks, MAX_PASTED_BYTES);
}

const tooLarge = () => new Problem("too-large", overTheLimit("it"));

/** The content of a file; - is standard input. */
export async function readReportBytes(file: string): Promise<Uint8Array> {
  const bytes = await readBytes(file).catch((error: unknown) => {
    throw new Problem("failed", `cannot be read: ${messageOf(error)}.`);
  });
  if (!bytes) throw tooLarge();
  return bytes;
}

export async function readReport(file: string): Promise<string> {
  const text = decodeFile(await readReportBytes(file));
  if (text.length > MAX_PASTED_CHARACTERS) throw tooLarge();
  return text;
}
