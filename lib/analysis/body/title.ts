import type { Analysis, Segment } from "@/lib/model/messages/analysis";
import { segmentBody } from "./segment";

const MAX_TITLE = 90;
const OPENING_READ = 20_000;
const LINES_READ = 60;
const GREETING =
  /^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|folks|all|everyone)\b[^,.!:]{0,40}(?:[,.!:]+\s*|$)/i;
/** A name alone, an attribution, a header or a rule. */
const NO_CONTENT =
  /^(?:(?:\S+ ){0,2}\S+,|On .*(?:\d:\d\d|\b(?:19|20)\d\d\b).*|.*wrote:|(?:From|To|Cc|Sent|Date|Subject): .*|[^\p{L}]*)$/u;
const EMPTY_OPENING =
  /^(?:I (?:just )?came across this|thanks?(?: you)?(?: for [^.]{0,40})?|sorry[^.]{0,60})[.!]\s*/i;

/** Mail is wrapped, so a quoted line is no longer than this. */
const WRAP_WIDTH = 80;
/** A long line whose sentence goes on in the next. */
const WRAP = /\r?\n(?<=.{55}[^.?!:\r]\r?\n)(?=[a-z]+ )/g;
const FLATTENED_QUOTE = /^(?:On .{5,200}?wrote: >|>(?=.{160}).{1,200} > )/;

/** Where a page has joined the lines into one, an answer runs on from the end of the last line that it quotes. */
function unflatten(line: string): string[] {
  if (!FLATTENED_QUOTE.test(line)) return [line];
  const [opening = "", ...quoted] = line.split(/(?:^|\s)>+(?=\s)/);
  const answers = quoted
    .filter((text) => text.length > WRAP_WIDTH + MAX_TITLE / 4)
    .map((text) => text.replace(/^.{0,80}?[.?!]\s+(?=[^a-z])/, ""));
  return [opening, ...answers, ...quoted].map((text) => text.trim());
}

function shorten(text: string): string {
  const sentence = /^.{20,}?[.?!](?=\s)/.exec(text.slice(0, MAX_TITLE + 1))?.[0] ?? text;
  if (sentence.length <= MAX_TITLE) return sentence.replace(/[.:,;]$/, "");
  return `${sentence.slice(0, MAX_TITLE).replace(/\s+\S*$/, "")}…`;
}

/** The first meaningful line of a body, as the title of a thread that has no subject. */
export function deriveTitle(body: string): string | null {
  const lines = body
    .slice(0, OPENING_READ)
    .split("\n", LINES_READ)
    .flatMap(unflatten)
    .map((line) => line.slice(0, 400));
  const candidates = segmentBody(lines.join("\n"))
    .filter(({ kind }) => kind === "prose" || kind === "log")
    .flatMap(({ start, end }) =>
      lines
        .slice(start - 1, end)
        .join("\n")
        .replace(WRAP, " ")
        .split("\n"),
    )
    .map((line) => line.replace(/\s+/g, " ").trim().replace(GREETING, "").replace(EMPTY_OPENING, ""))
    .filter((line) => !NO_CONTENT.test(line));
  // A line that ends in a colon only introduces what follows, and a short one is mostly names.
  const title =
    candidates.find(
      (line) => line.length > 20 && line.includes(" ") && !line.endsWith(":") && !line.includes("--"),
    ) ?? candidates[0];
  return title === undefined ? null : shorten(title);
}

/** A line that stands alone at the top, and is no sentence unless it is marked as a subject. */
const HEADING =
  /^\s*(?:(?:Subject: |(?=\[[A-Z][\w -]+\] ))(.{3,200})|([\w["`].{10,200}[^,:\s]))[ \t]*\n\s*\n/;

/** What comes first in a report, and never under a line of output. */
const OPENING = new RegExp(`${GREETING.source}|^#{1,4} [A-Z]`, "i");
const MAX_REPEATED = 30;
/** "Cannot start my solver: ", before the error. */
const OWN_LEAD = /^[^:]+: (?=.{15})/;

const letters = (text: string) => text.toLowerCase().replace(/[^a-z]+/g, "");

/** A paste has no subject, but often starts with one. An error or a sentence is one only if the report goes on as under a subject. */
export function headingOf(
  body: string,
  segments: Segment[],
  isError: (line: string) => boolean,
): string | undefined {
  const [whole = "", marked, plain] = HEADING.exec(body.slice(0, 400)) ?? [];
  if (!plain || GREETING.test(plain)) return marked;
  const rest = body.slice(whole.length, OPENING_READ);
  if (!isError(plain) && !plain.endsWith(".")) return segments[0]?.kind === "prose" ? plain : undefined;
  // People take their error for a title, and show it whole below. A log repeats its lines too, but nobody writes in it.
  const isWrittenAbout = segments.some(({ kind, end }) => kind === "prose" && end > 2);
  const error = letters(plain.replace(OWN_LEAD, "")).slice(-MAX_REPEATED);
  const isRepeated = isWrittenAbout && letters(rest).includes(error);
  return isRepeated || OPENING.test(rest.split("\n", 1)[0] ?? "") ? plain : undefined;
}

export const subjectOf = (message: { subject: string | null; analysis: Pick<Analysis, "heading"> }): string =>
  message.subject ?? message.analysis.heading ?? "";
