import { GitMerge } from "lucide-react";
import Link from "next/link";
import { buttonClass } from "@/components/ui/button";
import { cn } from "@/components/ui/class-names";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { formatNumber } from "@/lib/format";
import {
  answeringReleases,
  FIX_LISTS,
  type FixesQuery,
  type LinkedFix,
  selectFixes,
} from "@/lib/upstream/linked-fixes";
import { FixCard } from "./fix-card";
import { ReleasePicker } from "./release-picker";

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
    about: "Merged fixes of which no whole backport was found in the series that the reporter runs.",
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

type Props = { fixes: LinkedFix[]; query: FixesQuery; page: number };

export function FixesView({ fixes, query: { list, release: asked }, page }: Props) {
  const releases = answeringReleases(fixes);
  const release = asked ?? releases[0];
  const selected = selectFixes(fixes, { list, release });
  const pages = Math.ceil(selected.length / PAGE_SIZE);
  const current = Math.min(page, pages);
  const pageLink = (to: number, label: string) => {
    const query = new URLSearchParams({ list, ...(asked && { release: asked }), page: String(to) });
    return (
      <Link href={`/fixes?${query}`} prefetch={false} className={buttonClass({ size: "sm" })}>
        {label}
      </Link>
    );
  };
  return (
    <Page title="Fixes" description={LISTS[list].about}>
      <nav aria-label="Lists" className="flex flex-wrap gap-x-5 border-b">
        {FIX_LISTS.map((name) => (
          <Link
            key={name}
            href={name === "all" ? "/fixes" : `/fixes?list=${name}`}
            prefetch={false}
            aria-current={name === list ? "page" : undefined}
            className={cn(
              "border-b-2 py-2 font-medium whitespace-nowrap",
              name === list ? "border-accent" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {LISTS[name].label}{" "}
            {name !== "release" && (
              <span className="ml-0.5 text-xs font-normal text-muted">
                {formatNumber(selectFixes(fixes, { list: name }).length)}
              </span>
            )}
          </Link>
        ))}
      </nav>
      {list === "release" && release && <ReleasePicker releases={releases} chosen={release} />}
      {selected.length === 0 && (
        <EmptyState icon={<GitMerge />} title={LISTS[list].empty[0]}>
          {LISTS[list].empty[1]}
        </EmptyState>
      )}
      <div className="grid gap-3">
        {selected.slice((current - 1) * PAGE_SIZE, current * PAGE_SIZE).map((fix) => (
          <FixCard key={fix.key} fix={fix} />
        ))}
      </div>
      {pages > 1 && (
        <nav aria-label="Pages" className="flex items-center justify-center gap-3 text-xs text-muted">
          {current > 1 && pageLink(current - 1, "Previous")}
          Page {current} of {pages}
          {current < pages && pageLink(current + 1, "Next")}
        </nav>
      )}
    </Page>
  );
}
