import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Prisma } from "@/lib/db/generated/client";
import { Problem } from "@/lib/errors";
import type { Original } from "@/lib/readers/post";

/** An original as it is stored: `bytes` are compressed, and `hash` is of what they were before. */
export type PackedOriginal = { format: string; hash: string; bytes: Uint8Array };

export const HASH_ALGORITHM = "sha256";
export const shortDigest = (digest: Buffer): string => digest.toString("base64url", 0, 15);

export function hashOf(content: Uint8Array | string): string {
  return shortDigest(createHash(HASH_ALGORITHM).update(content).digest());
}

export function packOriginal({ format, bytes }: Original): PackedOriginal {
  // Most of zlib's time on a short mail goes to setting up a window that the mail does not fill.
  const windowBits = Math.min(15, Math.max(10, Math.ceil(Math.log2(bytes.length + 300))));
  const packed = deflateRawSync(bytes, { level: 1, windowBits, memLevel: windowBits - 7, chunkSize: 4000 });
  // Copied out of Node's shared buffer, all of which would otherwise be posted with it.
  return { format, hash: hashOf(bytes), bytes: new Uint8Array(packed) };
}

export function unpackOriginal({ format, bytes }: Omit<PackedOriginal, "hash">): Original {
  return { format, bytes: inflateRawSync(bytes) };
}

export async function loadOriginal(prisma: Prisma.TransactionClient, originalId: number): Promise<Original> {
  const row = await prisma.original.findUnique({
    where: { id: originalId },
    select: { format: true, bytes: true },
  });
  if (!row) throw new Problem("not-found", `There is no original ${originalId}.`);
  return unpackOriginal(row);
}
