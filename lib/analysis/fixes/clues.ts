// What a report gives to search the history with, each clue weighed by where the report has it.
import { subjectOf } from "@/lib/analysis/body/title";
import { isEveryday, stemOf, synonymsOf, wordForPair } from "@/lib/analysis/match/vocabulary";
import type { ExaminedReport, ReportMessage } from "@/lib/model/diagnosis/report";
import { componentAliases } from "@/lib/model/mpi/aliases";
import { isBoilerplate } from "@/lib/model/mpi/error-kinds";
import { baseName } from "@/lib/platform/text";
import { fileTerm, nameTerm, pairTerm, termsIn, type Token, tokensIn } from "./terms";

export type Clue = {
  /** The first three point at code. */
  kind: "function" | "file" | "component" | "subject" | "error" | "name" | "word";
  /** As the report has it. */
  text: string;
  weight: number;
  terms: string[];
  /** Other words for it, which count for less. */
  synonyms?: string[];
};

export const isCodeClue = ({ kind }: Clue): boolean => ["function", "file", "component"].includes(kind);

const WEIGHTS = {
  subject: 1,
  frame: 0.9,
  /** Each frame outwards counts for this much of the one before it. */
  nextFrame: 0.75,
  file: 0.9,
  /** The code that prints an error has more often only noticed it. */
  printer: 0.65,
  component: 0.6,
  setting: 0.5,
  error: 0.5,
  nameInProse: 0.7,
  word: 0.35,
  nameInCode: 0.35,
  /** Replies name the cause, and also every wrong guess. */
  reply: 0.5,
  commonplace: 0.35,
};

const MAX_FRAMES = 8;
const MAX_FILES = 4;
const MAX_ERRORS = 2;
const MAX_MESSAGES = 12;
const MAX_CHARS = 30_000;
const MAX_CLUES = 400;
const MAX_SUBJECT_CHARS = 200;

/** The code that prints every error of its kind, wherever that arose. */
const REPORTS_ERRORS = /errhandler|errcode|errors?\.[ch]$|errnames|show_help|stacktrace|_log\.c$/;

/** Nearly every test program makes these calls. */
const ROUTINE_CALL = /^mpi_(?:init|finalize|comm_(?:rank|size|world)|success|status_ignore|info_null)$/i;
/** Rare enough in commits to look significant, yet in every other report. */
const COMMONPLACE = new Set(
  `segfault segmentation fault crash hang abort fail failure error bug issue wrong incorrect broken regression
  test program application code example reproducer run call version build built compile install release process rank node`
    .split(/\s+/)
    .map(stemOf),
);
/** An issue form's headings, and the words about how it was built and where it ran. */
const NO_CLUE =
  /\bopen[ -]?mpi\b|^#{1,4} .*|https?:\/\/\S+|(?<!\S)'?--(?:with|enable|disable|prefix)\S*|^\W*(?:Operating system|Computer hardware|Network type).*/gim;

function tokenClues(tokens: Token[], kind: Clue["kind"], weight: number): Clue[] {
  return tokens.flatMap(({ text, terms, isName }) => {
    const [term = ""] = terms;
    if (terms.length === 0 || (!isName && term.split("+").every(isEveryday))) return [];
    const word = wordForPair(term.replace("+", " "));
    const others = isName ? [] : [...(word ? [word] : []), ...synonymsOf(word ? stemOf(word) : term)];
    // Some write "file name" and "in-place", and others "filename" and "inplace".
    if (/^[a-z]+[ -][a-z]+$/i.test(text)) others.push(text.replace(/[ -]/, "").toLowerCase());
    const isCommonplace = !isName && term.split("+").every((stem) => COMMONPLACE.has(stem));
    return {
      kind: isName && kind === "word" ? "name" : kind,
      text,
      weight: isCommonplace ? weight * WEIGHTS.commonplace : weight,
      terms,
      synonyms: others.map(stemOf),
    };
  });
}

const subjectWords = (message: ReportMessage) =>
  subjectOf(message)
    .slice(0, MAX_SUBJECT_CHARS)
    .replace(/\[[^\]]*\]|^(?:re|fwd?):|\bopen[ -]?mpi\b/gi, "");

