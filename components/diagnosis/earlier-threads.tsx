import type { ReactNode } from "react";
import { CountLink, TermLink } from "@/components/search/value-links";
import { StatusBadge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { Section, ShortList } from "@/components/ui/section";
import { cn } from "@/components/ui/styles";
import { FixLink } from "@/components/upstream/github-link";
import type { Advice } from "@/lib/model/diagnosis/cause";
import { productLabel } from "@/lib/model/diagnosis/labels";
import {
  type Comparison,
  type SimilarThread,
  type Verdict,
  VERDICT_LABELS,
} from "@/lib/model/match/match-result";
import { threadHref } from "@/lib/model/routes";
import { hasAnswer } from "@/lib/model/threads/vocabulary";
import { formatCount, formatDayOrUnknown } from "@/lib/platform/format";
import { Row } from "./answer";
import { Outcome, OutcomeBadge } from "./outcome";

function Frame({ name, shared }: { name: string | null; shared: boolean }) {
  return (
    <td
      className={cn(
        "px-2.5 py-0.5 align-top wrap-anywhere last:border-l",
        shared ? "bg-good-soft" : "text-muted",
      )}
    >
      {name && <TermLink field="frame" value={name} />}
      {name && !shared && <span className="sr-only"> (on this side only)</span>}
    </td>
  );
}

const IN_TEXT = <span className="font-sans text-muted">Has these words in its text</span>;

/** The two reports' errors and frames, with what they share on one row. */
function SideBySide({ frames, errors }: Pick<Comparison, "frames" | "errors">) {
  if (frames.length + errors.length === 0) return null;
  return (
    <div className="overflow-hidden rounded-md border bg-sunken">
      <table className="w-full table-fixed text-left font-mono text-xs leading-5">
        <thead className="border-b font-sans text-muted">
          <tr className="*:px-2.5 *:py-1 *:font-medium">
            <th scope="col">This report</th>
            <th scope="col" className="border-l">
              That thread
            </th>
          </tr>
        </thead>
        <tbody>
          {errors.map(({ report, thread }, index) => (
            <tr
              key={`error ${index}`}
              className="border-b *:px-2.5 *:py-1 *:align-top *:wrap-anywhere last:border-b-0"
            >
              <td>{report ?? IN_TEXT}</td>
              <td className="border-l">{thread ?? IN_TEXT}</td>
            </tr>
          ))}
          {frames.map(({ report, thread }, index) => (
            <tr key={index}>
              <Frame name={report} shared={report !== null && thread !== null} />
              <Frame name={thread} shared={report !== null && thread !== null} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ThreadLink({ id, subject }: { id: number; subject: string }) {
  return (
    <AppLink
      href={threadHref(id)}
      title={subject}
      className="block min-w-0 truncate leading-6 hover:text-accent hover:underline"
    >
      <span className="font-mono text-xs text-muted">#{id}</span>{" "}
      <span className="font-medium">{subject}</span>
    </AppLink>
  );
}

/** What maintainers recorded of a thread. */
function Remedy({ thread: { remedy, fixedIn } }: { thread: SimilarThread }) {
  return (
    <p className="flex flex-wrap gap-x-3 text-xs leading-5 text-muted empty:hidden">
      {remedy.workaround && (
        <span className="line-clamp-2">
          Workaround: <code className="text-ink">{remedy.workaround}</code>
        </span>
      )}
      {remedy.fixes.map(({ name, url }) => (
        <span key={name}>
          Fix: <FixLink name={name} url={url} />
        </span>
      ))}
      {fixedIn && `Fixed in ${productLabel(fixedIn)}`}
    </p>
  );
}

const SUMMARY = "truncate text-xs leading-6 text-muted hover:text-ink";

/** `isQuoted`: its answer appears under "What to try" already. */
type ThreadProps = { thread: SimilarThread; isQuoted?: boolean; action?: ReactNode };

/** A thread that fails in the same way: how it ended, and on request why it matched. */
export function SameProblem({ thread, isQuoted, action }: ThreadProps) {
  const { status, resolution, startedAt, version, reasons, answer, reports } = thread;
  const showsAnswer = hasAnswer(thread.outcome.kind) && !thread.remedy.workaround && !isQuoted;
  return (
    <li className="@container">
      <div className="flex flex-wrap items-center gap-x-3">
        <ThreadLink {...thread} />
        <span className="mr-auto flex flex-wrap items-center gap-x-2 text-xs text-muted">
          {status !== "new" && <StatusBadge status={status} resolution={resolution} />}
          {status !== "resolved" && !showsAnswer && <OutcomeBadge thread={thread} />}
          {formatDayOrUnknown(startedAt)}
          {version && ` · ${productLabel(version)}`}
          {reports.count > 1 && (
            <CountLink query={reports.query} className="leading-6 underline">
              {formatCount(reports.count, "report")}
            </CountLink>
          )}
        </span>
        {action}
      </div>
      {showsAnswer && <Outcome thread={thread} answer={answer} />}
      <Remedy thread={thread} />
      <details>
        <summary className={SUMMARY}>Why it matched</summary>
        <ul className="mb-1.5 text-xs leading-5 text-muted">
          {reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
        <SideBySide {...thread} />
      </details>
    </li>
  );
}

type Props = {
  threads: SimilarThread[];
  advice?: Advice[];
  action?: (thread: SimilarThread) => ReactNode;
  none?: string;
};

export const NO_MATCH = "No earlier thread is clearly about this problem.";

/** The threads that fail in the same way. `none` is said if there is none. */
export function EarlierThreads({ threads, advice = [], action, none }: Props) {
  const withVerdict = (wanted: Verdict) => threads.filter(({ verdict }) => verdict === wanted);
  const rows = (["same", "regression", "cross-post"] as const).map(
    (verdict) =>
      withVerdict(verdict).length > 0 && (
        <Row key={verdict} label={VERDICT_LABELS[verdict]}>
          <ShortList first={1} className="grid grid-cols-1 gap-1.5">
            {withVerdict(verdict).map((thread) => (
              <SameProblem
                key={thread.id}
                thread={thread}
                isQuoted={advice.some(({ basis, thread: from }) => basis === "answer" && from === thread.id)}
                action={verdict !== "regression" && action?.(thread)}
              />
            ))}
          </ShortList>
        </Row>
      ),
  );
  if (rows.some(Boolean) || !none) return rows;
  const nearest = threads.slice(0, 1).filter(({ answer }) => answer);
  return (
    <Row label="Seen before">
      <p className="text-muted">
        {none} {nearest.length > 0 && "This one comes nearest:"}
      </p>
      <AlikeLines threads={nearest} action={action} />
    </Row>
  );
}

type ListProps = Pick<Props, "threads" | "action">;

/** A line each, as they may be about something else. */
function AlikeLines({ threads, action }: ListProps) {
  return (
    <ul className="grid grid-cols-1 gap-0.5">
      {threads.map((thread) => (
        <li key={thread.id} className="flex flex-wrap items-center gap-x-3">
          <ThreadLink {...thread} />
          {hasAnswer(thread.outcome.kind) && <OutcomeBadge thread={thread} />}
          <span title={thread.reasons.join("\n")} className="min-w-20 flex-1 truncate text-xs text-muted">
            {thread.reasons[0]}
          </span>
          {action?.(thread)}
        </li>
      ))}
    </ul>
  );
}

export function SimilarThreadList({ threads, action }: ListProps) {
  const alike = threads.filter(({ verdict }) => verdict === "alike");
  if (alike.length === 0) return null;
  return (
    <Section title="Only somewhat alike">
      <AlikeLines threads={alike} action={action} />
    </Section>
  );
}
