import {
  columnVisibilityFeature,
  createColumnHelper,
  rowSortingFeature,
  tableFeatures,
} from "@tanstack/react-table";
import { CircleCheck, GitPullRequest, type LucideIcon, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/diagnosis/outcome";
import {
  ComponentLink,
  matchHref,
  MatchLine,
  RunningVersion,
  TermLink,
} from "@/components/search/value-links";
import { hasEnded, Marks } from "@/components/triage/marks";
import { Badge, labelOf, StatusBadge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { cn } from "@/components/ui/styles";
import type { ColumnName } from "@/lib/model/inbox-state";
import type { FoundThread } from "@/lib/model/search/search-result";
import { linkKey } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import { formatCount, formatDay, formatTime } from "@/lib/platform/format";
import { DAY_MS } from "@/lib/platform/time";
import { useInbox } from "./inbox-context";
import type { InboxRow } from "./use-rows";

/** For a link in the table, where Tab goes from row to row. */
const IN_CELL = { tabIndex: -1 };

const Unknown = () => <span className="italic">unknown</span>;

/** In days, since a source may give no more than the day. */
function ago(time: string, now: number): string {
  const days = Math.floor(now / DAY_MS) - Math.floor(Date.parse(time) / DAY_MS);
  if (days < 0 || days > 30) return formatDay(time);
  return days === 0 ? "today" : days === 1 ? "yesterday" : `${days} days ago`;
}

export function When({ time }: { time: string | null }) {
  const { now } = useInbox();
  if (time === null) return <Unknown />;
  return (
    <time dateTime={time} title={formatTime(time)} className="tabular-nums">
      {ago(time, now)}
    </time>
  );
}

function Components({ thread: { components, suggestedComponents } }: { thread: Thread }) {
  const [first, ...rest] = components.length > 0 ? components : suggestedComponents;
  if (first === undefined) return null;
  return (
    <span className="flex min-w-0 items-center gap-1">
      <ComponentLink
        {...IN_CELL}
        tag={first}
        suggested={components.length === 0}
        className="h-5 min-w-0 overflow-hidden"
      />
      {rest.length > 0 && <span title={rest.join(", ")}>+{rest.length}</span>}
    </span>
  );
}

/** With no trace or error, it names the reporter. */
function Signature({ thread: { topFrame, topError, reporter } }: { thread: Thread }) {
  const text = topFrame ?? topError;
  if (!text) return reporter ?? <span className="italic">unknown author</span>;
  const look = "line-clamp-2 w-fit font-mono wrap-anywhere whitespace-normal";
  return <TermLink {...IN_CELL} field={topFrame ? "frame" : "error"} value={text} className={look} />;
}

/** A long name wraps, and an address does so before its @. */
function Source({ list }: { list: string }) {
  const [name, ...host] = list.split(/(?=@)/);
  return (
    <TermLink
      {...IN_CELL}
      field="list"
      value={list}
      title={list}
      className="line-clamp-2 w-fit wrap-break-word whitespace-normal"
    >
      {name}
      <wbr />
      {host}
    </TermLink>
  );
}

export const rowHref = ({ id, match }: FoundThread): string => matchHref(id, match);

const icon = (Icon: LucideIcon, label: string) => (
  <span role="img" aria-label={label} title={label} className="shrink-0">
    <Icon className="size-3.5" />
  </span>
);

function SubjectCell({ thread }: { thread: InboxRow }) {
  const { match, assignee, status, resolution } = thread;
  const links = linksOf(thread).map(linkKey).join(", ");
  return (
    <>
      <div className="flex items-center gap-x-1.5 @max-lg:flex-wrap">
        <AppLink
          data-row-link
          href={rowHref(thread)}
          title={thread.subject}
          className={cn(
            "truncate text-sm outline-none @max-lg:line-clamp-2 @max-lg:whitespace-normal",
            !thread.gone && "text-ink",
            status === "new" && "font-medium",
          )}
        >
          {thread.subject}
        </AppLink>
        {status !== "new" && <Badge aria-hidden>{labelOf(resolution ?? status)}</Badge>}
        {status !== "resolved" && hasEnded(thread) && <OutcomeBadge thread={thread} />}
        {thread.subjectOrigin === "derived" && (
          <Badge title="It has no subject, so this is taken from its text">derived title</Badge>
        )}
        <Marks thread={thread} />
        {thread.tracker?.state === "closed" && icon(CircleCheck, "Closed on GitHub")}
        {links && icon(GitPullRequest, `Linked to ${links}`)}
        {assignee && icon(UserRound, `Assigned to ${assignee}`)}
      </div>
      {match && match.zone !== "subject" && (
        <MatchLine threadId={thread.id} match={match} className="leading-5" />
      )}
    </>
  );
}

const statusIcon = ({ status, resolution }: Thread) => (
  <span title={labelOf(resolution ?? status)} className="relative flex h-5">
    <StatusBadge status={status} resolution={resolution} labelClassName="sr-only" />
  </span>
);
const term = (field: string, value: string | null) =>
  value && <TermLink {...IN_CELL} field={field} value={value} />;

export const COLUMN_LABELS: Record<ColumnName | "subject", string> = {
  status: "Status",
  subject: "Subject",
  signature: "Top frame or error",
  component: "Components",
  version: "Version",
  activity: "Last activity",
  list: "Source",
  replies: "Replies",
  assignee: "Assignee",
  reporter: "Reporter",
  started: "Started",
};

export const features = tableFeatures({ columnVisibilityFeature, rowSortingFeature });
const helper = createColumnHelper<typeof features, InboxRow>();

/** The server sorts, so a column needs no value of its own. */
const column = (id: ColumnName | "subject", cell: (thread: InboxRow) => ReactNode, sortDescFirst = false) =>
  helper.accessor((thread) => thread, {
    id,
    header: COLUMN_LABELS[id],
    cell: ({ row }) => cell(row.original),
    sortDescFirst,
  });

export const columns = helper.columns([
  column("status", statusIcon),
  column("subject", (thread) => <SubjectCell thread={thread} />),
  column("signature", (thread) => <Signature thread={thread} />),
  column("component", (thread) => <Components thread={thread} />),
  column("version", (thread) => <RunningVersion {...IN_CELL} thread={thread} />),
  column("activity", ({ lastActivityAt }) => <When time={lastActivityAt} />, true),
  column("list", ({ list }) => (list ? <Source list={list} /> : <Unknown />)),
  column("replies", ({ messageCount }) => formatCount(messageCount - 1, "reply", "replies"), true),
  column("assignee", ({ assignee }) => term("assignee", assignee)),
  column("reporter", ({ reporter }) => term("from", reporter) ?? <Unknown />),
  column("started", ({ startedAt }) => <When time={startedAt} />, true),
]);
