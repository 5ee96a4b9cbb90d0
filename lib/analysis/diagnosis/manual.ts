// Finds the section of the reporter's release's own docs that deals with their error.
import { STACK_ENTRY } from "@/lib/analysis/extract/findings/error-blocks";
import { quotationKeys } from "@/lib/analysis/source/read/docs";
import { KEYS } from "@/lib/analysis/source/text/keys";
import { reportedReleases } from "@/lib/analysis/source/trace/releases";
import type { ProductVersion } from "@/lib/model/messages/summary";
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import { plainVersion } from "@/lib/model/mpi/version";
import { hasFile, type Release, type SourceIndex } from "@/lib/model/source/source-index";
import { projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import type { Printed } from "./printed-errors";

/** Runs of four words that a section must share with the error: six words in a row, or more that are apart. */
const LEAST_SHARED = 3;
const MAX_LINES = 30;

function sectionsWith(index: SourceIndex, releases: Release[], keys: number[]) {
  const found = index.symbols(new Set(keys)).flatMap((symbol) => {
    const release = releases.find((one) => hasFile(one, symbol.fileId));
    return release ? { ...symbol, release: release.name } : [];
  });
  const sections = groupBy(found, ({ fileId, line }) => `${fileId} ${line}`);
  return [...sections.values()].sort((a, b) => b.length - a.length);
}

/** The section that quotes the error, or else the only one that names the setting which a help message is about. */
export function manualAdvice(
  index: SourceIndex,
  { text: error, source, isHelp }: Printed,
  repos: string[],
  versions: ProductVersion[],
): Advice[] {
  const releases = repos.flatMap((repo) =>
    repo === source?.repo
      ? index.releases.filter((one) => one.repo === repo && one.name === source.release)
      : reportedReleases(index.releases, repo, versions).releases.slice(0, 1),
  );
  // Every error stack of MPICH starts alike, and only its last reason tells one from another.
  const telling = error.includes("error stack")
    ? (error.split(STACK_ENTRY).at(-1) ?? "")
    : source?.format || error;
  const quotations = telling.split("\n", MAX_LINES).flatMap(quotationKeys);
  const quoting = sectionsWith(index, releases, quotations).find(({ length }) => length >= LEAST_SHARED);
  const names = isHelp ? error.split(/\W+/).filter((word) => word.split("_").length > 2) : [];
  const naming = sectionsWith(index, releases, names.map(KEYS.mention));
  const [section] = quoting ?? (naming.length === 1 ? naming[0] : null) ?? [];
  if (!section) return [];
  const { repo, release, path, line, owner } = section;
  const text = `See "${owner}" in the documentation of ${projectOf(repo).label} ${plainVersion(release)}.`;
  return [newAdvice("docs", text, { source: { repo, release, path, line } })];
}
