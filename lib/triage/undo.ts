import { setImmediate as turn } from "node:timers/promises";
import { z } from "zod";
import type { Actor } from "@/lib/auth/roles";
import type { Database, Transaction } from "@/lib/db/database";
import type { Decision, HistoryEntry, Prisma } from "@/lib/db/generated/client";
import { Problem } from "@/lib/errors";
import { duplicateChain } from "@/lib/threads/load-threads";
import { regroup } from "@/lib/threads/regroup";
import { summariseThreads } from "@/lib/threads/summarise";
import type { ActionResult } from "@/lib/triage/action";
import { BatchWriter, slices } from "@/lib/triage/batch-writer";
import { requireMaintainer } from "@/lib/triage/decide";
import { readKept, type KeptDecision } from "@/lib/triage/decision";

export const undoOptionsSchema = z.strictObject({
  skipChanged: z.boolean().optional().describe("Leave what has changed since, and take back the rest"),
});

type Undoable = Omit<HistoryEntry, "before" | "after"> & { before: KeptDecision[]; after: KeptDecision[] };

const regroups = ({ kind }: { kind: string }) => kind === "merge" || kind === "split";
const UNDONE = "took back: ";

async function changedSince(prisma: Prisma.TransactionClient, { id, threadId, kind, key }: Undoable) {
  const later = await prisma.historyEntry.findFirst({
    where: { threadId, kind, key, id: { gt: id } },
    include: { batch: true },
    orderBy: { id: "desc" },
  });
  const cause = later ? `${later.batch.actor} ${later.text}` : "it was joined with another thread";
  return new Problem("conflict", `This cannot be undone, as thread ${threadId} has changed since: ${cause}.`);
}

/** Whether the thing is just as the entry left it. A merge or split may by now stand in another thread. */
function stands(entry: Undoable, decisions: Decision[]): boolean {
  const now = decisions.filter(
    (row) =>
      row.kind === entry.kind && row.key === entry.key && (regroups(row) || row.threadId === entry.threadId),
  );
  return now.length === entry.after.length && now.every((row) => entry.after.some(({ id }) => id === row.id));
}

/** The entries to take back on these threads. A status that a rule set stays where later decisions rest on it. */
async function undoable(prisma: Prisma.TransactionClient, ids: number[], skipChanged = false) {
  const rows = await prisma.historyEntry.findMany({ where: { id: { in: ids } }, orderBy: { id: "asc" } });
  const entries = rows.map((row) => ({ ...row, before: readKept(row.before), after: readKept(row.after) }));
  const threadIds = [...new Set(entries.map(({ threadId }) => threadId))];
  const decisions = await prisma.decision.findMany({ where: { threadId: { in: threadIds } } });
  const own = new Set(entries.flatMap(({ after }) => after.map(({ id }) => id)));
  const isBuiltOn = ({ threadId, before, after: [made] }: Undoable) =>
    made !== undefined &&
    before.length === 0 &&
    decisions.some((row) => row.threadId === threadId && row.id > made.id && !own.has(row.id));

  const changed = entries.filter((entry) => !stands(entry, decisions));
  const obstacle = changed.find(({ implied }) => !implied);
  if (obstacle && !skipChanged) throw await changedSince(prisma, obstacle);
  return entries.filter((entry) => !changed.includes(entry) && !(entry.implied && isBuiltOn(entry)));
}

async function threadsOf(prisma: Prisma.TransactionClient, messageIds: number[]) {
  const messages = await prisma.message.findMany({
    where: { id: { in: [...new Set(messageIds)] } },
    select: { id: true, threadId: true },
  });
  return new Map(messages.map(({ id, threadId }) => [id, threadId]));
}

