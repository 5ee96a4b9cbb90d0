import { MPICH_ERROR_TEXTS } from "@/lib/analysis/source/read/messages";
import { KEYS } from "@/lib/analysis/source/text/keys";
import { type AnalysedMessage, reporterFindings } from "@/lib/model/messages/analysis";
import type { ProductVersion } from "@/lib/model/messages/summary";
import { hasFile, type SourceIndex } from "@/lib/model/source/source-index";
import type { AmbiguousMessage, PrintedMessage, TracedReport } from "@/lib/model/source/traced";
import { baseName } from "@/lib/platform/text";
import { groupBy } from "@/lib/platform/group-by";
import { frameClues } from "./frame-clues";
import { isTopicFile, type MessageClue, messageClues } from "./message-clues";
import { type Passage, passagesOf } from "./passage";
import { type Context, type Resolved, Resolver } from "./resolve";

type TraceInput = AnalysedMessage & { body: string };

const NOTHING_TRACED: TracedReport = { messages: [], ambiguous: [], frames: [] };

/** The reporter's first messages. Later ones seldom add a failure, and a thread may have a thousand. */
const MAX_MESSAGES = 20;
const MAX_CALLERS = 8;
const MAX_PRINTED_LENGTH = 4000;

/** The version that fails, and then those of the other libraries that the reporter names. */
export function versionsOf(
  messages: readonly AnalysedMessage[],
  running: ProductVersion | null,
): ProductVersion[] {
  const named = reporterFindings(messages)
    .filter(({ kind, stance }) => kind === "version" && (stance ?? "uses") === "uses")
    .map(({ name, value }) => ({ product: name, version: value }));
  return running ? [running, ...named] : named;
}

const placeOf = ({ repo, release, path, line }: Resolved) => ({ repo, release: release.name, path, line });
const topicOf = ({ path, owner }: Resolved) => (isTopicFile(path) ? owner : null);
const identity = (place: Resolved) => `${place.repo} ${place.path} ${topicOf(place)}`;

function callersOf(index: SourceIndex, place: Resolved, printed: string): PrintedMessage["callers"] {
  const topic = topicOf(place);
  if (topic === null) return [];
  const file = baseName(place.path).replace(/rst$/, "txt");
  const all = index
    .symbols([KEYS.caller(file, topic)])
    .filter(({ fileId }) => hasFile(place.release, fileId));
  // An MPICH error stack names the function.
  const named = file === MPICH_ERROR_TEXTS ? all.filter(({ owner }) => printed.includes(`${owner}(`)) : [];
  const callers = named.length > 0 ? named : all;
  return callers.map(({ path, line, owner }) => ({ path, line, function: owner }));
}

function traceMessages(index: SourceIndex, resolver: Resolver, clues: MessageClue[]) {
  const found = clues.map(({ passage, start, end, candidates }) => {
    const printed = passage.text.value.slice(start, Math.min(end, start + MAX_PRINTED_LENGTH)).trim();
    const places = resolver
      .resolve(candidates, printed)
      .map((place) => ({ ...place, callers: callersOf(index, place, printed) }));
    // Help files keep topics that nothing prints any longer.
    const live = places.filter(({ callers }) => callers.length > 0);
    return { printed, at: passage.placeOf(start, end), places: live.length > 0 ? live : places };
  });
  const isSure = ({ places }: (typeof found)[number]) => new Set(places.map(identity)).size === 1;
  // A line that names its topic also settles which of several equal texts was printed.
  const sure = new Set(found.filter(isSure).flatMap(({ places }) => places.filter(topicOf).map(identity)));

  const messages = new Map<string, PrintedMessage>();
  const ambiguous = new Map<string, AmbiguousMessage>();
  for (const { printed, at, places: all } of found) {
    const settled = all.filter((place) => sure.has(identity(place)));
    const places = settled.length > 0 ? settled : all;
    const files = [...groupBy(places, identity).values()].map(([first]) => first);
    const [place] = files;
    if (!place) continue;
    const topic = topicOf(place);
    const key = files.map((file) => `${identity(file)} ${topic === null ? file.line : ""}`).join();
    if (files.length > 1) {
      if (!ambiguous.has(key)) ambiguous.set(key, { printed, at, candidates: files.map(placeOf) });
    } else if (!messages.get(key)?.format && (place.format || !messages.has(key))) {
      const callers = place.callers.length > MAX_CALLERS ? [] : place.callers;
      const functions = new Set(
        topic === null ? places.map(({ owner }) => owner) : callers.map((one) => one.function),
      );
      const [only = null] = functions.size === 1 ? functions : [];
      const { format, assumed } = place;
      messages.set(key, { printed, ...placeOf(place), topic, format, function: only, callers, assumed, at });
    }
  }
  return { messages: [...messages.values()], ambiguous: [...ambiguous.values()] };
}

function cluesIn(index: SourceIndex, passage: Passage, { analysis }: TraceInput): MessageClue[] {
  // An MPICH error stack has its messages on the lines of its frames.
  const traces = analysis.traces.filter(({ format, zone }) => format !== "mpich" && zone !== "attachment");
  const isFrame = (line: number) => traces.some((trace) => line >= trace.line && line <= trace.endLine);
  return messageClues(index, passage, isFrame);
}

/** Traces what the reporter shows to the source of the release that fails for them. */
export function traceReport(
  index: SourceIndex,
  thread: readonly TraceInput[],
  running: ProductVersion | null,
): TracedReport {
  if (index.releases.length === 0) return NOTHING_TRACED;
  const own = [...thread.entries()].filter(([, { byReporter }]) => byReporter).slice(0, MAX_MESSAGES);
  const passages = own.flatMap(([position, message]) =>
    passagesOf(message, position).map((passage) => ({ passage, message })),
  );
  const printed = passages.flatMap(({ passage, message }) => cluesIn(index, passage, message));
  // Others' traces are traced too, after the reporter's: a maintainer often posts the better one.
  const traces = [...own.map(([, message]) => message), ...thread].flatMap(({ analysis }) => analysis.traces);
  const frames = frameClues(index, traces);
  const clues = [...printed, ...frames]
    .map(({ candidates }) => candidates)
    .filter(({ length }) => length > 0);
  if (clues.length === 0) return NOTHING_TRACED;

  const text = passages.map(({ passage }) => passage.text.value).join("\n");
  const context: Context = { text, running, versions: versionsOf(thread, running) };
  const resolver = new Resolver(index.releases, clues, context);
  return {
    ...traceMessages(index, resolver, printed),
    frames: frames.flatMap(({ function: name, candidates }) => {
      const [place, ...others] = resolver.resolve(candidates);
      if (!place || others.some((other) => identity(other) !== identity(place))) return [];
      return { function: name, ...placeOf(place), assumed: place.assumed };
    }),
  };
}
