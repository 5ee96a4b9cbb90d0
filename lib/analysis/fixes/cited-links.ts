// The PRs and issues that a thread cites, and what it says of each.
import type { ReportWords } from "@/lib/model/diagnosis/report";
import type { Finding } from "@/lib/model/messages/analysis";
import { HASH } from "./cited-commits";

export type CitedLink = {
  repo: string;
  number: number;
  /** By its address. Null for a bare number. */
  kind: "pull" | "issue" | null;
  /** `culprit`: it is said to have caused the problem, or to have been tried in vain. */
  stance: "fix" | "mention" | "culprit";
  /** The position of the message, and its line if that is in the body. */
  message: number;
  line: number | undefined;
  author: string | null;
};

/** A weekly summary cites dozens. */
const MAX_CITED = 12;
const MAX_MESSAGES = 100;
/** A `git log` that was taken for prose has hundreds. */
const MAX_HASHES_READ = 200;
const SHORTEST_HASH = 7;
const MAX_CHARS = 20_000;
const CONTEXT_LINES = 4;
const CONTEXT_CHARS = 400;
/** Further from the link, a word for fixing is about something else. */
const NEAR_CHARS = 80;
/** What fixes one item of a list does not fix the thread. */
const CHECKLIST = /^\s*[-*] \[[ x]\]/i;
const MARK = "\u0001";

const FIXES =
  /\b(?:fix(?:e[sd])?|(?:re)?solve[sd]|cure[sd]|corrected|address(?:e[sd])|cherry.?picked|(?:the|a|this) patch)\b/i;
/** "Fixed by it", "it fixes this" and "here is the fix: it". Anything looser may be what the writer runs. */
const STATES_A_FIX = new RegExp(
  [
    String.raw`\b(?:fixed|(?:re)?solved|cured|corrected|addressed)(?: \S+){0,4}? (?:in|by|with|via):?(?: \S+){0,3} ?\S*${MARK}`,
    String.raw`${MARK}\S*(?: \S+){0,4}? (?:fix(?:e[sd])?|(?:re)?solve[sd]|cure[sd]) (?:it|this|that|the|my|our)\b`,
    String.raw`\b(?:is the (?:fix|patch)|the (?:fix|patch) is(?: in| here| at)?|a fix(?: in| here| at)):?(?: \S+)? ?\S*${MARK}`,
    String.raw`${MARK}\S* and (?:all|it|everything) (?:is well|works)`,
  ].join("|"),
  "i",
);
const DOUBTS =
  /\?|\b(?:might|may(?:be)?|perhaps|possibl[ey]|probably|likely|c(?:ould|an)|should|would|hope\w*|think|believe|guess|wonder\w*|suspect|whether|if|try|test|seems?|looks?|similar|related|unrelated|partial\w*|(?:part|some|most) of|except|attempt\w*|another|different|other|supposed\w*|workaround)\b/i;
const BLAMES =
  /\b(?:introduc\w+|caus\w+|began|started|regress\w+|bisect\w*|guilty|culprit|broken?|breaks|since|after|revert\w*|despite|already|still|not|no (?:luck|change|effect|difference)|\w+n['’]t)\b/i;

/** The sentence that holds the link. An address on its own is explained by the sentences on either side of it. */
function sentenceOf(lines: string[], { line, value }: Pick<Finding, "line" | "value">): string {
  const marked = (lines[line - 1] ?? "").replace(new RegExp(String.raw`(?<!\d)${value}(?!\d)`), MARK);
  const isOwn = (one: string) => !one.startsWith(">");
  const before = lines.slice(Math.max(0, line - 1 - CONTEXT_LINES), line - 1).filter(isOwn);
  const whole = [...before, marked, ...lines.slice(line, line + CONTEXT_LINES).filter(isOwn)].join("\n");
  const at = whole.indexOf(MARK);
  if (at < 0) return "";
  const sentences = whole
    .slice(Math.max(0, at - CONTEXT_CHARS), at + CONTEXT_CHARS)
    .replace(/https?:\/\/[^\s)>]*[^\s)>.,?]/g, (address) => (address.includes(MARK) ? MARK : ""))
    .split(/(?<=[.!?])\s+|\n\s*\n/)
    .filter((sentence) => sentence.trim() !== "");
  const own = sentences.findIndex((sentence) => sentence.includes(MARK));
  const standsAlone = !/\p{L}{2}/u.test(sentences[own] ?? "");
  return sentences.slice(Math.max(0, own - Number(standsAlone)), own + 1 + Number(standsAlone)).join(" ");
}

