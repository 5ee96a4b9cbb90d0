// What is known of a linked PR: its state, its verdict, and how far it has got in each series.
import { CircleAlert, CircleArrowUp, CircleHelp, Clock } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { cn, type Tone } from "@/components/ui/styles";
import { linkKey, parseLinkTargets } from "@/lib/model/threads/link-target";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import {
  CODE_WORDS,
  EVIDENCE_WORDS,
  isReverted,
  type SeriesRow,
  stateInWords,
  type Verdict,
} from "@/lib/model/upstream/fix-table";
import type { LinkFacts } from "@/lib/model/upstream/links";
import { formatDay } from "@/lib/platform/format";
import { GithubLink } from "./github-link";

function lookOf({ kind, state, mergedAt, fixedIn }: LinkFacts): [string, Tone] | null {
  if (state === "missing") return ["Not on GitHub", "bad"];
  if (kind === "issue")
    return state === "open" ? ["Open issue", "warn"] : [state ? "Closed issue" : "Issue", "neutral"];
  if (state === "open" || state === "draft") return [state === "open" ? "Open PR" : "Draft PR", "warn"];
  if (state === "closed") return ["Closed unmerged", "bad"];
  if (isReverted(fixedIn)) return ["Merged, then reverted", "bad"];
  return mergedAt ? [`Merged ${formatDay(mergedAt)}`, "good"] : null;
}

/** An issue is never itself the fix: it leads to the PRs that say they fix it. */
export const roleLabel = (role: LinkRole, link?: LinkFacts): string =>
  link?.kind === "issue" && role !== "related" ? "tracks it" : role;

/** Nothing while the state is unknown. */
export function LinkState({ link }: { link: LinkFacts }) {
  const look = lookOf(link);
  return look && <Badge tone={look[1]}>{look[0]}</Badge>;
}

const WARNING = { Icon: CircleAlert, colour: "text-warn" };
const LOOKS = {
  "fixed-later": { Icon: CircleArrowUp, colour: "text-good" },
  unreleased: { Icon: Clock, colour: "text-warn" },
  "unknown-series": { Icon: CircleHelp, colour: "text-muted" },
  "has-fix": WARNING,
  partial: WARNING,
  reverted: WARNING,
  "not-found": WARNING,
};

export function VerdictLine({ verdict }: { verdict: Verdict }) {
  const { Icon, colour } = LOOKS[verdict.outcome];
  return (
    <span className={cn("flex items-start gap-1.5 font-sans text-xs leading-5 font-medium", colour)}>
      <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0" />
      {verdict.text}
    </span>
  );
}

/** What a link is a backport of, where it has moved, and why it has no table. */
export function LinkNotes({ link }: { link: LinkFacts }) {
  const { repo, kind, state, movedTo, error, indexed, fixedIn } = link;
  const mayHaveTable = !fixedIn && kind !== "issue" && (state === "merged" || state === null);
  return (
    <div className="text-xs leading-5 wrap-anywhere text-muted empty:hidden">
      {fixedIn && fixedIn.backportOf.length > 0 && (
        <p>
          Backport of
          {fixedIn.backportOf.map((original) => (
            <GithubLink key={linkKey(original)} to={original} className="ml-1 font-mono underline">
              #{original.number}
            </GithubLink>
          ))}
        </p>
      )}
      {link.fixedBy.length > 0 && (
        <p>
          Said to be fixed by
          {parseLinkTargets(link.fixedBy).map((fix) => (
            <GithubLink key={linkKey(fix)} to={fix} className="ml-1 font-mono underline">
              {fix.repo === repo ? "" : fix.repo}
              {fix.commit?.slice(0, 7) ?? `#${fix.number}`}
            </GithubLink>
          ))}
        </p>
      )}
      {link.mitigates && <p>Maintainers have linked it as a mitigation, and not as a fix.</p>}
      {movedTo && <p>It has moved to {movedTo}.</p>}
      {error && <p>{error}</p>}
      {mayHaveTable && (
        <p>
          {indexed
            ? `The clone does not hold it: it may be ${kind ? "" : "an issue, unmerged or "}newer than the clone. `
            : `For its releases, index a clone of ${repo}. `}
          <AppLink href="/settings/upstream" className="underline hover:text-accent">
            {indexed ? "Refresh" : "Add a clone"}
          </AppLink>
        </p>
      )}
    </div>
  );
}

const COLOURS = {
  released: "font-mono font-medium text-good",
  merged: "",
  partial: "text-warn",
  reverted: "text-bad",
  "not-found": "text-muted",
};

type Props = { repo: string; rows: SeriesRow[]; reportedSeries?: string[] };

function Proof({ repo, commit, pull, evidence }: { repo: string } & NonNullable<SeriesRow["proof"]>) {
  return (
    <span className="flex flex-wrap gap-x-1.5 font-mono text-muted">
      <GithubLink to={{ repo, commit }} title={`Evidence: ${EVIDENCE_WORDS[evidence]}`}>
        {commit.slice(0, 7)}
      </GithubLink>
      {pull && (
        <GithubLink to={pull} title={pull.repo}>
          #{pull.number}
        </GithubLink>
      )}
    </span>
  );
}

/** Where a change has got to in each series, with the commit that proves it. */
export function SeriesTable({ repo, rows, reportedSeries = [] }: Props) {
  return (
    <div className="overflow-hidden rounded-md border bg-canvas">
      <table className="w-full table-fixed text-left text-xs leading-4 [&_:is(td,th)]:px-1.5 [&_:is(td,th)]:py-1 [&_:is(td,th)]:align-top">
        <thead className="text-muted">
          <tr className="*:font-medium">
            <th scope="col" className="w-23">
              Series
            </th>
            <th scope="col">First release</th>
            <th scope="col" className="w-29">
              Proof
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.series}
              className={cn("border-t", reportedSeries.includes(row.series) && "bg-accent-soft")}
            >
              <th scope="row" className="font-mono font-normal">
                {row.series}
                {reportedSeries.includes(row.series) && (
                  <span className="font-sans text-accent"> reported</span>
                )}
              </th>
              <td colSpan={row.proof ? 1 : 2} className={COLOURS[row.state]}>
                {stateInWords(row)}
                {row.code && <span className="block">It {CODE_WORDS[row.code]}.</span>}
                {!row.firstRelease && row.heldBy.length > 0 && (
                  <span className="text-muted">
                    {" "}
                    (was in {[...new Set([row.heldBy[0], row.heldBy.at(-1)])].join(" to ")})
                  </span>
                )}
              </td>
              {row.proof && (
                <td>
                  <Proof {...row.proof} repo={repo} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
