import { GitMerge } from "lucide-react";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { EmptyState, Page } from "@/components/ui/page";
import { Pager } from "@/components/ui/pager";
import { Tabs } from "@/components/ui/tabs";
import {
  answeringReleases,
  FIX_LISTS,
  type FixedThread,
  type FixesQuery,
  type LinkedFix,
  selectFixes,
} from "@/lib/features/releases/linked-fixes";
import { threadHref } from "@/lib/model/routes";
import type { SeriesQuery } from "@/lib/model/upstream/backports";
import { GithubLink } from "./github-link";
import { LinkNotes, LinkState, SeriesTable, VerdictLine } from "./link-facts";
import { ReleasePicker } from "./release-picker";
import { SeriesLinks } from "./series-view";

function ThreadRow({ thread }: { thread: FixedThread }) {
  return (
    <li className="border-t py-2 last:pb-0">
      <div className="flex items-start gap-2">
        <AppLink
          href={threadHref(thread.id)}
          className="mr-auto min-w-0 wrap-anywhere hover:text-accent hover:underline"
        >
          <span className="font-mono text-xs text-muted">#{thread.id}</span> {thread.subject}
          {thread.via && <span className="text-xs text-muted"> ({thread.via})</span>}
        </AppLink>
        {thread.role !== "fix" && <Badge>{thread.role}</Badge>}
        <span className="flex h-5 items-center">
          <StatusBadge status={thread.status} resolution={thread.resolution} />
        </span>
      </div>
      {thread.role !== "related" &&
        thread.verdicts.map((verdict) => <VerdictLine key={verdict.series} verdict={verdict} />)}
    </li>
  );
}

function FixCard({ fix }: { fix: LinkedFix }) {
  const reportedSeries = fix.threads.flatMap(({ verdicts }) => verdicts.map(({ series }) => series));
  return (
    <article
      aria-label={fix.key}
      className="grid items-start gap-x-6 gap-y-3 rounded-lg border bg-raised p-4 lg:grid-cols-[minmax(0,1fr)_26rem]"
    >
      <div className="min-w-0">
        <h2 className="font-semibold wrap-anywhere">
          <GithubLink to={fix}>{fix.title ?? fix.key}</GithubLink>
        </h2>
        <p className="mt-0.5 mb-2.5 flex flex-wrap items-center gap-x-2 font-mono text-xs wrap-anywhere text-muted">
          {fix.title && fix.key}
          <span className="font-sans">
            <LinkState link={fix} />
          </span>
        </p>
        <ul aria-label="Threads">
          {fix.threads.map((thread) => (
            <ThreadRow key={thread.id} thread={thread} />
          ))}
        </ul>
      </div>
      <div className="grid min-w-0 gap-1.5">
        {fix.fixedIn && (
          <SeriesTable repo={fix.repo} rows={fix.fixedIn.series} reportedSeries={reportedSeries} />
        )}
        <LinkNotes link={fix} />
      </div>
    </article>
  );
}

const PAGE_SIZE = 25;
const NEEDS = "This list needs a linked fix and an indexed clone of its repository.";

const LISTS = {
  all: {
    label: "All",
    about: "Each linked PR, with its threads and the releases that hold it.",
    empty: ["Nothing is linked yet", "Open a thread and press L to link the PR that fixes it."],
  },
  missed: {
    label: "Missed the reporter’s series",
    about: "Fixes that were not fully backported to a series on which the problem was reported.",
    empty: ["No fix is known to have missed a reporter’s series", NEEDS],
  },
  "to-resolve": {
    label: "Ready to resolve",
    about: "Threads that are unresolved, though their fix has been merged.",
    empty: ["No thread is waiting to be resolved", "A thread appears here once its linked fix is merged."],
  },
  release: {
    label: "By release",
    about: "The threads that a release answers: it is the first of its series to hold their fix.",
    empty: ["No thread is answered by this release", NEEDS],
  },
} as const;

type Props = { fixes: LinkedFix[]; query: FixesQuery; offset: number; series: SeriesQuery[] };

export function FixesView({ fixes, query: { list, release: asked }, offset, series }: Props) {
  const releases = answeringReleases(fixes);
  const release = asked ?? releases[0];
  const selected = selectFixes(fixes, { list, release });
  const hrefOf = (at: number) =>
    `/fixes?${new URLSearchParams({ list, ...(asked && { release: asked }), offset: String(at) })}`;
  const tabs = FIX_LISTS.map((name) => ({
    label: LISTS[name].label,
    href: name === "all" ? "/fixes" : `/fixes?list=${name}`,
    current: name === list,
    count: name === "release" ? undefined : selectFixes(fixes, { list: name }).length,
  }));
  return (
    <Page title="Fixes" description={LISTS[list].about}>
      <SeriesLinks series={series} />
      <Tabs label="Lists" tabs={tabs} />
      {list === "release" && release && <ReleasePicker releases={releases} chosen={release} />}
      {selected.length === 0 && (
        <EmptyState icon={<GitMerge />} title={LISTS[list].empty[0]}>
          {LISTS[list].empty[1]}
        </EmptyState>
      )}
      <div className="grid gap-3">
        {selected.slice(offset, offset + PAGE_SIZE).map((fix) => (
          <FixCard key={fix.key} fix={fix} />
        ))}
      </div>
      <Pager offset={offset} pageSize={PAGE_SIZE} total={selected.length} hrefOf={hrefOf} />
    </Page>
  );
}
