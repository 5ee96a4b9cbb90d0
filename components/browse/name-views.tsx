import { SignatureTable } from "@/components/problems/signature-table";
import { ComponentLink, CountLink, MatchLine, RunningVersion } from "@/components/search/value-links";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { AppLink, ButtonLink } from "@/components/ui/navigation";
import { Card, Page } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { FixLink } from "@/components/upstream/github-link";
import type { Signature } from "@/lib/model/match/signature-list";
import { searchHref, threadHref } from "@/lib/model/routes";
import type { FrameReport, ParamReport } from "@/lib/model/search/browse-result";
import type { FoundThread, SearchResult } from "@/lib/model/search/search-result";
import { linkKey, linkUrl } from "@/lib/model/threads/link-target";
import { fixesOf } from "@/lib/model/threads/thread";
import { formatDayOrUnknown, formatNumber } from "@/lib/platform/format";
import { Span, SUMMARY_COLUMNS, SummaryCards, SummaryCells } from "./summary-parts";

function ThreadItem({ thread }: { thread: FoundThread }) {
  const { id, match, workaround, startedAt } = thread;
  const tag = thread.components[0] ?? thread.suggestedComponents[0];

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
        {fixesOf(thread).map((fix) => (
          <p key={linkKey(fix)} className="text-xs leading-6 text-muted">
            Linked: <FixLink name={linkKey(fix)} url={linkUrl(fix)} />
          </p>
        ))}
      </div>
      <div className="flex h-6 items-center gap-3 text-xs whitespace-nowrap text-muted">
        {tag && <ComponentLink tag={tag} suggested={thread.components.length === 0} />}
        <RunningVersion thread={thread} className="font-mono leading-6" />
        <span className="tabular-nums">{formatDayOrUnknown(startedAt)}</span>
      </div>
    </li>
  );
}

function RecentThreads({ query, result }: { query: string; result: SearchResult }) {
  const inInbox = (
    <ButtonLink href={searchHref(query)} size="sm">
      {result.next === null ? "Open in the inbox" : "See all in the inbox"}
    </ButtonLink>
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

export function ParamView({ report, threads }: { report: ParamReport; threads: SearchResult }) {
  const { name, otherNames, values, valueCount } = report;
  const alsoCalled = otherNames.length > 0 ? ` Other releases call it ${otherNames.join(" or ")}.` : "";
  return (
    <Page
      title={<span className="font-mono">{name}</span>}
      description={
        <>
          An MCA parameter, set in <Span summary={report} />.{alsoCalled}
        </>
      }
    >
      <Card
        title="Values that people tried"
        description={
          values.length < valueCount && `The most common ${values.length} of ${formatNumber(valueCount)}.`
        }
      >
        <Table label="Values" columns={["Value", ...SUMMARY_COLUMNS]}>
          {values.map((tried) => (
            <tr key={tried.value}>
              <td className="min-w-40">
                <div className="flex flex-wrap items-center gap-x-2">
                  <AppLink
                    href={searchHref(tried.query)}
                    className="min-w-6 font-mono text-xs leading-6 wrap-anywhere text-accent hover:underline"
                  >
                    {tried.value || "(empty)"}
                  </AppLink>
                  {tried.cures > 0 && (
                    <CountLink query={tried.curesQuery} className="flex h-6 items-center">
                      <Badge
                        tone="good"
                        title="Read from the wording of the mail, and not confirmed by a maintainer"
                      >
                        Said to help in {formatNumber(tried.cures)}
                      </Badge>
                    </CountLink>
                  )}
                </div>
              </td>
              <SummaryCells summary={tried} />
            </tr>
          ))}
        </Table>
      </Card>
      {values.length > 1 && <SummaryCards summary={report} />}
      <RecentThreads query={report.query} result={threads} />
    </Page>
  );
}

type Props = { report: FrameReport; threads: SearchResult; signatures: Signature[] };

export function FrameView({ report, threads, signatures }: Props) {
  const description = (
    <>
      A function in the stack traces of <Span summary={report} />.
      {report.otherNames.length > 0 && (
        <>
          {" "}
          Also printed as{" "}
          <span className="font-mono text-xs wrap-anywhere">{report.otherNames.join(", ")}</span>.
        </>
      )}
    </>
  );
  return (
    <Page title={<span className="font-mono">{report.name}</span>} description={description}>
      <SummaryCards summary={report} />
      {signatures.length > 0 && (
        <Card title="Signatures" description="The crashes and errors whose traces pass through it">
          <SignatureTable signatures={signatures} />
        </Card>
      )}
      <RecentThreads query={report.query} result={threads} />
    </Page>
  );
}
