"use client";

import { Pencil, UserRound } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { labelOf, StatusBadge } from "@/components/ui/status-badge";
import { formatDay } from "@/lib/format";
import { queryTerm, searchHref } from "@/lib/routes";
import { SharedLink } from "./extracted/links";
import { useThread } from "./thread-context";

const sharing = (field: string, value: string) => searchHref(queryTerm(field, value));

export function Heading() {
  const { thread, canTriage, open } = useThread();
  const { subjectOrigin, reporter, list, version, assignee, startedAt } = thread;
  const firstSubject = thread.messages[0]?.subject;
  return (
    <div>
      <div className="flex items-start gap-1.5">
        <h1 className="line-clamp-4 text-lg leading-7 font-semibold tracking-tight wrap-anywhere">
          {thread.subject}
        </h1>
        {canTriage && (
          <Button
            variant="ghost"
            size="icon"
            aria-label="Change the title"
            className="mt-0.5"
            onClick={() => open("title")}
          >
            <Pencil />
          </Button>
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
        <span role="group" aria-label="Status" className="flex items-center gap-2">
          <StatusBadge status={thread.status} />
          {thread.resolution && <Badge tone="good">{labelOf(thread.resolution)}</Badge>}
          {thread.hasNewMail && <Badge tone="warn">New mail since</Badge>}
        </span>
        {assignee && (
          <SharedLink href={sharing("assignee", assignee)} className="flex items-center gap-1 text-ink">
            <UserRound aria-hidden className="size-3.5" />
            Assigned to {assignee}
          </SharedLink>
        )}
        {version && (
          <SharedLink
            href={sharing("runs", `${version.product}=${version.version}`)}
            className="font-mono text-ink"
          >
            {version.product} {version.version}
          </SharedLink>
        )}
        <span className="max-w-full truncate">
          {reporter ?? "Unknown author"}, {startedAt ? formatDay(startedAt) : "date unknown"}
        </span>
        {list && (
          <SharedLink href={sharing("list", list)} className="max-w-full truncate">
            {list}
          </SharedLink>
        )}
        {!thread.answered && <span>Unanswered</span>}
      </div>
    </div>
  );
}
