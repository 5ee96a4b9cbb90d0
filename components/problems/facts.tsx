// What is known of a problem, as its row, its page and a thread's page show it.
import { CountLink, ValueLink } from "@/components/search/value-links";
import { Badge } from "@/components/ui/badge";
import { FixLink } from "@/components/upstream/github-link";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { plainVersion } from "@/lib/model/mpi/version";
import { searchHref } from "@/lib/model/routes";
import type { KnownProblem } from "@/lib/model/threads/known-problem";
import { formatCount } from "@/lib/platform/format";

export const threadsQuery = (ids: number[]): string => `thread:${ids.join()}`;

/** Like every guess, a regression that rests only on inferred versions ends in a question mark. */
export function ProblemBadges({ problem: { regressions, targets, published } }: { problem: KnownProblem }) {
  return (
    <>
      {regressions.length > 0 && (
        <Badge tone="bad">Regressed{regressions.every(({ inferred }) => inferred) && "?"}</Badge>
      )}
      {targets.map(({ series, blocker }) => (
        <Badge key={series} tone={blocker ? "warn" : "neutral"}>
          {blocker ? "Blocks" : "Targets"} {series}
        </Badge>
      ))}
      {published && <Badge tone="accent">Published</Badge>}
    </>
  );
}

export function ReportCounts({ problem: { query, count, unresolved } }: { problem: KnownProblem }) {
  return (
    <>
      <CountLink query={query} className="font-medium text-ink">
        {formatCount(count, "report")}
      </CountLink>
      {unresolved > 0 && (
        <CountLink query={`${query} is:unresolved`} className="text-muted">
          {formatCount(unresolved, "unresolved", "unresolved")}
        </CountLink>
      )}
    </>
  );
}

type Seen = { product: string; version: string; query: string };

export function VersionLink({ product, version, query }: Seen) {
  return (
    <ValueLink href={searchHref(query)} className="block">
      {productLabel({ product, version })}
    </ValueLink>
  );
}

type ProblemFix = KnownProblem["fixes"][number];
type Caveats = Partial<Pick<ProblemFix, "reverted" | "isIssue">>;

/** Why something that is linked as a fix is none. */
function Caveat({ reverted, isIssue }: Caveats) {
  if (reverted) return <Badge tone="bad">Reverted</Badge>;
  return isIssue && <Badge>An issue, not a fix</Badge>;
}

export function FixLine({ fix }: { fix: ProblemFix }) {
  const { key, url, title, releases, reverted } = fix;
  return (
    <p className="wrap-anywhere">
      <FixLink name={key} url={url} /> {title} <Caveat {...fix} />
      {releases && !reverted && (
        <span className={releases.length > 0 ? "block text-good" : "block text-muted"}>
          {releases.length > 0 ? `In ${releases.map(plainVersion).join(", ")}` : "In no release yet"}
        </span>
      )}
    </p>
  );
}

/** The newest few. `none` is said if there is none. */
export function VersionsCell({ versions, shown, none }: { versions: Seen[]; shown: number; none?: string }) {
  return (
    <td>
      {versions.slice(-shown).map((seen) => (
        <VersionLink key={seen.query} {...seen} />
      ))}
      <span className="text-muted">
        {versions.length > shown ? `and ${versions.length - shown} more` : versions.length === 0 && none}
      </span>
    </td>
  );
}

export function FixesCell({ fixes }: { fixes: ({ name: string; url: string } & Caveats)[] }) {
  return (
    <td>
      {fixes.map((fix) => (
        <div key={fix.name}>
          <FixLink {...fix} className="block max-w-56 truncate" />
          <Caveat {...fix} />
        </div>
      ))}
      {fixes.length === 0 && <span className="text-muted">none linked</span>}
    </td>
  );
}
