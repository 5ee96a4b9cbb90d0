// What the archive knows of a report: the threads like it, its known problem, and the one earlier thread to point to.
import type { Earlier } from "@/lib/analysis/diagnosis/with-history";
import { quotedAnswer } from "@/lib/analysis/diagnosis/quoted-answer";
import { findSimilar } from "@/lib/features/match/similar-threads";
import type { Choices } from "@/lib/model/diagnosis/choices";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import type { ExaminedThread } from "@/lib/model/diagnosis/report";
import { DEFAULT_MATCHES, type SimilarThread } from "@/lib/model/match/match-result";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { parseLinkTargets } from "@/lib/model/threads/link-target";
import { reportMessages } from "@/lib/services/source/examine";
import { problemOfReport } from "@/lib/services/threads/known-problems";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import { ruledOutOf } from "@/lib/services/threads/named-fixes";
import type { Database } from "@/lib/store/db/database";
import { findOriginal, getThread } from "@/lib/store/threads/threads";
import type { Context } from "./leads";

/** `context` is the same knowledge as the search for fixes takes it. */
export type FromArchive = Pick<Diagnosis, "threads" | "problem"> & {
  earlier: Earlier | null;
  context: Context;
};

/** A duplicate has the fixes of the thread that it duplicates. */
function withOriginal({ sql }: Database, thread: SimilarThread) {
  const original = findOriginal(sql, thread);
  if (!original) return thread;
  return {
    ...thread,
    links: [...thread.links, ...original.links],
    commits: [...thread.commits, ...original.commits],
  };
}

type Pointer = Pick<Earlier, "id" | "verdict" | "workaround">;

/** The best of the threads that fail in the same way, or the one that it duplicates. */
function bestMatch({ sql }: Database, thread: ThreadDetail | null, threads: SimilarThread[]): Pointer | null {
  // A thread that came later is no use to its reporter, unless it has an answer.
  const isAnswered = ({ answer, remedy, fixedIn }: SimilarThread) =>
    Boolean(answer ?? remedy.workaround ?? remedy.fixes[0] ?? fixedIn);
  const useful = threads.filter(
    (other) =>
      other.verdict !== "alike" &&
      other.duplicateOf !== thread?.id &&
      (isAnswered(other) ||
        (other.verdict === "same" && (!thread || (other.startedAt ?? "") <= (thread.startedAt ?? "")))),
  );
  const best = useful.find(isAnswered) ?? useful[0];
  if (!best) return null;
  return {
    id: (findOriginal(sql, best) ?? best).id,
    verdict: best.verdict,
    workaround: best.remedy.workaround,
  };
}

/** `choices` are a paste's. A thread has decisions in their place. */
export async function searchArchive(
  db: Database,
  report: ExaminedThread,
  thread: ThreadDetail | null,
  choices: Choices = {},
): Promise<FromArchive> {
  const { threadId, summary } = report;
  const { sameAs, unlike, fix } = choices;
  const dismissed = parseLinkTargets(choices.dismissed ?? []);
  const problem = await problemOfReport(db, { threadId, signature: summary.signature });
  const ruledOut = [...ruledOutOf(thread), ...dismissed];
  const threads = await findSimilar(db, report, DEFAULT_MATCHES, { sameAs, unlike, ruledOut });
  const chosen = sameAs === undefined ? null : getThread(db.sql, sameAs);
  const original = chosen ? (findOriginal(db.sql, chosen) ?? chosen) : (thread?.duplicated ?? null);
  const context: Context = {
    thread,
    problem,
    original,
    similar: threads.map((one) => withOriginal(db, one)),
    chosen: { fixes: parseLinkTargets(fix ? [fix] : []), dismissed },
  };
  const pointer: Pointer | null = original
    ? { ...original, verdict: "original" }
    : bestMatch(db, thread, threads);
  if (!pointer) return { threads, problem, earlier: null, context };
  const detail = loadThreadDetail(db, pointer.id);
  const examined = { messages: reportMessages(db, detail) };
  const { subject, startedAt, version, fixedIn, outcome } = detail;
  return {
    threads,
    problem,
    earlier: {
      ...pointer,
      subject,
      startedAt,
      version,
      fixedIn,
      outcome,
      ...quotedAnswer(detail, examined, { ...report, ruledOut: [...ruledOut, ...ruledOutOf(detail)] }),
    },
    context: { ...context, earlier: { thread: detail, report: examined } },
  };
}
