// What a message does: asks, proposes, confirms, denies. It depends on the message alone, and is stored with it.
import type { AnalysisInput, Segment } from "@/lib/model/messages/analysis";
import type { Act, Post } from "@/lib/model/outcomes/post";
import { NEWS_SUBJECT } from "@/lib/model/outcomes/phrases";
import { cutAtWord } from "@/lib/platform/text";
import { BIT, readSentence, type Sentence } from "./find-phrases";
import { namesIn, ownProse, quotedAuthor, sentencesOf, splitDiscussion, withoutGreeting } from "./own-words";

const LONGEST_QUOTE = 300;
/** With fewer words than this, that a post asks for nothing says nothing. */
const ENOUGH_WORDS = 40;
/** Later than this, "it works" is usually said of something else. */
const OPENING_SENTENCES = 4;
/** In a post this short, "it works" has nothing else to be about. */
const TERSE_WORDS = 8;
/** "We have figured this out" only announces the cure. */
const LEAST_WORDS_OF_A_CURE = 8;
const LEAST_WORDS_OF_ADVICE = 5;
const NAMES_A_CURE = /\b(?:solution|fix|trick|workaround) (?:is|was)\b|\bby \w+ing\b/i;
const SOLVED_SUBJECT = /[[(]\s*(?:re)?solved\s*[\])]|\b(?:re)?solved\s*(?::|$)/i;
/** These phrases count as acts without any further check. */
const PLAIN_ACTS = [
  "credits",
  "explains",
  "hasTrouble",
  "proposes",
  "seeksHelp",
  "thanks",
  "wantsDetails",
  "willTry",
] as const;

const has = (kinds: number) => (sentence: Sentence) => (sentence.has & kinds) !== 0;
const states = (kinds: number) => (sentence: Sentence) => (sentence.states & kinds) !== 0;
const statesFully = (kinds: number) => (sentence: Sentence) => (sentence.statesFully & kinds) !== 0;
const wordsIn = (sentences: Sentence[]) => sentences.reduce((sum, { words }) => sum + words, 0);
const denies = ({ states, negates }: Sentence) => ((states | negates) & BIT.denies) !== 0;
/** "It does not work", which may be said of anything, such as the reporter's next problem. */
const complains = ({ negates }: Sentence) => (negates & (BIT.solved | BIT.works)) !== 0;

type Verdict = { act: "confirms" | "denies" | "complains"; sentence: Sentence };

/** The last word counts: "A did not help. B fixed it." confirms, and "That fixed the build. It still hangs." denies. */
function verdictOf(all: Sentence[]): Verdict | null {
  if (all.every(({ states, negates }) => (states | negates) === 0)) return null;
  const solvedAt = all.findIndex(states(BIT.solved));
  const movedOn = all.findIndex(
    (sentence, at) => solvedAt >= 0 && at >= solvedAt && has(BIT.advancesToNextThread)(sentence),
  );
  const sentences = movedOn < 0 ? all : all.slice(0, Math.max(movedOn, solvedAt + 1));
  const denial = sentences.findLastIndex(denies);
  const rest = sentences.slice(denial + 1);
  const complaint = rest.find(complains);
  const isCalm = !rest.some((each) => has(BIT.seeksHelp)(each) || each.isQuestion);
  const isTerse = wordsIn(all) <= TERSE_WORDS;
  const isContent = denial < 0 && isCalm && !complaint && (isTerse || sentences.some(has(BIT.thanks)));
  const confirmation =
    rest.find(statesFully(BIT.solved)) ??
    (isCalm ? (rest.find(states(BIT.solved)) ?? rest.find(states(BIT.found))) : undefined) ??
    (isContent ? rest.slice(0, OPENING_SENTENCES).find(statesFully(BIT.works)) : undefined);
  if (confirmation) return { act: "confirms", sentence: confirmation };
  const sentence = sentences[denial];
  return sentence
    ? { act: "denies", sentence }
    : complaint
      ? { act: "complains", sentence: complaint }
      : null;
}

