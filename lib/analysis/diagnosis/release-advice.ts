// Whether a later release is worth a try, going by what it has changed in the code that the report points at.
import type { ChangeIndex } from "@/lib/analysis/fixes/change-index";
import { isTitledAsFix } from "@/lib/analysis/fixes/describe-changes";
import { failingVersion, locate, workingVersions } from "@/lib/analysis/fixes/reporter-release";
import type { HistoryIndex } from "@/lib/analysis/history/history-index";
import { kindOf } from "@/lib/analysis/signatures/clues";
import { componentFolder } from "@/lib/analysis/source/read/mca-settings";
import { isIdle } from "@/lib/analysis/summary/failure";
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { canonicalTag } from "@/lib/model/mpi/components";
import { TAGGED_FRAMEWORKS } from "@/lib/model/mpi/identifiers";
import { compareVersions, parseVersion, plainVersion } from "@/lib/model/mpi/version";
import type { Release } from "@/lib/model/source/source-index";
import { KNOWN_PROJECTS, projectOf } from "@/lib/model/upstream/projects";
import { formatCount } from "@/lib/platform/format";
import { baseName } from "@/lib/platform/text";
import type { Facts } from "./facts";
import type { Verdict } from "./verdict";

/** A series whose last release is this much older than the project's newest gets no more fixes. */
const SUPERSEDED_SECONDS = 2 * 365 * 86_400;

/** The library whose upgrade may help, and the code in it that fails. */
export type Suspect = {
  repo: string;
  version: string;
  /** A component's folder, or else one file. */
  code: { name: string; path: string } | null;
  /** Then only a release that is years old is worth leaving behind. */
  isUnlikely: boolean;
  /** The first release that no longer has that component. */
  removedIn: string | null;
};

/** Shared code that prints an error has mostly only noticed it. */
function codeAt(path: string, hasCrashed: boolean): Suspect["code"] {
  const folder = componentFolder(path)?.join("/");
  if (!folder || /^common\/|\/base$/.test(folder)) return hasCrashed ? { name: baseName(path), path } : null;
  return { name: folder, path: path.slice(0, path.lastIndexOf(`/${folder}/`) + folder.length + 2) };
}

function removedIn(component: string, releases: Release[]): string | null {
  // Other frameworks have a component for each version of a bundled library.
  const has = ({ components }: Release) =>
    components.some((one) => canonicalTag(one) === canonicalTag(component));
  const last = releases.findLastIndex(has);
  const next =
    last < 0 || !TAGGED_FRAMEWORKS.includes(component.split("/")[0] ?? "") ? undefined : releases[last + 1];
  // A whole framework that has gone may have moved to another project, as the launcher's did.
  const framework = component.slice(0, component.indexOf("/") + 1);
  return next?.components.some((one) => one.startsWith(framework)) ? next.name : null;
}

/** Null unless it may be a bug that has not been seen on the main branch, or in a later release. */
export function suspectOf(facts: Facts, cause: Verdict, releases: readonly Release[]): Suspect | null {
  const { report, trouble, errors, usesMain, hasPatch } = facts;
  const { running, frames, trace } = report.summary;
  const isOpen = cause.kind === "unknown" && !cause.isUsual && !/^(?:question|source)$/.test(trouble);
  if (usesMain || hasPatch || facts.isOnWindows || !(cause.kind === "mpi" || isOpen)) return null;
  // UCX catches the signals of any code that runs beside it.
  const printed = errors.find(
    ({ error }) => cause.evidence.includes(error.value) && kindOf(error) !== "crash",
  )?.source;
  const crashed =
    cause.kind === "mpi" && report.traced.frames.find((one) => one.function === frames[0]?.function);
  const printer = printed?.topic ? printed.callers[0] : printed;
  const place = crashed || (printed && printer && { repo: printed.repo, path: printer.path });
  const own = place && failingVersion(report, projectOf(place.repo).product);
  const repo = own ? place.repo : KNOWN_PROJECTS.find(({ product }) => product === running?.product)?.repo;
  const version = own ?? running?.version;
  if (!repo || !version) return null;
  if (workingVersions(report, projectOf(repo).product).some((one) => compareVersions(one, version) > 0))
    return null;
  const code = own ? codeAt(place.path, Boolean(crashed)) : null;
  const finals = releases.filter((one) => one.repo === repo && !one.isBranch);
  // A warning, a process that only waits, a compiler's error and a failed test of configure are seldom the library's doing.
  const isUnlikely =
    (trouble === "hang" && facts.call !== null && trace !== null && isIdle(trace, false)) ||
    trouble === "warning" ||
    (trouble === "program-build" && !facts.hasProgram) ||
    cause.evidence.some((line) => line.startsWith("conf"));
  return {
    repo,
    version,
    code,
    isUnlikely: isUnlikely && !facts.mayBeBug,
    removedIn: code && removedIn(code.name, finals),
  };
}

/** The fixes to that code which a later release has, and the reporter's lacks. */
function fixesSince(changes: ChangeIndex, { version, code }: Suspect, later: { bit: number }): number {
  const own = locate(changes.history, version)?.release;
  if (!own || !code) return 0;
  return changes.changes.filter(
    (change) =>
      changes.holds(later.bit, change) &&
      !changes.holds(own.bit, change) &&
      isTitledAsFix(change.title) &&
      changes.filesOf(change).some((path) => path.startsWith(code.path)),
  ).length;
}

export function releaseAdvice(
  suspect: Suspect,
  history: HistoryIndex,
  changes: ChangeIndex | null,
): Advice[] {
  const { repo, version, code } = suspect;
  const { product, label } = projectOf(repo);
  const released = history.series.filter(({ releases }) => releases.length > 0);
  const prefix = `${parseVersion(version)?.series ?? parseInt(version)}.`;
  const series = released.findLast(({ name }) => `${name}.`.startsWith(prefix));
  const [last, newest] = [series?.releases.at(-1), released.at(-1)?.releases.at(-1)];
  if (!last || !newest) return [];
  const isSuperseded = history.madeAt(newest.bit) - history.madeAt(last.bit) > SUPERSEDED_SECONDS;
  const isBehind = version.endsWith(".x") || compareVersions(version, plainVersion(last.name)) < 0;
  const target = isBehind && !isSuperseded && !suspect.removedIn ? last : newest;
  if ((!isBehind && last === newest) || (suspect.isUnlikely && !isSuperseded)) return [];
  const name = plainVersion(target.name);
  // Folders are renamed between series, so a count across them would be too low.
  const count = changes && target === last ? fixesSince(changes, suspect, target) : 0;
  const year = new Date(history.madeAt(last.bit) * 1000).getUTCFullYear();
  const sentences = [
    isSuperseded && `${productLabel({ product, version })} is of a series that ended in ${year}.`,
    suspect.removedIn && `The ${code?.name} component was removed in ${plainVersion(suspect.removedIn)}.`,
    `Please check whether it still happens with ${isSuperseded ? name : `${label} ${name}, ${target === last ? "the latest of your series" : "the newest release"}`}.`,
    count > 0 && `That has ${formatCount(count, "fix", "fixes")} to ${code?.name} which yours lacks.`,
  ];
  return [newAdvice("upgrade", sentences.filter(Boolean).join(" "))];
}
