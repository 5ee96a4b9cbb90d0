import {
  type AnalysedMessage,
  type Finding,
  findingKey,
  frameKey,
  type Place,
  type Trace,
  traceKey,
} from "@/lib/model/messages/analysis";
import type { MergedFinding, MergedTrace, ThreadPlace } from "@/lib/model/messages/summary";

const isQuoted = (place: Place) => place.zone === "quote";

/** Whether `part` is what a reply kept of `whole`: its frames in order, with any cut out. */
function isExcerpt(part: Trace, whole: Trace): boolean {
  const wanted = part.frames.map(frameKey);
  let found = 0;
  for (const frame of whole.frames) if (frameKey(frame) === wanted[found]) found++;
  return found === wanted.length;
}

/** A thread's distinct traces, in order of appearance. A quoted copy, whole or in part, is the same trace. */
export function mergeTraces(messages: readonly AnalysedMessage[]): MergedTrace[] {
  const distinct = new Map<string, MergedTrace>();
  for (const [message, { analysis }] of messages.entries()) {
    for (const trace of analysis.traces) {
      const key = traceKey(trace);
      const known = distinct.get(key);
      const best = !known || (isQuoted(known) && !isQuoted(trace)) ? { ...trace, message } : known;
      distinct.set(key, { ...best, count: trace.count + (known?.count ?? 0) });
    }
  }
  const traces = [...distinct.values()];
  const longestFirst = traces.toSorted((a, b) => b.frames.length - a.frames.length);
  return traces.filter((trace) => {
    const whole =
      isQuoted(trace) &&
      longestFirst.find((other) => other.frames.length > trace.frames.length && isExcerpt(trace, other));
    if (whole) whole.count += trace.count;
    return !whole;
  });
}

/** A proposal that someone then ran, or that cured the problem, is best shown where they say so, if only under a quote of it. */
const MERIT = {
  own: { proposes: 1, uses: 3, cures: 4 },
  quoted: { proposes: 0, uses: 0, cures: 2 },
};
const merit = (finding: Finding) => MERIT[isQuoted(finding) ? "quoted" : "own"][finding.stance ?? "proposes"];

/** A thread's distinct findings, in order of appearance. `count` is the number of messages that hold one. */
export function mergeFindings(messages: readonly AnalysedMessage[]): MergedFinding[] {
  const distinct = new Map<string, MergedFinding>();
  for (const [message, { analysis }] of messages.entries()) {
    const counted = new Set<string>();
    for (const finding of analysis.findings) {
      const key = findingKey(finding);
      const known = distinct.get(key);
      // A subject only repeats an error, and the body has its place among the others.
      const isPrinted =
        /^(?:error|help)$/.test(finding.kind) && known?.zone === "subject" && finding.zone !== "subject";
      const best = !known || isPrinted || merit(finding) > merit(known) ? { ...finding, message } : known;
      const linkKind = known?.linkKind ?? finding.linkKind;
      distinct.set(key, {
        ...best,
        ...(linkKind && { linkKind }),
        count: (known?.count ?? 0) + (counted.has(key) ? 0 : 1),
      });
      counted.add(key);
    }
  }
  return [...distinct.values()];
}

/** 0 for the reporter's own words, 1 for anyone else's, and 2 for a quote. */
export function authorityOf(messages: readonly AnalysedMessage[], place: ThreadPlace): number {
  return isQuoted(place) ? 2 : messages[place.message]?.byReporter ? 0 : 1;
}
