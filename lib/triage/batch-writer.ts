import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Transaction } from "@/lib/db/database";
import type { Prisma } from "@/lib/db/generated/client";
import { isProblem, Problem } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { livingThreadIds, loadThreads } from "@/lib/threads/load-threads";
import { MAX_ANSWERED_THREADS, type ActionResult } from "@/lib/triage/action";
import { writeKept, type KeptDecision } from "@/lib/triage/decision";
import type { Change, DecidedThread } from "@/lib/triage/draft";

/** So many threads change in one transaction, which holds the write lock and this thread for a moment only. */
export const THREADS_PER_SLICE = 100;
/** Longer than another process waits between its tries for the lock. */
const PAUSE_MS = 5;

export function slices<Item>(items: Item[], size = THREADS_PER_SLICE): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

export type Entry = {
  threadId: number;
  anchorMessageId: number;
  kind: string;
  key: string;
  before: KeptDecision[];
  after: KeptDecision[];
  text: string;
  implied?: boolean;
};

export function loadDecided(prisma: Prisma.TransactionClient, ids: number[]): Promise<DecidedThread[]> {
  return prisma.thread.findMany({
    where: { id: { in: ids } },
    include: { decisions: true, components: { orderBy: { rank: "asc" } } },
  });
}

/** Writes one batch: its decisions, their history, and each thread's next revision. */
export class BatchWriter {
  /** Null until something changes. */
  private id: number | null = null;
  private readonly changed = new Set<number>();
  private readonly now = new Date();

  constructor(
    private readonly db: Database,
    private readonly actor: string,
    private readonly undoesId: number | null = null,
  ) {}

  get batchId(): number | null {
    return this.id;
  }

  /** One transaction for each slice, with a pause between them in which readers and other writers get in. */
  async inSlices<Slice>(all: Slice[], work: (transaction: Transaction, slice: Slice) => Promise<void>) {
    for (const [index, slice] of all.entries()) {
      if (index > 0) await sleep(PAUSE_MS);
      const [batchId, count] = [this.id, this.changed.size];
      await this.db
        .write((transaction) => work(transaction, slice))
        .catch((error: unknown) => {
          if (batchId === null || !isProblem(error)) throw error;
          const done = `${formatCount(count, "thread")} had changed by then, as batch ${batchId}.`;
          throw new Problem(error.kind, `${error.message} ${done}`, { ...error.details, batchId, count });
        });
    }
  }

  /** Replaces the decisions that the changes are about, and gives the entries for `record`. */
  async replace(
    { prisma }: Transaction,
    changes: (Change & { thread: DecidedThread; anchorMessageId?: number })[],
  ): Promise<Entry[]> {
    if (changes.length === 0) return [];
    const seenThroughId = (await prisma.message.findFirst({ orderBy: { id: "desc" } }))?.id ?? 0;
    const drafts = changes.map(
      ({ thread, kind, key, anchorMessageId = thread.anchorMessageId, ...change }) => {
        const before = thread.decisions.filter((row) => row.kind === kind && row.key === key);
        const latest = before.toSorted((a, b) => Number(b.decidedAt) - Number(a.decidedAt) || b.id - a.id)[0];
        const { actor, decidedAt } = (change.renews && latest) || { actor: this.actor, decidedAt: this.now };
        const subject = { threadId: thread.id, anchorMessageId, kind, key };
        const row = change.value && {
          ...subject,
          value: JSON.stringify(change.value),
          actor,
          decidedAt,
          seenThroughId,
        };
        return { entry: { ...subject, before, text: change.text, implied: change.implied }, row };
      },
    );
    const replaced = drafts.flatMap(({ entry }) => entry.before.map(({ id }) => id));
    if (replaced.length > 0) await prisma.decision.deleteMany({ where: { id: { in: replaced } } });
    const made = await prisma.decision.createManyAndReturn({ data: drafts.flatMap(({ row }) => row ?? []) });
    const subjectOf = ({ threadId, kind, key }: Entry | (typeof made)[number]) =>
      `${threadId} ${kind} ${key}`;
    const bySubject = new Map(made.map((row) => [subjectOf(row), [row]]));
    return drafts.map(({ entry }) => ({
      ...entry,
      after: bySubject.get(subjectOf({ ...entry, after: [] })) ?? [],
    }));
  }

  /** Threads that join or part share a next revision, above any that a page may hold of one of them. */
  async record({ prisma }: Transaction, entries: Entry[], regrouped: number[] = []): Promise<void> {
    if (entries.length === 0) return;
    const data = { actor: this.actor, createdAt: this.now, undoesId: this.undoesId };
    const batchId = (this.id ??= (await prisma.batch.create({ data })).id);
    const where = { id: { in: [...new Set([...entries.map(({ threadId }) => threadId), ...regrouped])] } };
    if (regrouped.length > 0) {
      const { _max } = await prisma.thread.aggregate({ where, _max: { revision: true } });
      await prisma.thread.updateMany({ where, data: { revision: _max.revision ?? 0 } });
    }
    const threads = await prisma.thread.updateManyAndReturn({
      where,
      data: { revision: { increment: 1 } },
      select: { id: true, revision: true },
    });
    const revisions = new Map(threads.map(({ id, revision }) => [id, revision]));
    await prisma.historyEntry.createMany({
      data: entries.map(({ before, after, ...entry }) => ({
        ...entry,
        batchId,
        before: writeKept(before),
        after: writeKept(after),
        revision: revisions.get(entry.threadId),
      })),
    });
    for (const { threadId } of entries) this.changed.add(threadId);
  }

  /** With the threads that were asked about, then any other that changed. */
  async result(asked: number[]): Promise<ActionResult> {
    const shown = [...new Set([...asked, ...this.changed])].slice(0, MAX_ANSWERED_THREADS);
    const living = await livingThreadIds(this.db.prisma, shown);
    const threads = await loadThreads(this.db.prisma, [...new Set(living.values())]);
    return { batchId: this.id, count: this.changed.size, threads };
  }
}
