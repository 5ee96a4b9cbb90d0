import { CountLink, ValueLink } from "@/components/search/value-links";
import { AppLink } from "@/components/ui/navigation";
import { Table } from "@/components/ui/table";
import type { Signature } from "@/lib/model/match/signature-list";
import { searchHref, threadHref } from "@/lib/model/routes";
import { problemHref } from "@/lib/model/threads/known-problem";
import { formatCount, formatDayOrUnknown, formatNumber } from "@/lib/platform/format";
import { NewProblemButton } from "./dialogs";
import { FixesCell, VersionsCell } from "./facts";

const COLUMNS = ["Signature and newest threads", "Threads", "First seen", "Last seen", "Versions", "Linked"];

/** `problems` has the known problem of each signature that has one. Without it, that column is left out. */
type Problems = { problems?: Map<string, number> };

function Row({ signature, problems, ...details }: Signature & Problems) {
  const { query, count, unresolved, unresolvedQuery, firstSeen, lastSeen, versions, threads, fixes } =
    details;
  const problem = problems?.get(signature);
  return (
    <tr className="text-xs leading-6 whitespace-nowrap">
      <td className="w-full max-w-0 min-w-64">
        <AppLink
          href={searchHref(query)}
          className="line-clamp-2 font-mono font-medium wrap-anywhere whitespace-normal hover:underline"
        >
          {signature}
        </AppLink>
        {threads.map(({ id, subject }) => (
          <AppLink
            key={id}
            href={threadHref(id)}
            className="block truncate text-muted hover:text-ink hover:underline"
          >
            #{id} {subject}
          </AppLink>
        ))}
      </td>
      <td>
        <CountLink
          query={query}
          aria-label={formatCount(count, "thread")}
          className="block text-sm leading-6 font-semibold"
        >
          {formatNumber(count)}
        </CountLink>
        {unresolved > 0 && (
          <CountLink query={unresolvedQuery} className="block text-muted">
            {formatNumber(unresolved)} unresolved
          </CountLink>
        )}
      </td>
      <td className="tabular-nums">{formatDayOrUnknown(firstSeen)}</td>
      <td className="tabular-nums">{formatDayOrUnknown(lastSeen)}</td>
      <VersionsCell versions={versions} shown={3} none="unknown" />
      <FixesCell fixes={fixes} />
      {problems && (
        <td>
          {problem ? (
            <ValueLink href={problemHref(problem)} className="text-accent">
              Problem {problem}
            </ValueLink>
          ) : (
            <NewProblemButton signature={signature} title={threads[0]?.subject} />
          )}
        </td>
      )}
    </tr>
  );
}

export function SignatureTable({ signatures, problems }: { signatures: Signature[] } & Problems) {
  return (
    <Table label="Signatures" columns={problems ? [...COLUMNS, "Problem"] : COLUMNS}>
      {signatures.map((signature) => (
        <Row key={signature.signature} {...signature} problems={problems} />
      ))}
    </Table>
  );
}
