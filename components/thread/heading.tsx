import { Pencil, UserRound } from "lucide-react";
import { OutcomeDialog } from "@/components/actions/answer-dialogs";
import { TitleDialog, VersionDialog } from "@/components/actions/text-dialogs";
import { OutcomeBadge } from "@/components/diagnosis/outcome";
import { RunningVersion, TermLink } from "@/components/search/value-links";
import { hasEnded, Marks, TrackerLine } from "@/components/triage/marks";
import { Badge, labelOf, StatusBadge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { formatCount, formatDayOrUnknown } from "@/lib/platform/format";
import { LineLink, PlaceLink } from "./messages/target";
import { useThread } from "./thread-context";

/** Everything else depends on it, so it can be corrected where it is shown. */
function Version() {
  const { thread, canTriage, open } = useThread();
  const { version, versionOrigin, summary } = thread;
  return (
    <span role="group" aria-label="Version" className="flex flex-wrap items-center gap-x-1">
      {version ? "Fails in" : "Version unknown"}
      <RunningVersion thread={thread} className="text-ink" />
      {versionOrigin === "inferred" && summary.running && <LineLink place={summary.running} />}
      {canTriage && (
        <IconButton
          label="Correct the version"
          title="Correct the version (Shift V)"
          onClick={() => open(VersionDialog)}
        >
          <Pencil />
        </IconButton>
      )}
      {summary.worksIn.length > 0 &&
        `works in ${summary.worksIn.map((works) => `${productLabel(works)}?`).join(", ")}`}
    </span>
  );
}

export function Heading() {
  const { thread, canTriage, open } = useThread();
  const { subjectOrigin, reporter, list, assignee, startedAt } = thread;
  const firstSubject = thread.messages[0]?.subject;
  return (
    <div>
      <div className="flex items-start gap-1.5">
        <h1 className="line-clamp-4 text-lg leading-7 font-semibold tracking-tight wrap-anywhere">
          {thread.subject}
        </h1>
        {canTriage && (
          <IconButton label="Change the title" className="mt-0.5" onClick={() => open(TitleDialog)}>
            <Pencil />
          </IconButton>
        )}
      </div>
      {subjectOrigin === "derived" && (
        <p className="text-xs text-muted italic">
          Derived title: the thread has no subject, so this is a line of its text.
        </p>
      )}
      {subjectOrigin === "maintainer" && firstSubject && (
        <p className="truncate text-xs text-muted">Sent as “{firstSubject}”</p>
      )}
      <div className="mt-1 flex flex-wrap items-center gap-x-4 text-xs leading-6 text-muted">
        <span role="group" aria-label="Status" className="flex flex-wrap items-center gap-x-2">
          <StatusBadge status={thread.status} />
          {thread.resolution && <Badge tone="good">{labelOf(thread.resolution)}</Badge>}
          <Marks thread={thread} />
        </span>
        <Version />
        {assignee && (
          <TermLink field="assignee" value={assignee} className="flex items-center gap-1 text-ink">
            <UserRound aria-hidden className="size-3.5" />
            Assigned to {assignee}
          </TermLink>
        )}
        <span className="max-w-full truncate">
          {reporter ? <TermLink field="from" value={reporter} /> : "Unknown author"},{" "}
          {formatDayOrUnknown(startedAt)}
        </span>
        {list && <TermLink field="list" value={list} className="max-w-full truncate" />}
        <span className="flex items-center gap-x-2">
          <PlaceLink place={{ message: thread.messages[0]?.id ?? 0 }} className="text-accent underline">
            {formatCount(thread.messageCount, "message")}
          </PlaceLink>
          {!hasEnded(thread) && thread.status !== "resolved" && (
            <button
              type="button"
              title="Correct the outcome (Shift Y)"
              disabled={!canTriage}
              onClick={() => open(OutcomeDialog)}
              className="flex h-6 items-center"
            >
              <OutcomeBadge thread={thread} />
            </button>
          )}
          {thread.turn && (
            <TermLink field="turn" value={thread.turn}>
              {thread.turn === "ours" ? "Our turn" : "The reporter’s turn"}
            </TermLink>
          )}
        </span>
      </div>
      {thread.tracker && <TrackerLine tracker={thread.tracker} />}
    </div>
  );
}
