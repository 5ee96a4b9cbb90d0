import { AlarmClock, ExternalLink, MailPlus, OctagonAlert, Reply } from "lucide-react";
import { TermLink } from "@/components/search/value-links";
import { Badge } from "@/components/ui/badge";
import { GithubLink } from "@/components/upstream/github-link";
import type { Tracker } from "@/lib/model/messages/issue";
import { linkKey } from "@/lib/model/threads/link-target";
import type { Thread } from "@/lib/model/threads/thread";
import { hasAnswer } from "@/lib/model/threads/vocabulary";
import { formatDay } from "@/lib/platform/format";

/** Whether its mail says enough to resolve it by. */
export const hasEnded = ({ outcome: { kind } }: Thread): boolean =>
  hasAnswer(kind) || kind === "not-a-report";

/** It was waiting, and its reporter has written since. */
export const hasReplied = ({ status, turn }: Thread): boolean =>
  turn === "ours" && (status === "needs-info" || status === "fix-pending");

/** What must be known beside a thread's subject or status. */
export function Marks({ thread }: { thread: Thread }) {
  const { hasNewMail, snoozedUntil, targets } = thread;
  const isResolved = thread.status === "resolved";
  const blocked = targets.filter(({ blocker }) => blocker).map(({ series }) => series);
  return (
    <>
      {hasNewMail && (
        <Badge tone="warn">
          <MailPlus aria-hidden /> New mail
        </Badge>
      )}
      {hasReplied(thread) && (
        <Badge tone="accent">
          <Reply aria-hidden /> Reporter replied
        </Badge>
      )}
      {blocked.length > 0 && !isResolved && (
        <Badge tone="bad">
          <OctagonAlert aria-hidden /> Blocks {blocked.join(", ")}
        </Badge>
      )}
      {snoozedUntil && !isResolved && (
        <Badge>
          <AlarmClock aria-hidden /> Until {formatDay(snoozedUntil)}
        </Badge>
      )}
    </>
  );
}

export function TrackerState({ tracker: { state, stateReason } }: { tracker: Tracker }) {
  if (state === "open") return <Badge tone="good">Open on GitHub</Badge>;
  const reason = stateReason && stateReason !== "completed" ? ` as ${stateReason.replace("_", " ")}` : "";
  return <Badge>Closed{reason} on GitHub</Badge>;
}

/** What GitHub says of the issue that a thread is. */
export function TrackerLine({ tracker }: { tracker: Tracker }) {
  const { closedBy, milestone, labels } = tracker;
  return (
    <div
      role="group"
      aria-label="GitHub issue"
      className="flex flex-wrap items-center gap-x-2 text-xs leading-6 text-muted"
    >
      <GithubLink
        to={tracker}
        {...(tracker.url && { href: tracker.url })}
        className="flex items-center gap-1 font-mono text-ink"
      >
        {linkKey(tracker)} <ExternalLink aria-hidden className="size-3" />
      </GithubLink>
      <TrackerState tracker={tracker} />
      {closedBy && (
        <GithubLink to={closedBy} className="underline">
          by {closedBy.repo === tracker.repo ? `#${closedBy.number}` : linkKey(closedBy)}
        </GithubLink>
      )}
      {labels.map((label) => (
        <TermLink
          key={label}
          field="label"
          value={label}
          className="my-0.5 max-w-56 truncate rounded-full border border-line-strong px-2 leading-5"
        />
      ))}
      {milestone && <span>Milestone {milestone}</span>}
    </div>
  );
}
