import { cleanLines } from "@/lib/analysis/body/lines";
import { rejoinedText, paragraphs } from "@/lib/analysis/body/mend";
import { Text } from "@/lib/analysis/body/text";
import {
  type Analysis,
  type Evidence,
  type Finding,
  findingKey,
  type FindingKind,
  type Place,
  type Segment,
} from "@/lib/model/messages/analysis";
import { mentions } from "./findings/mentions";
import { FINDERS } from "./findings";
import type { Finder, Found, Passage } from "./findings/finder";
import { stanceAt } from "./findings/stance";
import { findTraces } from "./traces/find-traces";

/** What to look for in one subject, body or attachment. */
export type Search = Pick<Passage, "listProduct" | "product" | "isPasted" | "onTopic"> & {
  finders: readonly Finder[];
  traces: boolean;
  /** Where its facts are, if not in the body. */
  origin?: Omit<Place, "line">;
};

/** Enough for any report, and a bound on what a huge log adds to the database. */
const MAX_OF_A_KIND = 100;
const MAX_PARAMS = 2000;
const MAX_REPEATS_READ = 5;
const MAX_MENTIONS = 50;

const limitOf = (kind: FindingKind) =>
  kind === "param" || kind === "configure" || kind === "env" ? MAX_PARAMS : MAX_OF_A_KIND;

const IN_A_COMMAND = /mpi(?:run|exec)\s.*$/;
/** "It works with A=1 or with --mca b 2", up to where the second setting starts. */
const AFTER_OR = /\bor\s+(?:[a-z]+\s+)?[`"']?(?:-+[a-z]+\s+)?$/;
/** What a help message advises is not what the writer ran. */
const ADVISED = new Set<FindingKind>(["param", "env", "command", "configure", "version"]);

/** What is said to fail outranks what is said to work, and both outrank a bare mention. */
function meritOf({ stance, confidence }: Finding): number {
  if (stance === "cures") return 3;
  return confidence === "high" ? 4 : stance === undefined ? 0 : confidence === "low" ? 1 : 2;
}

/** Whether a repeat says more. What a good and a bad run share cures nothing. */
function saysMore(finding: Finding, known: Finding, bothAreRuns: boolean): boolean {
  if (bothAreRuns && known.stance !== "proposes")
    return finding.stance === "uses" && known.stance === "cures";
  return meritOf(finding) > meritOf(known);
}

/** Each fact once in the writer's words and once in a quote, in the order of the text. */
function collect(
  found: Iterable<Found>,
  { text, inBlock }: Passage,
  placeAt: (offset: number) => Place,
): Finding[] {
  const kept = new Map<string, { offset: number; finding: Finding; isRun: boolean; repeats: number }>();
  const counts = new Map<FindingKind, number>();
  for (const { span, offset, end, ...fact } of found) {
    const { kind } = fact;
    const count = counts.get(kind) ?? 0;
    if (count >= limitOf(kind) || (inBlock[offset] && ADVISED.has(kind) && fact.confidence !== "low"))
      continue;
    const finding: Finding = Object.assign(fact, placeAt(offset));
    const key = `${finding.zone}\n${findingKey(finding)}`;
    const known = kept.get(key);
    if (known && ++known.repeats > MAX_REPEATS_READ) continue;
    const endLine = end === undefined ? 0 : placeAt(end - 1).line;
    if (endLine > finding.line) finding.endLine = endLine;
    if (span) Object.assign(finding, stanceAt(text, ...span));
    if (finding.stance === "cures" && AFTER_OR.test(text.before(offset, 30))) finding.isAlternative = true;
    const isRun = span !== undefined && IN_A_COMMAND.test(text.before(offset, 300));
    // Flags keep the order of the configure line, wherever one of them is blamed.
    if (known && kind === "configure") Object.assign(known.finding, fact.stance && { stance: fact.stance });
    else if (!known || saysMore(finding, known.finding, isRun && known.isRun))
      kept.set(key, { offset, finding, isRun, repeats: known?.repeats ?? 0 });
    if (!known) counts.set(kind, count + 1);
  }
  return [...kept.values()]
    .sort((a, b) => a.finding.line - b.finding.line || a.offset - b.offset)
    .map(({ finding }) => finding);
}

export function analyseText(
  source: string,
  segments: readonly Segment[],
  search: Search,
): Omit<Analysis, "segments"> {
  const { origin, listProduct, product, isPasted, onTopic } = search;
  const isSubject = origin?.zone === "subject";
  const lines = cleanLines(source, segments);
  const { traces, frameLines } = search.traces
    ? findTraces(new Text(lines))
    : { traces: [], frameLines: new Set<number>() };
  // Mending knows only the words of the MPI stack.
  const text = search.finders.length === FINDERS.length ? rejoinedText(lines) : paragraphs(lines);
  const inBlock = new Uint8Array(text.value.length);
  const passage: Passage = { text, isSubject, listProduct, product, isPasted, onTopic, frameLines, inBlock };

  function placeAt(offset: number): Place {
    const line = text.lineAt(offset);
    return { zone: line?.quoted ? "quote" : "own", line: isSubject ? 0 : (line?.number ?? 1), ...origin };
  }
  function* found(): Iterable<Found> {
    for (const finder of search.finders) yield* finder.find(passage);
  }

  const findings = collect(found(), passage, placeAt);
  const evidence = new Map<string, Evidence>();
  for (const { offset, ...mention } of onTopic && origin?.zone !== "attachment" ? mentions(passage) : []) {
    const key = `${mention.tag}\n${mention.reason}`;
    if (!evidence.has(key) && evidence.size < MAX_MENTIONS)
      evidence.set(key, { ...mention, ...placeAt(offset) });
  }
  return {
    traces: traces.map((trace) => ({ ...trace, ...origin })),
    findings,
    evidence: [...evidence.values()],
  };
}