async function takeBack(transaction: Transaction, writer: BatchWriter, entries: Undoable[]): Promise<void> {
  const { prisma, sql } = transaction;
  const anchors = entries.flatMap((entry) => [entry, ...entry.before].map((row) => row.anchorMessageId));
  const was = await threadsOf(prisma, anchors);
  const restored = entries.flatMap(({ before, kind, key, ...entry }) =>
    before.map((row) => {
      // A message that a better copy has absorbed is gone; the entry's own anchor has moved with it.
      const anchorMessageId = was.has(row.anchorMessageId) ? row.anchorMessageId : entry.anchorMessageId;
      return { ...row, kind, key, anchorMessageId, threadId: was.get(anchorMessageId) ?? entry.threadId };
    }),
  );
  const made = entries.flatMap(({ after }) => after.map(({ id }) => id));
  await prisma.decision.deleteMany({ where: { id: { in: made } } });
  await prisma.decision.createMany({ data: [...new Map(restored.map((row) => [row.id, row])).values()] });

  const reshapes = entries.some(regroups);
  if (reshapes) regroup(sql, [...was.keys()]);
  else summariseThreads(sql, [...new Set(was.values())]);
  const now = reshapes ? await threadsOf(prisma, anchors) : was;
  for (const { threadId } of restored.filter(({ value }) => value.includes('"duplicateOf"')))
    if ((await duplicateChain(prisma, threadId)).circular)
      throw new Problem(
        "conflict",
        `This cannot be undone: thread ${threadId} would be a duplicate of itself.`,
      );

  const reversed = entries.map(({ anchorMessageId, threadId, kind, key, before, after, text, implied }) => ({
    threadId: now.get(anchorMessageId) ?? threadId,
    ...{ anchorMessageId, kind, key, implied, before: after, after: before },
    text: text.startsWith(UNDONE) ? text.slice(UNDONE.length) : `${UNDONE}${text}`,
  }));
  await writer.record(transaction, reversed, reshapes ? [...was.values(), ...now.values()] : []);
}

/** Undoing an undo makes its batch stand again, and so on down the line. */
async function markUndone(prisma: Prisma.TransactionClient, batchId: number, byId: number): Promise<void> {
  let [next, undone]: [number | null, boolean] = [batchId, true];
  for (; next !== null; undone = !undone) {
    const data = { undoneById: undone ? byId : null };
    ({ undoesId: next } = await prisma.batch.update({ where: { id: next }, data }));
  }
}

/** Takes back a whole batch, as a new batch that can be undone in turn. */
export async function undo(
  db: Database,
  actor: Actor,
  batchId: number,
  { skipChanged }: z.output<typeof undoOptionsSchema> = {},
): Promise<ActionResult> {
  requireMaintainer(actor);
  const batch = await db.prisma.batch.findUnique({ where: { id: batchId } });
  if (!batch) throw new Problem("not-found", `There is no batch ${batchId}.`);
  if (batch.undoneById !== null) throw new Problem("conflict", "This has been undone already.");
  const byThread = db.sql.all<{ ids: string }>(
    "SELECT json_group_array(id) AS ids FROM HistoryEntry WHERE batchId = ? GROUP BY threadId",
    batchId,
  );
  const kinds = await db.prisma.historyEntry.groupBy({ by: ["kind"], where: { batchId } });
  if (kinds.some(({ kind }) => kind === "clash"))
    throw new Problem("invalid", "This only records that two threads joined. Set the status that you want.");
  const together = kinds.some(regroups);
  const all = (together ? [byThread] : slices(byThread)).map((slice) =>
    slice.flatMap(({ ids }) => JSON.parse(ids) as number[]),
  );
  if (!skipChanged) for (const ids of all.slice(1)) await undoable(db.prisma, ids).then(() => turn());

  const writer = new BatchWriter(db, actor.name, batchId);
  await writer.inSlices(all, async (transaction, ids) => {
    const entries = await undoable(transaction.prisma, ids, skipChanged);
    if (entries.length > 0) await takeBack(transaction, writer, entries);
    if (ids === all.at(-1) && writer.batchId) await markUndone(transaction.prisma, batchId, writer.batchId);
  });
  return writer.result([]);
}
