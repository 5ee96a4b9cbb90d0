// The writer's own sentences in a body, and whom they write to.
import type { Segment } from "@/lib/model/messages/analysis";

/** People say what they have to say early, and the rest of a long message is detail. */
const MAX_CHARACTERS = 4000;
const MAX_DISCUSSION_CHARACTERS = 100_000;
const LONGEST_SENTENCE = 400;
const WRAP_WIDTH = 80;

const ATTRIBUTION =
  /^(?:[Oo]n [^\n]{5,80}?(?:\d|[AP]M),? )?"?(?![AP]M\b)(\p{Lu}[^\n<>@",\d]{1,50}?)"?\s{0,3}(?:<[^>]{0,90}>\s{0,3})?(?:wrote|writes|schrieb|a écrit) ?:/mu;
const WROTE = /(?:wrote|writes|schrieb|a écrit) ?:/;
const FORWARDED_FROM = /^\*?From:\*? "?(\p{Lu}[^\n<[@"]{1,50}?)"? ?[<[\n]/mu;
/** What is left of a quote, or of the archive's own notes, among the prose. */
const BAR_QUOTE = /^[ \t]{0,4}\|[^\n]*/gm;
const SCRUBBED = /^[^\n]{0,60} was scrubbed\.\.\.\n(?:\w+ ?: [^\n]*\n?){0,5}/gm;
const INTRODUCES_QUOTE = /^(?:On [^\n]{5,120}\n)?[^\n]{0,160}(?:wrote|writes|schrieb) ?:/gm;
const SENTENCE_END = /[.?!](?<!\b(?:e\.?g|i\.?e|etc|vs)\.)["')]?\s+|\n[ \t\r]*\n\s*/g;
const GREETING = /^(?:Hi|Hello|Dear|Hey),? (\p{Lu}\p{Ll}+)[^\n]{0,20}$/gmu;
const NAMED =
  /(?:\b(?:[Tt]hanks|[Tt]hank [Yy]ou|[Hh]i|[Hh]ello|[Dd]ear|[Hh]ey)(?: again| a lot| very much| to)?,? |^)(\p{Lu}[\p{L}\d-]+)|@([\p{L}\d_-]+)/gu;
const NOT_A_NAME =
  /^(?:all|list|everyone|everybody|there|folks|thanks|hi|hello|dear|hey|cheers|regards|best|yes|no|ok)$/;

/** An employer's notice. It speaks of the mail itself and of who may read it. */
const LEGAL_NOTICE =
  /\bintended (?:recipient|addressee|(?:only|solely) for the)|\breceived this (?:e-?mail|message|communication|transmission) in error|\bthis (?:e-?mail|message|communication|transmission)\b[^.]{0,120}\b(?:confidential|legally privileged)|\bconfidentiality notice/i;
const NOTICE_STARTS =
  /^[ \t*]{0,8}(?:CONFIDENTIAL|DISCLAIMER|NOTICE|Confidentiality|Disclaimer|The (?:information|contents?) |This (?:[Ee]-?mail|message|communication|transmission)|If you (?:are not|have received))/m;
const ADDRESSEE = String.raw`(?!World|Thank)(?:\p{Lu}[\p{L}-]*|[DM]rs?\.|and|all|every(?:one|body)|there|again|folks|guys|list|team|users|developers)`;
/** "Hi Ada,", or a name that has its line to itself. */
const SALUTATION = new RegExp(
  String.raw`^(?:(?:[Hh]i|[Hh]ello|[Hh]ey|[Dd]ear|Greetings|Good (?:morning|afternoon|evening))(?:,?(?: ${ADDRESSEE}){1,6}[,:!.]?[ \r]*(?:\n|$)|(?: ${ADDRESSEE}){0,6}(?:[,:!.]| -+|[ \r]*\n))|\p{Lu}\p{Ll}+(?:,| -+)[ \r]*\n)\s*`,
  "u",
);

export const withoutGreeting = (sentence: string) => sentence.replace(SALUTATION, "");

/** A notice can follow the writer's last line with no blank one between. */
function withoutLegalNotices(prose: string): string {
  if (!/intended|in error|confidential|privileged/i.test(prose)) return prose;
  const own = (paragraph: string) => {
    const start = paragraph.search(NOTICE_STARTS);
    return start >= 0 && LEGAL_NOTICE.test(paragraph.slice(start).replace(/\s+/g, " "))
      ? paragraph.slice(0, start)
      : paragraph;
  };
  return prose
    .split(/\n[ \t\r]*\n/)
    .map(own)
    .join("\n\n");
}

/** A page that lost its line breaks keeps a quote's `>` every line's width. The writer's words are where those stop. */
function withoutFlattenedQuotes(text: string): string {
  if (!text.includes(" > ")) return text;
  return text.replace(/^[^\n]{200,}/gm, (line) => {
    const [start = "", ...pieces] = line.split(" > ");
    if (pieces.length < 3) return line;
    const own = pieces.map((piece) =>
      piece.length > WRAP_WIDTH ? piece.replace(/^.{0,80}?[.?!] /, "") : "",
    );
    return [start, ...own].join("\n\n");
  });
}

/** Without what is left of quotes, and without the notices of employers and archives. */
export function withoutAsides(text: string): string {
  let prose = withoutLegalNotices(withoutFlattenedQuotes(text));
  // These patterns are slow beside a search for what they need.
  if (prose.includes("|")) prose = prose.replace(BAR_QUOTE, "");
  if (prose.includes("scrubbed")) prose = prose.replace(SCRUBBED, "");
  return WROTE.test(prose) ? prose.replace(INTRODUCES_QUOTE, "") : prose;
}

/** A log in the middle of a sentence is usually its object, so a short one stays. */
export function ownProse(body: string, segments: Segment[], limit = MAX_CHARACTERS): string {
  let prose = "";
  let line = 1;
  let offset = 0;
  // Lines are counted only as far as is needed, since most mail ends in a long quote.
  function startOf(wanted: number): number {
    for (; line < wanted && offset < body.length; line++)
      offset = body.indexOf("\n", offset) + 1 || body.length;
    return offset;
  }
  const textOf = (start: number, end: number, most: number) => {
    const from = startOf(start);
    return body.slice(from, Math.min(startOf(end + 1), from + most));
  };
  for (const { kind, start, end } of segments) {
    const isObject = kind === "log" && end - start < 3 && /(?:[^.?!\s])\s*$/.test(prose.slice(-20));
    if (kind === "prose") prose += textOf(start, end, limit);
    else if (isObject) prose = `${prose.trimEnd()} ${textOf(start, end, 200).trim()}\n\n`;
    else prose += "\n\n";
    if (prose.length >= limit) break;
  }
  return withoutAsides(prose);
}

export function sentencesOf(prose: string): string[] {
  const sentences: string[] = [];
  for (let start = 0; start < prose.length;) {
    SENTENCE_END.lastIndex = start;
    const mark = SENTENCE_END.exec(prose);
    const end = mark ? mark.index + 1 : prose.length;
    const sentence = prose.slice(start, Math.min(end, start + LONGEST_SENTENCE)).trim();
    if (sentence) sentences.push(sentence);
    start = mark ? SENTENCE_END.lastIndex : end;
  }
  return sentences;
}

export function namesIn(prose: string): string[] {
  const opening = prose.trimStart().slice(0, 300);
  const names: string[] = [];
  for (let match = NAMED.exec(opening); match; match = NAMED.exec(opening)) {
    const name = (match[1] ?? match[2] ?? "").toLowerCase();
    if (!names.includes(name) && !NOT_A_NAME.test(name)) names.push(name);
  }
  return names.slice(0, 3);
}

export function quotedAuthor(body: string): string | undefined {
  const start = body.slice(0, MAX_CHARACTERS);
  const marked = WROTE.test(start) ? ATTRIBUTION.exec(start) : null;
  const header = start.includes("From:") ? FORWARDED_FROM.exec(start) : null;
  return (marked && (!header || marked.index < header.index) ? marked : header)?.[1];
}

type Part = { prose: string; isToReporter: boolean };

/**
 * A forum page that was saved as text names no authors, but its posts greet each other by name. The first person
 * who is greeted is the reporter. Null for a message of one writer.
 */
export function splitDiscussion(body: string, segments: Segment[]): Part[] | null {
  const prose = ownProse(body, segments, MAX_DISCUSSION_CHARACTERS);
  const greetings = [...prose.matchAll(GREETING)].flatMap(({ index, 1: name }) =>
    index > 0 && name && !NOT_A_NAME.test(name.toLowerCase()) ? { index, name } : [],
  );
  const [first] = greetings;
  if (!first || greetings.every(({ name }) => name === first.name)) return null;
  return [{ index: 0, name: "" }, ...greetings].map(({ index, name }, at) => ({
    prose: prose.slice(index, greetings[at]?.index).slice(0, MAX_CHARACTERS),
    isToReporter: name === first.name,
  }));
}
