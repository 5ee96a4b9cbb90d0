import type { AnalysedMessage } from "@/lib/model/messages/analysis";
import type { Summary } from "@/lib/model/messages/summary";
import type { TracedReport } from "@/lib/model/source/traced";
import type { Thread } from "@/lib/model/threads/thread";

export type ReportMessage = AnalysedMessage & {
  subject: string | null;
  body: string;
  /** In ISO form. A paste has these only if it is a whole mail or page. */
  date: string | null;
  url: string | null;
  author: string | null;
};

/** A pasted report or a stored thread, with what has been worked out of it. Fixes are searched for from this. */
export type ExaminedReport = {
  /** Null for a paste. */
  threadId: number | null;
  /** Oldest first. A paste is a list of one. */
  messages: ReportMessage[];
  summary: Summary;
  traced: TracedReport;
};

/** What its people wrote, with nothing worked out of the whole. */
export type ReportWords = Pick<ExaminedReport, "messages">;

/** With what a reply needs too: whom to greet, and how the discussion has ended so far. */
export type ExaminedThread = ExaminedReport & {
  reporter: string | null;
  outcome: Pick<Thread["outcome"], "kind" | "setting">;
};
