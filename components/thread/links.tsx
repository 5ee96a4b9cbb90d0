import { ChevronDown, CircleDot, GitCommitHorizontal, GitPullRequest, X } from "lucide-react";
import { LinkDialog } from "@/components/actions/link-dialog";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { ShortList } from "@/components/ui/section";
import { GithubLink } from "@/components/upstream/github-link";
import { LinkNotes, LinkState, roleLabel, SeriesTable } from "@/components/upstream/link-facts";
import type { PageFinding } from "@/lib/features/reading/thread-page";
import { linkKey } from "@/lib/model/threads/link-target";
import { type ConfirmedLink, linksOf } from "@/lib/model/threads/thread";
import { LINK_ROLES } from "@/lib/model/threads/vocabulary";
import type { ThreadLink } from "@/lib/model/upstream/links";
import { LineLink } from "./messages/target";
import { DecisionPanel } from "./panels";
import { useThread } from "./thread-context";

const citedTarget = ({ name, value }: PageFinding) => ({ repo: name.toLowerCase(), number: Number(value) });

function Address({ target, isIssue }: { target: Parameters<typeof linkKey>[0]; isIssue?: boolean }) {
  const Icon = target.commit ? GitCommitHorizontal : isIssue ? CircleDot : GitPullRequest;
  return (
    <GithubLink to={target} className="mr-auto flex h-6 min-w-0 items-center gap-1.5 font-mono text-xs">
      <Icon aria-hidden className="size-3.5 shrink-0 text-muted" />
      <span className="flex min-w-0">
        <span className="truncate">{target.repo}</span>
        {linkKey(target).slice(target.repo.length, target.repo.length + 11)}
      </span>
    </GithubLink>
  );
}

/** A link's title, state and series. */
function LinkDetails({ link }: { link?: ThreadLink }) {
  const { data, error } = useThread().upstream;
  if (!link) return <p className="pb-1 text-xs text-muted">{error ?? "Looking it up…"}</p>;
  const { title, state, number, checkedAt, verdict, fixedIn } = link;
  return (
    <div className="grid gap-1.5 pb-2">
      {state && (
        <p className="wrap-anywhere">
          <span className="mr-1.5">{title}</span>
          <LinkState link={link} />
        </p>
      )}
      {!state && number && !checkedAt && (
        <p className="text-xs text-muted">{data?.githubSilence ?? "Asking GitHub…"}</p>
      )}
      {fixedIn && (
        <SeriesTable
          repo={link.repo}
          rows={fixedIn.series}
          reportedSeries={verdict ? [verdict.series] : []}
        />
      )}
      <LinkNotes link={link} />
    </div>
  );
}

function Linked({ link }: { link: ConfirmedLink }) {
  const { thread, upstream, canTriage, act } = useThread();
  const url = linkKey(link);
  const facts = upstream.data?.links.find(({ key }) => key === url);
  const isIssue = facts?.kind ? facts.kind === "issue" : thread.citedIssues.includes(url);
  const label = roleLabel(link.role, facts);
  return (
    <li className="py-0.5">
      <div className="flex items-center gap-1">
        <Address target={link} isIssue={isIssue} />
        {canTriage ? (
          <>
            <Menu
              button={
                <Button size="sm" aria-label={`Role of ${url}: ${label}`} className="gap-0.5 pr-1">
                  {label} <ChevronDown />
                </Button>
              }
              items={LINK_ROLES.map((role) => ({ label: role, run: () => act({ kind: "link", url, role }) }))}
            />
            <IconButton label={`Unlink ${url}`} onClick={() => act({ kind: "unlink", url })}>
              <X />
            </IconButton>
          </>
        ) : (
          <Badge>{label}</Badge>
        )}
      </div>
      <LinkDetails link={facts} />
    </li>
  );
}

function Cited({ finding }: { finding: PageFinding }) {
  const { thread, canTriage, act } = useThread();
  const url = linkKey(citedTarget(finding));
  const isIssue = thread.citedIssues.includes(url);
  return (
    <li className="flex items-center gap-x-1.5 py-0.5 text-muted">
      <Address target={citedTarget(finding)} isIssue={isIssue} />
      <span className="shrink-0 text-xs">{isIssue ? "cited issue" : "cited"}</span>
      {canTriage && (
        <Button
          size="sm"
          aria-label={`Link the cited ${url} as ${isIssue ? "related" : "the fix"}`}
          className="text-ink"
          onClick={() => act({ kind: "link", url, role: isIssue ? "related" : "fix" })}
        >
          Link
        </Button>
      )}
      <LineLink place={finding} />
    </li>
  );
}

export function Links() {
  const { thread } = useThread();
  const links = linksOf(thread).sort((a, b) => linkKey(a).localeCompare(linkKey(b)));
  const linked = new Set(links.map(linkKey));
  const cited = thread.findings.filter(
    (finding) => finding.kind === "link" && !linked.has(linkKey(citedTarget(finding))),
  );
  const closedBy = thread.tracker?.closedBy;
  return (
    <DecisionPanel title="Pull requests" adds="Add a PR, issue or commit" dialog={LinkDialog}>
      {links.length > 0 && (
        <ul aria-label="Linked">
          {links.map((link) => (
            <Linked key={linkKey(link)} link={link} />
          ))}
        </ul>
      )}
      {cited.length > 0 && (
        <ShortList first={3}>
          {cited.map((finding) => (
            <Cited key={`${finding.name}#${finding.value}`} finding={finding} />
          ))}
        </ShortList>
      )}
      {closedBy && !linked.has(linkKey(closedBy)) && (
        <p className="flex items-center gap-2 text-xs">
          <span className="shrink-0 text-muted">Closed by</span>
          <Address target={closedBy} />
        </p>
      )}
      {links.length + cited.length === 0 && !closedBy && (
        <p className="text-xs text-muted">No PR is linked or cited.</p>
      )}
    </DecisionPanel>
  );
}
