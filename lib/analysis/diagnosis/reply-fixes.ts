// What a reply says of the history: the fix and how sure it is, the release to take, and what changed since one that works.
import { compareVersions, plainVersion } from "@/lib/model/mpi/version";
import { linkUrl } from "@/lib/model/threads/link-target";
import { type AnyFix, isAlreadyIn, isStated } from "@/lib/model/upstream/fixes";
import { projectOf } from "@/lib/model/upstream/projects";
import { formatList } from "@/lib/platform/format";
import { linked as link, paragraphs } from "./verdict";
import type { History } from "./with-history";

const MAX_RELEASES = 4;
const FEW_CHANGES = 3;

const OPENS_A_SERIES = /^\d+\.\d+(?:\.0)?$/;

/** The series after the first that was born with the change have it as a matter of course. */
function firstReleases(tags: string[]): string[] {
  const releases = tags.map(plainVersion);
  const lastBackport = releases.findLastIndex((release) => !OPENS_A_SERIES.test(release));
  return releases.slice(0, lastBackport + 2).slice(-MAX_RELEASES);
}

function aboutRelease({ repo, verdict, releases: tags, state }: AnyFix, isSure: boolean): string {
  const { label } = projectOf(repo);
  const releases = firstReleases(tags);
  const shipped = releases.length > 0 ? `It was first released in ${label} ${formatList(releases)}.` : "";
  if (!verdict || state !== "merged") return shipped;
  const { outcome, reported, series, upgradeTo } = verdict;
  const step = (target: string) =>
    isSure ? `please upgrade to ${target}` : `please try ${target} and tell us whether the problem is gone`;
  const instead = upgradeTo
    ? ` ${label} ${upgradeTo} has it, so ${step("that or a later release")}.`
    : shipped && ` ${shipped}`;
  switch (outcome) {
    case "fixed-later":
      if (reported.endsWith(".x"))
        return `It came to your series in ${upgradeTo}. If yours is older, ${step(`${label} ${upgradeTo} or later`)}.`;
      return `Your ${reported} does not have it and ${upgradeTo} does, so ${step(`${label} ${upgradeTo} or a later ${series}.x release`)}.`;
    case "has-fix":
      return `Your ${reported} already has that change, so what you see is a regression, or another bug.`;
    case "unreleased":
      return `It is merged for the ${series} series, but is in none of its releases yet.${instead}`;
    case "unknown-series":
      return shipped;
    case "partial":
      return `We found only part of it in the ${series} series.${instead}`;
    case "reverted":
      return `It was reverted in the ${series} series.${instead}`;
    case "not-found":
      return `We found no backport of it to the ${series} series.${instead}`;
  }
}

export function aboutFix(fix: AnyFix): string {
  const { confident, role, state, title } = fix;
  const change = role === "fix" ? "fix" : "change that mitigates it";
  const isPending = state === "open" || state === "draft";
  const lead = isAlreadyIn(fix)
    ? "A problem like this was fixed before"
    : isPending
      ? `A ${confident ? "" : "possible "}${change} is under review`
      : isStated(fix)
        ? `The ${change} is`
        : `This may be the ${change}, though we have not confirmed it`;
  const address = [title, linkUrl(fix)].filter(Boolean).map(link).join("\n");
  return paragraphs(`${lead}:`, address, aboutRelease(fix, confident));
}

/** Of the releases in which it is said to work, the newest before the reporter's and the newest after it. */
export function workingReleases({ report }: History) {
  const { running, worksIn } = report.summary;
  const others = worksIn.filter(({ product }) => product === running?.product).map(({ version }) => version);
  const [earlier, later] = [-1, 1].map((side) =>
    others
      .toSorted(compareVersions)
      .findLast((one) => Math.sign(compareVersions(one, running?.version ?? "")) === side),
  );
  return { earlier, later };
}

export function aboutVersions(history: History): string | null {
  const { changes, report } = history;
  const { running } = report.summary;
  const { earlier, later } = workingReleases(history);
  if (later) return `Since it works with the later ${later}, moving to that is the simplest cure.`;
  if (!earlier || !running) return null;
  const regression = `Since it works with ${earlier} and fails with ${running.version}, it may be a regression.`;
  // Of many, the first is no likelier than the rest.
  const [pull] = changes && changes.pulls.length <= FEW_CHANGES ? changes.pulls : [];
  return pull?.reasons.some((reason) => reason.startsWith("Changes “"))
    ? `${regression} This change between the two touches the same code:\n\n${link(pull.title)}\n${link(linkUrl(pull))}`
    : regression;
}