function adviceOf(sentences: Sentence[], isOwnCure: boolean): Sentence | undefined {
  const whole = sentences.filter(
    (each) => each.words >= 4 && withoutGreeting(each.text) !== "" && !has(BIT.wantsDetails)(each),
  );
  const statements = whole.filter((each) => !each.isQuestion && !has(BIT.thanks)(each));
  const found = statements.findIndex(states(BIT.found));
  const cure = found < 0 ? [] : statements.slice(found, found + 2);
  return (
    cure.find(({ words }) => words >= LEAST_WORDS_OF_A_CURE) ??
    cure[0] ??
    (isOwnCure ? statements.find(has(BIT.recounts)) : undefined) ??
    whole.find(has(BIT.proposes)) ??
    statements.find(has(BIT.explains)) ??
    statements[0]
  );
}

/** Of a sentence that a post gave as its advice: "I solved it myself" and "this is a bug" leave nothing to do. */
export function saysWhatToDo(text: string): boolean {
  const sentence = readSentence(text.replaceAll("instead of", "and not"));
  const namesCure = has(BIT.found)(sentence) && NAMES_A_CURE.test(text);
  return sentence.words >= LEAST_WORDS_OF_ADVICE && (namesCure || has(BIT.proposes | BIT.recounts)(sentence));
}

function quoteOf({ text }: Sentence): string {
  const line = withoutGreeting(text).replace(/[^\S ]\s*| \s+/g, " ");
  return cutAtWord(line, LONGEST_QUOTE);
}

function readPost(prose: string, subject: string, hasOutput: boolean): Post {
  const sentences = sentencesOf(prose).map(readSentence);
  const kinds = sentences.reduce((all, each) => all | each.has, 0);
  const holds = (bits: number) => (kinds & bits) !== 0;
  const acts: Act[] = PLAIN_ACTS.filter((act) => holds(BIT[act]));
  const title = readSentence(subject);
  const isPlea = title.isQuestion || has(BIT.hasTrouble | BIT.seeksHelp)(title);
  const words = wordsIn(sentences);
  const verdict = verdictOf(sentences);
  const saysSolved = !verdict && SOLVED_SUBJECT.test(subject);
  const news = sentences.filter(has(BIT.announces)).length + (NEWS_SUBJECT.test(subject) ? 2 : 0);
  if (verdict) acts.push(verdict.act);
  if (saysSolved) acts.push("confirms");
  if (saysSolved || sentences.some(states(BIT.found)) || (holds(BIT.recounts) && verdict?.act === "confirms"))
    acts.push("found");
  if (sentences.some(({ isQuestion }) => isQuestion)) acts.push("asks");
  if (hasOutput || /https?:\/\//.test(prose)) acts.push("shows");
  const wants = [
    isPlea,
    holds(BIT.seeksHelp),
    holds(BIT.hasTrouble),
    verdict !== null && verdict.act !== "confirms",
  ];
  if (news >= Math.max(2, 1 + wants.filter(Boolean).length)) acts.push("announces");
  if (words >= ENOUGH_WORDS && !wants.includes(true) && !acts.includes("asks") && !hasOutput)
    acts.push("wantsNothing");
  const post: Post = { acts, words };
  const advice = adviceOf(sentences, acts.includes("found"));
  const names = namesIn(prose);
  if (verdict) post.verdict = quoteOf(verdict.sentence);
  if (advice) post.advice = quoteOf(advice);
  if (names.length > 0) post.names = names;
  return post;
}

export function readPosts({ subject, list, body }: AnalysisInput, segments: Segment[]): Post[] {
  const parts = list === null ? splitDiscussion(body, segments) : null;
  if (parts)
    return parts.map(({ prose, isToReporter }) => ({
      ...readPost(prose, "", false),
      ...(isToReporter && { isToReporter }),
    }));
  const hasOutput = segments.some(({ kind }) => kind === "log");
  const quotes = quotedAuthor(body);
  const post = readPost(ownProse(body, segments), subject ?? "", hasOutput);
  if (quotes) post.quotes = quotes;
  return [post];
}
