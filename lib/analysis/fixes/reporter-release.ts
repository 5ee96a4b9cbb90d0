// Where the code that a reporter runs lies in a project's history.
import type { HistoryIndex } from "@/lib/analysis/history/history-index";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { reporterFindings } from "@/lib/model/messages/analysis";
import { parseVersion } from "@/lib/model/mpi/version";
import type { Change } from "@/lib/model/upstream/changes";
import type { Series } from "@/lib/model/upstream/history";
import type { ChangeIndex } from "./change-index";

type Release = Series["releases"][number];

/** The earliest and the latest time at which the code may have been made, in seconds. */
export type Period = { from: number; to: number };

export type Located = Period & {
  series: Series;
  /** Null for a release candidate, a snapshot, and a series alone. */
  release: Release | null;
  /** The last release that it surely contains. */
  held: Release | undefined;
  /** For a series alone: its first release, which it probably contains. */
  first: Release | undefined;
};

const MAX_SEARCHED_CHARS = 5000;

export function locate(history: HistoryIndex, text: string | undefined): Located | null {
  const version = text ? parseVersion(text) : null;
  const series = history.series.find(({ name }) => name === version?.series);
  if (!version || !series) return null;
  const patch = version.patch ?? 0;
  const own = series.releases.find((release) => release.patch === patch);
  const release = own && version.patch !== null && !version.isPrerelease ? own : null;
  const held = release ?? series.releases.findLast((one) => one.patch < patch);
  const fork = history.forkedAt(series);
  // An alpha of x.y.0 is the main branch, at any time since the series before it left.
  const previous = Math.max(0, ...history.series.map(history.forkedAt).filter((time) => time < fork));
  return {
    series,
    release,
    held,
    first: version.patch === null ? own : undefined,
    from: held ? history.madeAt(held.bit) : version.suffix.startsWith("a") ? previous : fork,
    to: history.madeAt(own && version.patch !== null ? own.bit : history.tipOf(series)),
  };
}

/** True if the code surely has the change, or was cut from the main branch after it had been taken out again. */
export function isBehind(index: ChangeIndex, { held, series, from }: Located, change: Change): boolean {
  if (change.onMain && change.mergedAt <= Math.min(from, index.history.forkedAt(series))) return true;
  if (held) return index.holds(held.bit, change);
  return change.mergedAt <= from && index.holds(index.history.tipOf(series), change);
}

const versionsNamed = ({ messages }: ExaminedReport, product: string, wanted: string) =>
  reporterFindings(messages).flatMap(({ kind, name, value, stance = "uses" }) =>
    kind === "version" && name === product && stance === wanted ? value : [],
  );

/** The version of a product that fails for the reporter. */
export function failingVersion(report: ExaminedReport, product: string): string | undefined {
  const { running } = report.summary;
  return running?.product === product ? running.version : versionsNamed(report, product, "uses")[0];
}

export function workingVersions(report: ExaminedReport, product: string): string[] {
  const { running, worksIn } = report.summary;
  if (running?.product !== product) return versionsNamed(report, product, "cures");
  return worksIn.flatMap((one) => (one.product === product ? one.version : []));
}

/** With no sure version, the first number in the report that could be one still dates it, as `2.x` does. */
export function guessPeriod(history: HistoryIndex, report: ExaminedReport, product: string): Period | null {
  const major = /^(\d+)\.x$/.exec(failingVersion(report, product) ?? "")?.[1];
  const ofMajor = history.series.flatMap(({ name }) =>
    name.startsWith(`${major}.`) ? (locate(history, name) ?? []) : [],
  );
  if (ofMajor.length > 0)
    return {
      from: Math.min(...ofMajor.map(({ from }) => from)),
      to: Math.max(...ofMajor.map(({ to }) => to)),
    };
  const [first] = report.messages;
  const text = first
    ? `${first.subject ?? ""}\n${first.body.slice(0, MAX_SEARCHED_CHARS)}`.replace(/^#+ .*/gm, "")
    : "";
  const ofOthers = new Set(
    first?.analysis.findings.flatMap(({ kind, name, value }) =>
      kind === "version" && name !== product ? value : [],
    ),
  );
  const numbers =
    text.match(/(?<![\d.])\d+\.\d+\.\d+(?![\d.]\d)/g)?.filter((number) => !ofOthers.has(number)) ?? [];
  return numbers.map((number) => locate(history, number)).find((found) => found?.release) ?? null;
}
