// What the archive knows of a report: the threads like it, its known problem, and the one earlier thread to point to.
import type { Earlier } from "@/lib/analysis/diagnosis/with-history";
import { findSimilar } from "@/lib/features/match/similar-threads";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import type { ExaminedThread } from "@/lib/model/diagnosis/report";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { examineThread } from "@/lib/services/source/examine";
import { problemOfReport } from "@/lib/services/threads/known-problems";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import type { Sql } from "@/lib/store/db/connection";
import type { Database } from "@/lib/store/db/database";
import { loadAnswer, publicAddress } from "@/lib/store/search/match-index";
import { findOriginal, getThread } from "@/lib/store/threads/threads";
import type { Context } from "./leads";

/** `context` is the same knowledge as the search for fixes takes it. */
export type FromArchive = Pick<Diagnosis, "threads" | "problem"> & {
  earlier: Earlier | null;
  context: Context;
};

/** A duplicate has the fixes of the thread that it duplicates. */
function withOriginal({ sql }: Database, thread: Diagnosis["threads"][number]) {
  const original = findOriginal(sql, thread);
  if (!original) return thread;
  return {
    ...thread,
    links: [...thread.links, ...original.links],
    commits: [...thread.commits, ...original.commits],
  };
}

function asEarlier(sql: Sql, original: NonNullable<ThreadDetail["duplicated"]>): Omit<Earlier, "verdict"> {
  const thread = getThread(sql, original.id);
  const { answer } = thread.outcome;
  const url = (answer === null ? null : loadAnswer(sql, answer)?.url) ?? publicAddress(sql, thread.id);
  return { ...thread, ...original, url };
}

function earlierThread(
  { sql }: Database,
  thread: ThreadDetail | null,
  threads: Diagnosis["threads"],
): Earlier | null {
  if (thread?.duplicated) return { ...asEarlier(sql, thread.duplicated), verdict: "original" };
  // A thread that came later is no use to its reporter, unless it has an answer.
  const hasAnswer = ({ answer, remedy, fixedIn }: (typeof threads)[number]) =>
    Boolean(answer ?? remedy.workaround ?? remedy.fixes[0] ?? fixedIn);
  const useful = threads.filter(
    (other) =>
      other.verdict !== "alike" &&
      other.duplicateOf !== thread?.id &&
      (hasAnswer(other) ||
        (other.verdict === "same" && (!thread || (other.startedAt ?? "") <= (thread.startedAt ?? "")))),
  );
  const best = useful.find(hasAnswer) ?? useful[0];
  if (!best) return null;
  const original = findOriginal(sql, best);
  return { ...best, ...(original && asEarlier(sql, original)), workaround: best.remedy.workaround };
}

export async function searchArchive(
  db: Database,
  report: ExaminedThread,
  thread: ThreadDetail | null,
): Promise<FromArchive> {
  const { threadId, summary } = report;
  const problem = await problemOfReport(db, { threadId, signature: summary.signature });
  const threads = await findSimilar(db, report);
  const earlier = earlierThread(db, thread, threads);
  const detail = earlier && loadThreadDetail(db, earlier.id);
  const context = {
    thread,
    problem,
    earlier: detail && { thread: detail, report: await examineThread(db, detail) },
    similar: threads.map((one) => withOriginal(db, one)),
  };
  return { threads, problem, earlier, context };
}
