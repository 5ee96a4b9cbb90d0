// Reads a printed message as prose: what it says first, whom it blames, and what it tells its reader to do.
import { WORDINGS } from "@/lib/model/diagnosis/wordings";
import { anyOf, oneLine } from "@/lib/platform/text";

const MAX_SENTENCE_LENGTH = 320;
const MAX_ADVICE = 3;
const MAX_ADVICE_LENGTH = 450;
const MAX_FIELDS = 3;
const MAX_FIELD_LENGTH = 160;
const FIELD = /^\s*([\w#][\w #()/-]{0,28}?)\s*:\s+(\S.*)$/;
/** Fields that say where it happened, and not what. */
const INCIDENTAL_FIELD = /host|node|pid|location|source|rank|^process|application|warning|note/i;
const PREFIX =
  /^(?:.{0,200}\bUCX +(?=WARN|ERROR))?(?:(?:\[[^[\]]*(?:\[[^\]]*\][^\]]*)?\]|\S+\.(?:c|h|inl):\d+(?=\s)|(?:UCX|WARN|WARNING|ERROR|FATAL|DIAG|NOTE)\b|\*{3})[\s:]*)+/;
const OBSTACLE = /\b(?:not?|cannot|unable|fail\w*|invalid|but|more|too)\b/i;
const ONE_OF_TWO = /\bor (?:by |possibly )*an? (?:bug|error) in\b/;
const LIST_ITEM = /^\s*(?:\*|\d\.) +/;
const TELLS_WHAT_TO_DO = anyOf(
  [
    /^(?:(?:Alternatively|Otherwise|To [^,]{3,80}|If [^,]{3,120}), )?(?:please|try|consider|either(?! no\b)|check|ensure|make sure|verify|use|set|re-?run)\b/,
    /^(?:[^,]{3,120}, )?you (?:can|may|should|need|will need|must|might)\b(?! (?:or may not|see))/,
    /\bcan be (?:resolved|omitted|avoided|fixed) by|\bplease (?:check|use|set|verify|ensure|update|specify)\b/,
    /^This (?:\w+ ){0,4}(?:indicates|caused by|the result of|due to|indicative of)\b|^(?:Most likely, this|This (?:\w+ )?(?:usually|typically)) means\b/,
  ],
  "i",
);
/** These say nothing that the reader would not do anyway, or send them to the people who are answering. */
const EMPTY_ADVICE = anyOf(
  [
    /^Please (?:correct|fix|revise|resolve|adjust)\b[^,:"]{0,60}$/,
    /^Please (?:check|configure) (?:(?:the|this|your) (?:problem|situation|error|request|line)|as appropriate)\b/,
    /(?:mailing|help) list|developers|\b(?:file|submit|report) (?:a|an|this) (?:bug|issue)|faq\b|https?:/,
    // These make no sense without the sentences around them.
    /^If (?:so|not),|\b(?:above|below|must then|th(?:is|ese) (?:\w+ )?options?)\b/,
  ],
  "i",
);

/** Mail adds and drops blank lines, so a paragraph ends only where its last line could end one. */
function readProse(printed: string): { paragraphs: string[]; fields: [name: string, value: string][] } {
  const paragraphs: string[] = [];
  const fields: [string, string][] = [];
  let [isOpen, isExample] = [false, false];
  for (const raw of printed.split("\n").filter((line) => !/^\W*-{20,}\s*$/.test(line))) {
    const line = raw.replace(PREFIX, "");
    const last = paragraphs.at(-1) ?? "";
    const isComplete = /[.:!?)]$/.test(last);
    const field =
      paragraphs.length > 0 && (isComplete || !isOpen || /^\s/.test(line)) ? FIELD.exec(line) : null;
    if (!line.trim()) isOpen &&= last.endsWith(":") || !(isComplete || isExample);
    else if (field) {
      fields.push([field[1] ?? "", oneLine(field[2] ?? "")]);
      isOpen = false;
    } else {
      // An indented example belongs to the sentence that announces it, and ends that.
      const wasExample = isExample;
      isExample = /^\s\s/.test(line) && last.endsWith(":") && !LIST_ITEM.test(line);
      const goesOn =
        isOpen &&
        !wasExample &&
        !LIST_ITEM.test(line) &&
        (isExample || !last.endsWith(":") || /^[a-z]+ /.test(line));
      paragraphs.push(oneLine(`${goesOn ? paragraphs.pop() : ""} ${line.replace(LIST_ITEM, "")}`));
      isOpen = true;
    }
  }
  return { paragraphs, fields };
}

const sentencesOf = (printed: string) =>
  readProse(printed).paragraphs.flatMap((paragraph) =>
    paragraph.split(/(?<=[\w)"'][.!?])(?<!\b(?:e\.g|i\.e|etc)\.) (?="?[A-Z])| (?=If you )/),
  );

/** The first sentence, with the fields that say what it is about: "… was not found (Framework: btl, Component: vadr)." */
export function gistOf(printed: string): string {
  // A reporter who puts the message in quotes may go on after them.
  const [opening = "", next = ""] = sentencesOf(
    /^\s*"\s*([^"]{30,})/.exec(printed)?.[1]?.trimEnd() ?? printed,
  );
  // Some messages first say what was asked, and only then what stands in its way.
  const isPreamble = /\brequest(?:ed)?\b/.test(opening) && !OBSTACLE.test(opening) && OBSTACLE.test(next);
  const first = isPreamble ? `${opening} ${next}` : opening;
  const fields = readProse(printed)
    .fields.filter(([name, value]) => !INCIDENTAL_FIELD.test(name) && !first.includes(value))
    .filter(([name], at, all) => all.findIndex(([other]) => other === name) === at)
    .map((field) => field.join(": "))
    .filter((field) => field.length <= MAX_FIELD_LENGTH)
    .slice(0, MAX_FIELDS);
  if (first.length > MAX_SENTENCE_LENGTH) return `${first.slice(0, MAX_SENTENCE_LENGTH)}…`;
  return `${first.replace(/[.:,;!]$/, "")}${fields.length > 0 ? ` (${fields.join(", ")})` : ""}.`;
}

/**
 * After its first sentence a message lists what may be the matter. That is no verdict if it names faults of several
 * kinds, or if the message `isGeneric`: one that any failure ends in.
 */
export function blameIn(
  printed: string,
  path = "",
  isGeneric = false,
): (typeof WORDINGS)[number] | undefined {
  const [first = ""] = sentencesOf(printed);
  const within = (text: string) =>
    WORDINGS.filter(({ patterns }) => patterns.some((pattern) => pattern.test(text)));
  const [stated] = within(first);
  if (stated || isGeneric) return stated;
  // "This can be caused by A, or by a bug" blames neither.
  const suggested = within(oneLine(printed));
  if (ONE_OF_TWO.test(oneLine(printed))) return undefined;
  if (new Set(suggested.map(({ kind }) => kind)).size > 1) return undefined;
  return suggested[0] ?? WORDINGS.find((wording) => wording.path?.test(path));
}

/** Its own advice, in its own words. The first sentence says what happened. */
export function adviceIn(text: string): string[] {
  return sentencesOf(text)
    .slice(1)
    .map((sentence) =>
      sentence.replace(/^In (?:all|any|either)\b[^,]{0,30}, (\w)/, (_, first: string) => first.toUpperCase()),
    )
    .filter((sentence) => TELLS_WHAT_TO_DO.test(sentence) && !EMPTY_ADVICE.test(sentence))
    .filter((sentence) => sentence.length <= MAX_ADVICE_LENGTH && !/%\w|:$/.test(sentence))
    .slice(0, MAX_ADVICE);
}
