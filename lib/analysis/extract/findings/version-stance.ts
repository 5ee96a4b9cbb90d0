// Whether a version is the one that fails, one that works, or one that is only named.
import { holds } from "@/lib/analysis/body/may-match";
import { type Found, type Passage, phrases } from "./finder";
import { clauseAround, stanceAt } from "./stance";

const IN_A_PATH = /\/\S*\/\S*$|(?:^|\s)\/\S*$/;
const SNAPSHOT = /openmpi-(?:dev|master|main)-\d/;
const WORKS_ABOVE = /(?<!not |n't )\b(?:works|worked|fine)\s?:\s+$/;
const CHANGE = /\b(?:(?:up|down)grad|updat|migrat|mov(?:e|ing)|switch|transition|went|going)/i;
const CHANGED_FROM = /\bfrom(?:\s+[^\s\d]+){0,3}(?:\s+\S+)?$/i;
const CHANGED_TO = /\bto(?:\s+[^\s\d]+){0,3}(?:\s+\S+)?$/i;
const NEXT_VERSION = /^\S*(?:\s+\([^)]{0,60}\))?\s+to\s+(?:[^\s\d]+\s+){0,3}\S*\d\.[\dx]\S*/;
const FROM_TO = /\bfrom (?:\S+ ){0,2}\S*\d\.\d\S* to(?: \S+){0,2}$/i;
const VERDICT_ON_THE_FIRST = /\d,? (?:which|where) [^,]{1,60}, to(?: \S+){0,2}$/;
const UNCHANGED = /\b(?:still|same|persists?|both|too)\b/i;
/** A version that was tried as well, or that was run in the past, is not the one that the report is about. */
const ASIDE = phrases(
  [
    /\b(?:also|as well|too|same (?:error|problem|issue|result|thing|behaviou?r)|back to)\b/,
    /\b(?:previous(?:ly)?|formerly|used to|unlike|vs|versus|compared|FAQ|README)\b/,
  ],
  "i",
);
/** "1.3 and later" and "since 1.3" bound a range. */
const BOUND_BEFORE =
  /(?:\b(?:since|than|before|prior to|as of|starting (?:with|from|in))|[<>]=?)(?: [^\s\d]+){0,3}[ -]?v?$/i;
const BOUND_AFTER = /^(?:\+|(?:and|or) (?:later|newer|above|up|higher|earlier|older)|on(?:wards?)?$)/i;
const WONDERS = /\b(?:should|shall|would|could|plan\w*|going to|thinking (?:of|about)|want to)\b/i;

/** Without these, "1.4.2 works on one node" is said of the only version there is. */
const ANOTHER_BUILD = phrases(
  [
    /\b(?:master(?! (?:node|process|and))|main(?! ?\()|trunk|nightly|git|svn|upgrad|regress)|mpi-dev-/,
    /\b(?:latest|newer|older|previous|updat\w+(?: to)?(?: the)?) (?:version|release|open ?mpi|one)/,
  ],
  "i",
);

/** With what is said anywhere in it, which is looked for once. */
export type Report = Passage & { isSnapshot: boolean; namesAnotherBuild: boolean };

export function reportOf(passage: Passage): Report {
  const { value } = passage.text;
  const said = { isSnapshot: holds(SNAPSHOT, value), namesAnotherBuild: holds(ANOTHER_BUILD, value) };
  return { ...passage, ...said };
}

/** What the words around a version say of it. `start` is where its number starts. */
export function stanceOfVersion(
  { text, frameLines, inBlock, isSubject, isSnapshot, namesAnotherBuild }: Report,
  from: number,
  start: number,
  end: number,
): Partial<Found> {
  // A snapshot of the main branch is no release, whatever folder it is installed in.
  if (isSnapshot && IN_A_PATH.test(text.before(start, 60))) return { stance: "proposes", confidence: "low" };
  // A path shows what is installed, and in a trace what really ran.
  if (frameLines.has(text.lineAt(start)?.number ?? 0)) return { stance: "uses", confidence: "high" };
  if (IN_A_PATH.test(text.before(start, 60))) {
    // A run that works has no stance, since it is often the failing version with other options.
    const works = WORKS_ABOVE.test(text.before(text.startOf(text.indexAt(start)), 60));
    return works ? { confidence: "low" } : { stance: "uses", confidence: "low" };
  }
  // A help message speaks of the release that changed something, in all later ones too.
  if (inBlock[start]) return { stance: "proposes" };
  const { before, after } = clauseAround(text, start, end);
  // "From 3.1, which works, to 3.2" says nothing good of the second.
  if (VERDICT_ON_THE_FIRST.test(before)) return { stance: "uses", confidence: "high" };
  const isChange =
    CHANGE.test(before) ||
    (CHANGED_FROM.test(before) && NEXT_VERSION.test(text.after(end, 120))) ||
    FROM_TO.test(before);
  if (!isChange || CHANGED_TO.test(before) || !CHANGED_FROM.test(before)) {
    const said = stanceAt(text, from, end);
    if (said.stance === "cures" && !namesAnotherBuild) return { ...said, confidence: "low" };
    if (isChange && (said.stance === "proposes" || WONDERS.test(before)))
      return { stance: "proposes", confidence: "low" };
    // A subject may be a question, and is still about the version that it names.
    if (said.stance === "cures" || (said.stance === "proposes" && !isSubject)) return said;
    const isBound = !said.confidence && (BOUND_BEFORE.test(before) || BOUND_AFTER.test(after));
    if (!isChange && (isBound || ASIDE.test(`${before} ${after}`)))
      return isSubject ? { stance: "uses" } : { stance: "uses", confidence: "low" };
    return isChange || isSubject ? { stance: "uses", confidence: "high" } : said;
  }
  // Of an upgrade's two versions, one has the problem and the other does not.
  if (/^,? (?:which|where) /.test(text.after(end, 10))) return stanceAt(text, from, end);
  const next = NEXT_VERSION.exec(text.after(end, 120))?.[0].length ?? 0;
  if (stanceAt(text, from, end + next).stance === "cures") return { stance: "uses", confidence: "high" };
  return UNCHANGED.test(after) ? { stance: "uses", confidence: "low" } : { stance: "cures" };
}
