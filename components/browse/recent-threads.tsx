import { MatchLine } from "@/components/search/match-line";
import { AppLink } from "@/components/shell/navigation-provider";
import { buttonClass } from "@/components/ui/button";
import { ComponentTag } from "@/components/ui/component-tag";
import { Card } from "@/components/ui/page";
import { StatusBadge } from "@/components/ui/status-badge";
import { formatDay } from "@/lib/format";
import { queryTerm, searchHref, threadHref } from "@/lib/routes";
import type { FoundThread, SearchResult } from "@/lib/search/search-result";
import { linkKey, linkUrl } from "@/lib/triage/link-target";

function ThreadItem({ thread }: { thread: FoundThread }) {
  const { id, match, version, workaround, startedAt } = thread;
  const tag = thread.components[0] ?? thread.suggestedComponents[0];
  const fixes = thread.links.filter(({ role }) => role === "fix");
  return (
    <li className="grid gap-x-4 border-t py-2 sm:grid-cols-[7.5rem_minmax(0,1fr)_auto]">
      <div className="flex h-6 items-center">
        <StatusBadge status={thread.status} resolution={thread.resolution} />
      </div>
      <div className="min-w-0">
        <AppLink href={threadHref(id)} className="block truncate leading-6 font-medium hover:underline">
          {thread.subject}
        </AppLink>
        {match && <MatchLine threadId={id} match={match} />}
        {workaround && (
          <p className="truncate text-xs leading-6 text-muted">
            Workaround: <span className="font-mono text-ink">{workaround}</span>
          </p>
        )}
        {fixes.map((fix) => (
          <p key={linkKey(fix)} className="text-xs leading-6 text-muted">
            Fix:{" "}
            <a href={linkUrl(fix)} rel="noreferrer" className="font-mono text-accent underline">
              {linkKey(fix)}
            </a>
          </p>
        ))}
      </div>
      <div className="flex h-6 items-center gap-3 text-xs whitespace-nowrap text-muted">
        {tag && (
          <AppLink href={searchHref(queryTerm("component", tag))} className="flex h-6 items-center">
            <ComponentTag tag={tag} suggested={thread.components.length === 0} />
          </AppLink>
        )}
        {version && (
          <AppLink
            href={searchHref(queryTerm("runs", `${version.product}=${version.version}`))}
            className="font-mono leading-6 hover:underline"
          >
            {version.product} {version.version}
          </AppLink>
        )}
        <span className="tabular-nums">{startedAt ? formatDay(startedAt) : "Undated"}</span>
      </div>
    </li>
  );
}

export function RecentThreads({ query, result }: { query: string; result: SearchResult }) {
  const inInbox = (
    <AppLink href={searchHref(query)} className={buttonClass({ size: "sm" })}>
      {result.next === null ? "Open in the inbox" : "See all in the inbox"}
    </AppLink>
  );
  return (
    <Card title={result.next === null ? "Threads" : "Latest threads"} actions={inInbox}>
      <ul>
        {result.threads.map((thread) => (
          <ThreadItem key={thread.id} thread={thread} />
        ))}
      </ul>
    </Card>
  );
}