/** `isStrict`: for a hash, which may be anybody's build, and for the report, which tells what was tried. */
function stanceOf(sentence: string, isStrict: boolean): CitedLink["stance"] {
  if (BLAMES.test(sentence)) return DOUBTS.test(sentence) && FIXES.test(sentence) ? "mention" : "culprit";
  const at = sentence.indexOf(MARK);
  const near = sentence.slice(Math.max(0, at - NEAR_CHARS), at + NEAR_CHARS);
  const says = isStrict ? STATES_A_FIX.test(near.replace(/\s+/g, " ")) : FIXES.test(near);
  return says && !DOUBTS.test(sentence) ? "fix" : "mention";
}

/** The reporter's next word is that it did not help. */
function isDeniedAfter(messages: ReportWords["messages"], at: number): boolean {
  const next = messages.find(({ byReporter }, position) => byReporter && position > at);
  return next?.analysis.posts?.some(({ acts }) => acts.includes("denies")) ?? false;
}

/** Each once. Of several messages about one link the last that takes a side counts, as when a fix was tried and failed. */
export function citedLinks({ messages }: ReportWords): CitedLink[] {
  const links = new Map<string, CitedLink>();
  messages.forEach(({ analysis, body, author }, message) => {
    const found = analysis.findings.filter(({ kind, value }) => kind === "link" && /^\d{1,9}$/.test(value));
    const lines = found.length > 0 ? body.split("\n") : [];
    for (const finding of found) {
      const { name, value, zone, line, linkKind } = finding;
      const key = `${name}#${value}`;
      const known = links.get(key);
      const stance =
        zone === "own" && !CHECKLIST.test(lines[line - 1] ?? "")
          ? stanceOf(sentenceOf(lines, finding), message === 0)
          : "mention";
      if (known ? stance === "mention" : links.size >= MAX_CITED) continue;
      links.set(key, {
        repo: name.toLowerCase(),
        number: Number(value),
        kind: linkKind ?? known?.kind ?? null,
        stance,
        message,
        line: zone === "own" || zone === "quote" ? line : undefined,
        author: zone === "quote" ? null : author,
      });
    }
  });
  return [...links.values()].map((link) =>
    link.stance === "fix" && isDeniedAfter(messages, link.message) ? { ...link, stance: "mention" } : link,
  );
}

/** The commits that a writer's own sentence calls the fix. The last word on each counts. */
export function commitsCitedAsFix({ messages }: ReportWords) {
  const cited = new Map<
    string,
    Pick<CitedLink, "stance" | "message" | "line" | "author"> & { hash: string }
  >();
  let room = MAX_HASHES_READ;
  messages.slice(0, MAX_MESSAGES).forEach(({ analysis, body, author }, message) => {
    const lines = body.slice(0, MAX_CHARS).split("\n");
    for (const { kind, start, end } of analysis.segments)
      for (let line = start; kind === "prose" && line <= Math.min(end, lines.length); line++)
        for (const hash of lines[line - 1]?.match(HASH) ?? []) {
          if (room-- <= 0) return;
          const stance = stanceOf(sentenceOf(lines, { line, value: hash }), true);
          if (stance !== "mention")
            cited.set(hash.slice(0, SHORTEST_HASH), { hash, stance, message, line, author });
        }
  });
  return [...cited.values()]
    .filter(({ stance, message }) => stance === "fix" && !isDeniedAfter(messages, message))
    .slice(0, MAX_CITED);
}
