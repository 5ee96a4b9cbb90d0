import type { Segment } from "@/lib/body/segment";
import type { AnalysedMessage } from "@/lib/extract/merge";
import { componentAliases } from "@/lib/mpi/aliases";
import { isBoilerplate, isStockText } from "@/lib/mpi/noise";
import { suggestComponents } from "@/lib/mpi/suggest";
import { cleanSubject } from "@/lib/readers/subject";
import { tellingErrors, tellingFrames, type ErrorClue, type NamedFrame } from "./clues";
import { stemOf, tellingWords, withParts } from "./stems";
import { stockNoticeLines } from "./stock-notices";

export type ReportMessage = AnalysedMessage & { subject: string | null; body: string };

export type Setting = { kind: "param" | "env"; name: string; value: string; key: string };

/** What is compared of a report or a thread. */
export type Profile = {
  traces: NamedFrame[][];
  errors: ErrorClue[];
  help: { file: string; topic: string }[];
  settings: Setting[];
  components: string[];
  symptoms: string[];
  /** Every errno in the text, on an error line or not. */
  errnos: string[];
  /** By stem: one form as written, how much the text uses it, and how much of that is in stock notices. */
  words: Map<string, { written: string; count: number; stock: number }>;
  /** Every two stems that follow each other. */
  pairs: Set<string>;
};

const MOST_TRACES = 6;
const MOST_FRAMES = 20;
const MOST_ERRORS = 16;
const MOST_SETTINGS = 20;
/** Of one message, after repeated lines are dropped. The findings cover all of it. */
export const MOST_CHARACTERS = 16_000;

/** A log's words are largely hosts and paths, but those of its errors are what a later reporter retells. */
const WORD_WEIGHTS: Record<Segment["kind"] | "subject" | "error", number> = {
  error: 1,
  subject: 2,
  prose: 1,
  log: 0.5,
  quote: 0.2,
  footer: 0,
};

const ERRNO = /(?<=\berrno[ :=]{1,3})\d{1,3}\b/g;
const HOST_AND_PID = /\[[\w.-]{1,80}:\d{1,8}\]/g;

export const namesAProblem = ({ errors }: Profile): boolean => errors.some(({ strength }) => strength === 1);

export const pairsIn = (stems: string[]): string[] =>
  stems.slice(1).map((stem, index) => `${stems[index]} ${stem}`);

function* weightedTexts(
  messages: readonly ReportMessage[],
  errors: ErrorClue[],
): Iterable<[text: string, weight: number, isStock?: boolean]> {
  yield [cleanSubject(messages[0]?.subject ?? ""), WORD_WEIGHTS.subject];
  for (const { masked, strength } of errors) yield [masked, strength * WORD_WEIGHTS.error, strength < 1];
  const weakErrors = new Set(errors.filter(({ strength }) => strength < 1).map(({ printed }) => printed));
  const seen = new Set<string>();
  for (const { body, analysis } of messages) {
    const lines = body.split("\n");
    const stockLines = stockNoticeLines(lines);
    let room = MOST_CHARACTERS;
    for (const { kind, start, end } of analysis.segments) {
      const kept: string[] = [];
      const stock: string[] = [];
      for (const [offset, line] of lines.slice(start - 1, end).entries()) {
        if (room <= 0) break;
        const text = line.slice(0, room);
        const shape = text.replace(/^[>\s]+|\d+/g, "");
        // A short line is boilerplate as a whole; a flattened one holds more.
        if (seen.has(shape) || (text.length < 200 && (isBoilerplate(text) || isStockText(text)))) continue;
        seen.add(shape);
        const isStock = stockLines.has(start - 1 + offset) || weakErrors.has(text.trim());
        (isStock ? stock : kept).push(text.replace(HOST_AND_PID, ""));
        room -= text.length;
      }
      yield [kept.join("\n"), WORD_WEIGHTS[kind]];
      yield [stock.join("\n"), WORD_WEIGHTS[kind], true];
    }
  }
}

function wordsOf(messages: readonly ReportMessage[], errors: ErrorClue[]): Pick<Profile, "words" | "pairs"> {
  const words: Profile["words"] = new Map();
  const pairs = new Set<string>();
  for (const [text, weight, isStock] of weightedTexts(messages, errors)) {
    if (weight === 0) continue;
    const telling = tellingWords(text);
    for (const pair of pairsIn(telling.map(stemOf))) pairs.add(pair);
    for (const written of telling.flatMap(withParts)) {
      let word = words.get(stemOf(written));
      if (!word) words.set(stemOf(written), (word = { written, count: 0, stock: 0 }));
      word.count += weight;
      if (isStock) word.stock += weight;
    }
  }
  return { words, pairs };
}

/** `vader,self` and `self,sm` are one setting. */
function settingKey(name: string, value: string): string {
  const items = value.replace(/^\^/, "").split(",").filter(Boolean);
  const canonical = items.map((item) => componentAliases(name, item).sort()[0]).sort();
  return `${name.replace("_vader_", "_sm_")}=${value.startsWith("^") ? "^" : ""}${canonical.join(",")}`;
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string, most: number): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) if (!firsts.has(keyOf(item))) firsts.set(keyOf(item), item);
  return [...firsts.values()].slice(0, most);
}

export function profileOf(messages: readonly ReportMessage[]): Profile {
  const analyses = messages.map(({ analysis }) => analysis);
  const findings = analyses.flatMap((analysis) => analysis.findings);
  const traces = analyses.flatMap((analysis) =>
    analysis.traces.map((trace) => tellingFrames(trace).slice(0, MOST_FRAMES)),
  );
  const strongestFirst = analyses.flatMap(tellingErrors).sort((a, b) => b.strength - a.strength);
  const errors = distinct(strongestFirst, ({ masked }) => masked, MOST_ERRORS);
  const help = findings.flatMap(({ kind, name, value }) =>
    kind === "help" ? { file: name, topic: value } : [],
  );
  const settings = findings.flatMap(({ kind, name, value }) =>
    kind === "param" || kind === "env" ? { kind, name, value, key: settingKey(name, value) } : [],
  );
  return {
    traces: distinct(
      traces.filter((frames) => frames.length > 0),
      (frames) => frames.map(({ name }) => name).join(),
      MOST_TRACES,
    ),
    errors,
    help: distinct(help, ({ file, topic }) => file + topic, MOST_ERRORS),
    settings: distinct(settings, ({ key }) => key, MOST_SETTINGS),
    components: suggestComponents(messages).map(({ tag }) => tag),
    symptoms: [...new Set(findings.filter(({ kind }) => kind === "symptom").map(({ name }) => name))],
    errnos: [...new Set(messages.flatMap(({ body }) => body.match(ERRNO) ?? []))],
    ...wordsOf(messages, errors),
  };
}
