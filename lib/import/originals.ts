import { createHash } from "node:crypto";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { Prisma } from "@/lib/db/generated/client";
import { Problem } from "@/lib/errors";
import type { Original } from "@/lib/readers/post";

/** An original as it is stored: `bytes` are compressed, and `hash` is of what they were before. */
export type PackedOriginal = { format: string; hash: string; bytes: Uint8Array };

/** On mail this is twice as fast as the fastest deflate, and nearly as small. */
const COMPRESSION = {
  chunkSize: 4000,
  params: { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 18 },
};

export const HASH_ALGORITHM = "sha256";
export const shortDigest = (digest: Buffer): string => digest.toString("base64url", 0, 15);

export function hashOf(content: Uint8Array | string): string {
  return shortDigest(createHash(HASH_ALGORITHM).update(content).digest());
}

export function packOriginal({ format, bytes }: Original): PackedOriginal {
  const packed = brotliCompressSync(bytes, COMPRESSION);
  // Copied out of Node's shared buffer, all of which would otherwise be posted with it.
  return { format, hash: hashOf(bytes), bytes: new Uint8Array(packed) };
}

export function unpackOriginal({ format, bytes }: Omit<PackedOriginal, "hash">): Original {
  return { format, bytes: brotliDecompressSync(bytes) };
}

export async function loadOriginal(prisma: Prisma.TransactionClient, originalId: number): Promise<Original> {
  const row = await prisma.original.findUnique({
    where: { id: originalId },
    select: { format: true, bytes: true },
  });
  if (!row) throw new Problem("not-found", `There is no original ${originalId}.`);
  return unpackOriginal(row);
}
