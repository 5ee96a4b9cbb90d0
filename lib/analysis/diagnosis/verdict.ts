// A cause, worded twice: as a sentence for the maintainer, and as the opening of a reply.
import { type Advice, type Cause, newAdvice } from "@/lib/model/diagnosis/cause";
import type { Known } from "@/lib/model/diagnosis/faults";

export type Verdict = Cause & {
  /** Null where the reporter would only be told what they wrote. */
  opening: string | null;
  /** The error has a usual cause outside the library, so there is no need yet to look for a bug. */
  isUsual: boolean;
};

export const quoted = (text: string): string => text.replace(/^/gm, "> ").replace(/ $/gm, "");
export const linked = (line: string): string => `  ${line}`;
export const remedy = (text: string | false | null | undefined): Advice[] =>
  text ? [newAdvice("remedy", text)] : [];
export const paragraphs = (...all: (string | false | null | undefined)[]): string =>
  all.filter(Boolean).join("\n\n");

/** For the middle of a sentence. Names keep their capitals. */
export const lowerFirst = (sentence: string): string =>
  sentence.replace(/^(?!Open\b|Slurm\b)[A-Z](?=[a-z]*\b(?![_-]))/, (first) => first.toLowerCase());

/** What the output states is told as such, and what blames somebody as a reading of it. */
export function hedged(sentence: string, kind: Cause["kind"] = "unknown", from = "output"): string {
  const told = lowerFirst(sentence.replace(/\bthe program(?='s own)|^The program\b/, "your program"));
  return kind === "application" ? `It looks as if ${told}` : `From the ${from}, ${told}`;
}

export function verdict(
  kind: Cause["kind"],
  summary: string,
  evidence: string,
  advice: Advice[] = [],
  opening: string | null = hedged(summary, kind),
): Verdict {
  return { kind, summary, evidence: evidence ? [evidence] : [], advice, opening, isUsual: false };
}

export const usual = (found: Verdict): Verdict => ({ ...found, isUsual: true });

export function lineAround(text: string, offset: number): string {
  const end = text.indexOf("\n", offset);
  return text
    .slice(
      Math.max(text.lastIndexOf("\n", offset) + 1, offset - 200),
      Math.min(end < 0 ? Infinity : end, offset + 300),
    )
    .trim();
}

/** The verdict of the first entry that the text matches. */
export function lookUp(table: readonly Known[], text: string): Verdict | null {
  // Each line break becomes one space, so that offsets hold.
  const flat = text.replaceAll("\n", " ");
  for (const { pattern, kind = "unknown", summary, remedy: advice, isOpen = false } of table) {
    const match = pattern.exec(flat);
    if (!match) continue;
    const sentence = summary.replace(/\$(\d)/g, (_, group: string) => match[Number(group)] ?? "");
    return { ...verdict(kind, sentence, lineAround(text, match.index), remedy(advice)), isUsual: !isOpen };
  }
  return null;
}