function textClues({ messages }: ExaminedReport): Clue[] {
  let room = MAX_CHARS;
  return messages.slice(0, MAX_MESSAGES).flatMap(({ body, byReporter, analysis }) => {
    const lines = body.slice(0, Math.max(room, 0)).split("\n");
    room -= body.length;
    // Frames are weighed by their depth, and not as text.
    for (const { zone, line, endLine } of analysis.traces)
      if (zone === "own") lines.fill("", line - 1, endLine);
    const share = byReporter ? 1 : WEIGHTS.reply;
    return analysis.segments.flatMap(({ kind, start, end }) => {
      if (kind !== "prose" && kind !== "log") return [];
      const own = lines.slice(start - 1, end).filter((line) => kind === "prose" || !isBoilerplate(line));
      const tokens = tokensIn(own.join("\n").replace(NO_CLUE, "")).filter(
        ({ text }) => !ROUTINE_CALL.test(text),
      );
      const names = tokens.filter(({ isName }) => isName);
      const words = kind === "prose" && byReporter ? tokens.filter(({ isName }) => !isName) : [];
      return [
        ...tokenClues(names, "word", share * (kind === "prose" ? WEIGHTS.nameInProse : WEIGHTS.nameInCode)),
        ...tokenClues(words, "word", WEIGHTS.word),
      ];
    });
  });
}

function codeClues({ summary, traced, messages }: ExaminedReport): Clue[] {
  const clues: Clue[] = [];
  const addFunction = (name: string, weight: number) =>
    clues.push({ kind: "function", text: name, weight, terms: [nameTerm(name), ...termsIn(name)] });
  const addFile = (path: string, weight: number) =>
    clues.push({ kind: "file", text: baseName(path), weight, terms: [fileTerm(path), ...termsIn(path)] });

  summary.frames.slice(0, MAX_FRAMES).forEach(({ function: name, file }, depth) => {
    const weight = WEIGHTS.frame * WEIGHTS.nextFrame ** depth;
    const path = traced.frames.find((frame) => frame.function === name)?.path ?? file;
    if (name) addFunction(name, weight);
    if (path) addFile(path, weight * WEIGHTS.nextFrame);
  });
  // The first message is the cause, and the later ones its consequences.
  traced.messages
    .filter(({ format }) => !isBoilerplate(format))
    .slice(0, MAX_FILES)
    .forEach((message, order) => {
      const [place = message, ...rivals] = message.callers;
      if (rivals.length > 0 || REPORTS_ERRORS.test(place.path)) return;
      const weight = WEIGHTS.printer * WEIGHTS.nextFrame ** order;
      if (place.function) addFunction(place.function, weight);
      addFile(place.path, weight * WEIGHTS.nextFrame);
    });
  messages
    .flatMap(({ analysis }) =>
      analysis.findings.filter(({ kind, zone }) => kind === "location" && zone !== "quote"),
    )
    .slice(0, MAX_FILES)
    .forEach(({ name }, order) => addFile(name, WEIGHTS.file * WEIGHTS.nextFrame ** order));
  summary.components.slice(0, 2).forEach(({ tag }, order) => {
    const [framework = "", component] = tag.split("/");
    const terms = component
      ? componentAliases(framework, component).map((name) => pairTerm(stemOf(framework), stemOf(name)))
      : termsIn(tag);
    clues.push({ kind: "component", text: tag, weight: WEIGHTS.component / (order + 1), terms });
  });
  return clues;
}

/** The weightiest first. A term belongs only to the weightiest clue that has it, so nothing is counted twice. */
export function cluesOf(report: ExaminedReport): Clue[] {
  const { messages, summary } = report;
  const errors = summary.errors.slice(0, MAX_ERRORS).filter(({ name }) => !isBoilerplate(name));
  const all = [
    ...tokenClues(tokensIn(messages[0] ? subjectWords(messages[0]) : ""), "subject", WEIGHTS.subject),
    ...codeClues(report),
    ...errors.flatMap(({ name }) => tokenClues(tokensIn(name), "error", WEIGHTS.error)),
    ...summary.settings
      .slice(0, MAX_FRAMES)
      .flatMap(({ name }) => tokenClues(tokensIn(name), "word", WEIGHTS.setting)),
    ...textClues(report),
  ].sort((a, b) => b.weight - a.weight);
  const taken = new Set<string>();
  const claim = (terms: string[]) => terms.filter((term) => !taken.has(term) && taken.add(term));
  return all
    .map((clue) => ({ ...clue, terms: claim(clue.terms) }))
    .filter(({ terms }) => terms.length > 0)
    .slice(0, MAX_CLUES)
    .map((clue) => ({ ...clue, synonyms: claim(clue.synonyms ?? []) }));
}
