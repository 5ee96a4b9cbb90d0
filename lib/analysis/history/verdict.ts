import { compareVersions, parseVersion, plainVersion, type Version } from "@/lib/model/mpi/version";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import {
  CODE_WORDS,
  type FixTable,
  isReverted,
  type SeriesRow,
  type Verdict,
} from "@/lib/model/upstream/fix-table";

/** A mitigation fixes nothing, so to fail with it is no regression either. */
const WORDS = {
  fix: { clause: "fixed in", sentence: "Fixed in", held: "this change: a regression, or another bug" },
  mitigation: { clause: "mitigated in", sentence: "Mitigated in", held: "this mitigation" },
};

const patchOf = (release: string) => parseVersion(plainVersion(release))?.patch ?? 0;

function holdsIt(row: SeriesRow, { patch, isPrerelease }: Version): boolean {
  // A release candidate surely has only what the release before it had, and "3.1.x" what 3.1.0 had.
  const atLeast = (patch ?? 0) - (isPrerelease ? 1 : 0);
  if (row.firstRelease) return patchOf(row.firstRelease) <= atLeast;
  return patch !== null && !isPrerelease && row.heldBy.some((one) => patchOf(one) === patch);
}

/** Sets the reporter's version against a fix. `knownSeries` are those of the clone. */
export function judge(
  reported: string,
  table: FixTable,
  knownSeries: string[],
  role: LinkRole = "fix",
): Verdict | null {
  const version = parseVersion(reported);
  if (!version) return null;
  const { series } = version;
  const words = role === "mitigates" ? WORDS.mitigation : WORDS.fix;
  const row = table.series.find((one) => one.series === series);
  const later = table.series.find((one) => one.firstRelease && compareVersions(one.series, series) > 0);
  const verdict = (outcome: Verdict["outcome"], finding: string, release?: string | null) => {
    const upgradeTo = release ? plainVersion(release) : null;
    const elsewhere = upgradeTo && outcome !== "fixed-later" ? ` ${words.sentence} ${upgradeTo}.` : "";
    return { reported, series, outcome, upgradeTo, text: `Reported on ${reported}${finding}.${elsewhere}` };
  };

  if (!knownSeries.includes(series)) return verdict("unknown-series", `; the clone has no series ${series}`);
  if (row && holdsIt(row, version)) return verdict("has-fix", `, which already has ${words.held}`);
  if (row?.firstRelease)
    return verdict("fixed-later", `, ${words.clause} ${plainVersion(row.firstRelease)}`, row.firstRelease);
  // To speak of a missing backport would suggest that there is a fix to ask for.
  if (isReverted(table) && row?.state !== "reverted")
    return verdict("reverted", "; the change was reverted wherever it was merged");
  const code = row?.code ? `. ${series} ${CODE_WORDS[row.code]}` : "";
  switch (row?.state) {
    case "merged":
      return verdict("unreleased", `; merged for ${series}, not yet released`, later?.firstRelease);
    case "partial":
      return verdict("partial", `; only part of the change was found in ${series}`, later?.firstRelease);
    case "reverted":
      return verdict("reverted", `; the change was reverted in ${series}`, later?.firstRelease);
    default:
      return verdict("not-found", `; no backport to ${series} found${code}`, later?.firstRelease);
  }
}
