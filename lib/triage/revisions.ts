import type { Prisma } from "@/lib/db/generated/client";
import { Problem } from "@/lib/errors";
import { livingThreadIds, loadThreads } from "@/lib/threads/load-threads";

export type Target = { id: number; revision?: number };

const MOST_CHANGES_NAMED = 3;

async function whatChanged(prisma: Prisma.TransactionClient, threadId: number, revision: number) {
  const entries = await prisma.historyEntry.findMany({
    where: { threadId, revision: { gt: revision }, implied: false },
    include: { batch: true },
    orderBy: { id: "desc" },
    take: MOST_CHANGES_NAMED,
  });
  const changes = entries.reverse().map(({ batch, text }) => `${batch.actor} ${text}`);
  return changes.length > 0 ? `: ${changes.join("; ")}` : "";
}

/** The living threads that the targets name. Refuses one that is missing, or has changed since it was seen. */
export async function checkTargets(prisma: Prisma.TransactionClient, targets: Target[]): Promise<number[]> {
  const living = await livingThreadIds(
    prisma,
    targets.map(({ id }) => id),
  );
  const missing = targets.find(({ id }) => !living.has(id));
  if (missing) throw new Problem("not-found", `There is no thread ${missing.id}.`);
  const ids = [...new Set(living.values())];

  const rows = await prisma.thread.findMany({
    where: { id: { in: ids } },
    select: { id: true, revision: true },
  });
  const revisions = new Map(rows.map(({ id, revision }) => [id, revision]));
  const stale = targets.flatMap(({ id, revision }) => {
    const livingId = living.get(id) ?? id;
    return revision === undefined || revision === revisions.get(livingId) ? [] : [{ id: livingId, revision }];
  });
  const [first] = stale;
  if (!first) return ids;
  const changes = await whatChanged(prisma, first.id, first.revision);
  throw new Problem(
    "conflict",
    `Thread ${first.id} has changed since you loaded it${changes}. Look, then try again.`,
    {
      threads: await loadThreads(prisma, [...new Set(stale.map(({ id }) => id))]),
    },
  );
}
