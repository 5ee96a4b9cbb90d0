// Works out what a paste or a stored thread reports, and traces it to the source. Nothing is stored.
import { analyse } from "@/lib/analysis/extract/analyse";
import { isReply } from "@/lib/analysis/readers/post/subject";
import { inferOutcome } from "@/lib/analysis/outcomes/infer-outcome";
import { markReporter } from "@/lib/analysis/outcomes/reporter";
import { inThreadOrder } from "@/lib/analysis/identity/message-order";
import { readPasted } from "@/lib/analysis/readers/pasted";
import { traceReport } from "@/lib/analysis/source/trace/trace-report";
import { summarise } from "@/lib/analysis/summary/summarise";
import { reportedVersions } from "@/lib/analysis/summary/version";
import type { ExaminedThread, ReportMessage } from "@/lib/model/diagnosis/report";
import { MAX_PASTED_CHARACTERS, overTheLimit } from "@/lib/model/match/match-result";
import type { Post } from "@/lib/model/messages/post";
import type { ProductVersion } from "@/lib/model/messages/summary";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { Problem } from "@/lib/platform/errors";
import { runRead } from "@/lib/services/read-pool/run-read";
import type { Sql } from "@/lib/store/db/connection";
import type { Database } from "@/lib/store/db/database";
import { readTask } from "@/lib/store/db/read-task";
import { sourceIndex } from "@/lib/store/source/read-index";
import { analysedMessages } from "@/lib/store/threads/messages";

type Stored = Omit<ExaminedThread, "summary" | "traced"> & { corrected: ProductVersion | null };

function traceAndSummarise(sql: Sql, messages: ReportMessage[], corrected: ProductVersion | null) {
  const traced = traceReport(sourceIndex(sql), messages, corrected ?? reportedVersions(messages).running);
  const summary = summarise(messages, { traced, running: corrected });
  if (corrected) {
    summary.running = { ...corrected, message: 0, zone: "subject", line: 0 };
    summary.worksIn = summary.worksIn.filter(
      ({ product, version }) => product !== corrected.product || version !== corrected.version,
    );
  }
  return { traced, summary };
}

function examinePosts(sql: Sql, posts: Post[]): ExaminedThread {
  const analysed = posts.map((post, id) => ({
    ...post,
    id,
    mailId: post.messageId,
    isReply: post.parentKeys.some((key) => key.startsWith("mid:")) || isReply(post.subject ?? ""),
    analysis: analyse(post),
  }));
  const { reporter, messages: marked } = markReporter(inThreadOrder(analysed));
  // What somebody pastes is their problem, even if it is worded as an answer.
  const ordered = marked.some(({ byReporter }) => byReporter)
    ? marked
    : marked.map((post, at) => ({ ...post, byReporter: at === 0 }));
  const messages = ordered.map(({ subject, body, byReporter, url, authorName, date, analysis }) => {
    return {
      subject,
      body,
      byReporter,
      url,
      author: authorName,
      date: date?.toISOString() ?? null,
      analysis,
    };
  });
  const found = traceAndSummarise(sql, messages, null);
  return {
    threadId: null,
    messages,
    reporter,
    outcome: inferOutcome(ordered, found.summary.helped).outcome,
    ...found,
  };
}

function examine(sql: Sql, input: Stored | Post[]): ExaminedThread {
  if (Array.isArray(input)) return examinePosts(sql, input);
  const { corrected, ...stored } = input;
  return { ...stored, ...traceAndSummarise(sql, stored.messages, corrected) };
}

export const examineTask = readTask("examine", examine);

export async function examineText(db: Database, text: string): Promise<ExaminedThread> {
  if (text.length > MAX_PASTED_CHARACTERS) throw new Problem("too-large", overTheLimit("The text"));
  return runRead(db, examineTask, await readPasted(text));
}

export function reportMessages(db: Database, thread: ThreadDetail): ReportMessage[] {
  const analyses = new Map(
    analysedMessages(db.sql, [thread.id])
      .get(thread.id)
      ?.map(({ id, analysis }) => [id, analysis]),
  );
  return thread.messages.flatMap(({ id, subject, body, date, url, author, byReporter }) => {
    const analysis = analyses.get(id);
    return analysis ? { subject, body, date, url, author, byReporter, analysis } : [];
  });
}

export async function examineThread(db: Database, thread: ThreadDetail): Promise<ExaminedThread> {
  const corrected = thread.versionOrigin === "maintainer" ? thread.version : null;
  return runRead(db, examineTask, {
    threadId: thread.id,
    messages: reportMessages(db, thread),
    reporter: thread.reporter,
    outcome: thread.outcome,
    corrected,
  });
}
