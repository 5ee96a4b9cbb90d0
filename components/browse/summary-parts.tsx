import { CountLink } from "@/components/search/value-links";
import { Badge, Guess, outcomeLabel, StatusBadge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { Card } from "@/components/ui/page";
import { searchHref } from "@/lib/model/routes";
import type { Summary } from "@/lib/model/search/browse-result";
import { formatCount, formatDay, formatDayOrUnknown, formatNumber } from "@/lib/platform/format";

type Props = { summary: Summary };

const LIST = "flex flex-wrap items-center gap-y-1";

/** `limit` keeps the commonest, still in order. */
function Versions({ summary: { query, versions }, limit }: Props & { limit?: number }) {
  if (versions.length === 0) return <span className="text-muted">Not stated</span>;
  const commonest = versions.toSorted((a, b) => b.count - a.count).slice(0, limit);
  return (
    <ul className={`${LIST} gap-x-1`}>
      {versions
        .filter((version) => commonest.includes(version))
        .map(({ value, count, term }) => (
          <li key={term}>
            <AppLink href={searchHref(`${query} ${term}`)} className="flex h-6 items-center">
              <Badge className="font-normal hover:underline">
                <span className="font-mono text-ink">{value}</span> ×{formatNumber(count)}
              </Badge>
            </AppLink>
          </li>
        ))}
      {commonest.length < versions.length && (
        <li className="text-xs text-muted">+{versions.length - commonest.length}</li>
      )}
    </ul>
  );
}

function Outcomes({ summary: { query, outcomes, unresolved } }: Props) {
  const endings = [
    ...outcomes
      .filter(({ resolution }) => resolution)
      .map((row) => ({ ...row, badge: <StatusBadge {...row} /> })),
    ...unresolved.map((row) => ({ ...row, badge: <Guess>{outcomeLabel(row.outcome)}</Guess> })),
  ];
  return (
    <ul className={`${LIST} gap-x-3`}>
      {endings.map(({ badge, count, term }) => (
        <li key={term}>
          <CountLink query={`${query} ${term}`} className="flex h-6 items-center gap-1">
            {badge} <span className="text-xs text-muted">{formatNumber(count)}</span>
          </CountLink>
        </li>
      ))}
    </ul>
  );
}

/** The cells that follow a name or a value in a table. */
export const SUMMARY_COLUMNS = ["Threads", "Reporters ran", "How they ended", "Last seen"];

export function SummaryCells({ summary }: Props) {
  return (
    <>
      <td className="leading-6 tabular-nums">
        <CountLink
          query={summary.query}
          aria-label={formatCount(summary.threads, "thread")}
          className="inline-block min-w-6"
        >
          {formatNumber(summary.threads)}
        </CountLink>
      </td>
      <td className="min-w-44 leading-6">
        <Versions summary={summary} limit={3} />
      </td>
      <td className="min-w-36">
        <Outcomes summary={summary} />
      </td>
      <td className="leading-6 whitespace-nowrap text-muted tabular-nums">
        {formatDayOrUnknown(summary.lastSeenAt)}
      </td>
    </>
  );
}

export function SummaryCards({ summary }: Props) {
  return (
    <div className="grid gap-5 md:grid-cols-2">
      <Card title="Reporters ran">
        <Versions summary={summary} />
      </Card>
      <Card title="How the threads ended">
        <Outcomes summary={summary} />
      </Card>
    </div>
  );
}

/** "12 threads, from 2018-10-04 to 2020-01-09". */
export function Span({ summary: { query, threads, firstSeenAt, lastSeenAt } }: Props) {
  const [first, last] = [firstSeenAt, lastSeenAt].map((time) => time && formatDay(time));
  return (
    <>
      <CountLink query={query} className="underline">
        {formatCount(threads, "thread")}
      </CountLink>
      {first && (first === last ? `, on ${first}` : `, from ${first} to ${last}`)}
    </>
  );
}
