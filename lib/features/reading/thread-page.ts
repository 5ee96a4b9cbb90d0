import { isBoilerplate, isRoutineWarning } from "@/lib/model/mpi/error-kinds";
import { isNoiseFrame } from "@/lib/model/mpi/noise";
import type { DetailMessage, ThreadDetail } from "@/lib/model/threads/detail";
import { layOutBody, type Block } from "./blocks";
import { clipLine, sliceLines } from "./lines";

/** A message with no `blocks` is folded to its `snippet`, and is loaded when it is opened. */
export type PageMessage = Omit<DetailMessage, "body" | "segments"> & { snippet: string; blocks?: Block[] };

type DetailTrace = ThreadDetail["traces"][number];
/** `at` is the line of the message or attachment that prints it. */
export type PageFrame = DetailTrace["frames"][number] & { noise: boolean; at: number };
export type PageTrace = Omit<DetailTrace, "frames"> & { frames: PageFrame[]; frameCount: number };
export type PageFinding = ThreadDetail["findings"][number];

/** A thread's detail, cut to what its page shows at first, so that the page's size has a bound. */
export type ThreadPage = Omit<ThreadDetail, "messages" | "traces" | "extracted" | "summary"> & {
  summary: Pick<ThreadDetail["summary"], "running" | "worksIn">;
  messages: PageMessage[];
  traces: PageTrace[];
  /** The keys of the cited links whose addresses are those of issues. No clone can tell. */
  citedIssues: string[];
  /** How many traces, and findings of each kind, the thread has in all. */
  totals: Record<string, number>;
};

const OPEN_MESSAGES = { all: 30, first: 10, last: 5 };
const PAGE_CHARACTERS = 120_000;
const SNIPPET = { runs: 3, linesOfARun: 8, characters: 180 };
const MOST = { traces: 20, frames: 80, findingsOfAKind: 60, valueCharacters: 600, versions: 3 };

function shortened(text: string, characters: number): string {
  const clipped = clipLine(text, 0, characters);
  return clipped.more ? `${clipped.text}…` : text;
}

/** The start of the writer's own words. */
function snippetOf({ body, segments }: DetailMessage): string {
  const own = segments.filter(({ kind }) => kind === "prose" || kind === "log").slice(0, SNIPPET.runs);
  const lines = own.flatMap(({ start, end }) => {
    const count = Math.min(end - start + 1, SNIPPET.linesOfARun);
    return sliceLines(body, { from: start, count, width: SNIPPET.characters + 1 }).lines;
  });
  const words = lines.map(({ text }) => text).join(" ");
  return shortened(words.replace(/\s+/g, " ").trim(), SNIPPET.characters);
}

function pageMessages(messages: DetailMessage[], answer: number | null): PageMessage[] {
  let characters = 0;
  return messages.map((message, index) => {
    const { body, segments, ...header } = message;
    const wanted =
      messages.length <= OPEN_MESSAGES.all ||
      index < OPEN_MESSAGES.first ||
      index >= messages.length - OPEN_MESSAGES.last;
    const isOpen =
      message.acceptedAnswer || message.id === answer || (wanted && characters < PAGE_CHARACTERS);
    const blocks = isOpen ? layOutBody(body, segments) : undefined;
    characters += JSON.stringify(blocks ?? "").length;
    return { ...header, snippet: snippetOf(message), blocks };
  });
}

/** For each frame in turn, the index of the next line that names it, or -1. */
function locate(frames: DetailTrace["frames"], printed: string[]): number[] {
  let next = 0;
  return frames.map((frame) => {
    const name = frame.function ?? frame.library;
    const found = name ? printed.findIndex((line, index) => index >= next && line.includes(name)) : -1;
    if (found >= 0) next = found + 1;
    return found;
  });
}

function pageTrace(trace: DetailTrace, body: string): PageTrace {
  const printed = trace.attachment === undefined ? body.split("\n", trace.endLine).slice(trace.line - 1) : [];
  const shown = trace.frames.slice(0, MOST.frames);
  // MPICH and Python print the innermost frame last.
  const downwards = locate(shown, printed);
  const upwards = locate(shown.toReversed(), printed).reverse();
  const hits = (found: number[]) => found.filter((index) => index >= 0).length;
  const found = hits(upwards) > hits(downwards) ? upwards : downwards;
  const frames = shown.map((frame, depth) => ({
    ...frame,
    noise: isNoiseFrame(frame),
    at: trace.line + Math.max(found[depth] ?? 0, 0),
  }));
  return { ...trace, frames, frameCount: trace.frames.length };
}

export function toThreadPage(detail: ThreadDetail): ThreadPage {
  const { messages, traces, findings, extracted, summary, ...rest } = detail;
  const totals: Record<string, number> = { trace: extracted.traces.length };
  const says = ({ kind, name }: PageFinding) =>
    kind === "error" && (isBoilerplate(name) || isRoutineWarning(name)) ? 0 : 1;
  const kept = findings
    .toSorted((a, b) => says(b) - says(a))
    .filter(({ kind }) => (totals[kind] = (totals[kind] ?? 0) + 1) <= MOST.findingsOfAKind);
  const bodyOf = (id: number) => messages.find((message) => message.id === id)?.body ?? "";
  return {
    ...rest,
    summary: { running: summary.running, worksIn: summary.worksIn.slice(0, MOST.versions) },
    totals,
    citedIssues: kept
      .filter(({ linkKind }) => linkKind === "issue")
      .map(({ name, value }) => `${name}#${value}`),
    messages: pageMessages(messages, detail.outcome.answer),
    traces: traces.slice(0, MOST.traces).map((trace) => pageTrace(trace, bodyOf(trace.message))),
    findings: kept.map((finding) => ({ ...finding, value: shortened(finding.value, MOST.valueCharacters) })),
  };
}
