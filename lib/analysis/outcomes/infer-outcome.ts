// How a thread ended, from what each of its posts does.
import type { AnalysedMessage, Finding } from "@/lib/model/messages/analysis";
import type { Post } from "@/lib/model/outcomes/post";
import type { Thread } from "@/lib/model/threads/thread";
import { hasAnswer, type OutcomeKind } from "@/lib/model/threads/vocabulary";
import { formatSetting } from "@/lib/platform/format";
import { groupBy } from "@/lib/platform/group-by";
import { chooseAnswer, does, type Reply } from "./choose-answer";

export type OutcomeMessage = AnalysedMessage & {
  id: number;
  authorName: string | null;
  acceptedAnswer: boolean | number;
};

type Ending = {
  outcome: Pick<Thread["outcome"], "kind" | "answer" | "quote" | "setting"> & {
    /** The answer's sentence that says what to do, or why. */
    advice: string | null;
  };
  /** Somebody other than the reporter wrote. */
  answered: boolean;
  /** The reporter wrote last, and not only to thank or to say that they will try. */
  reporterWaits: boolean;
};

/** A reply of more words than this holds an answer, even if it asks something too. */
const LONGEST_QUESTION = 60;
/** After an answer, a reply this short that reports no trouble asks for nothing. */
const LONGEST_REMARK = 15;
/** Stands for a message that an earlier version read, until it is read again. */
const UNREAD: Post = { acts: [], words: 0 };

export function postsOf(messages: readonly OutcomeMessage[]): Reply[] {
  return messages.flatMap(({ analysis, byReporter, authorName }, message) =>
    (analysis.posts ?? [UNREAD]).map((post) => ({
      message,
      authorName,
      byReporter: byReporter && !post.isToReporter,
      ...post,
    })),
  );
}

const hasFailure = ({ analysis }: OutcomeMessage) =>
  analysis.traces.some(({ zone }) => zone !== "quote") ||
  analysis.findings.some(({ kind, zone }) => kind === "error" && zone !== "quote");

/** Not a request for details, and not another person with the same question. */
function givesAnswer(reply: Reply): boolean {
  if (reply.byReporter || (reply.words === 0 && !does(reply, "shows"))) return false;
  if (does(reply, "proposes")) return true;
  if (does(reply, "seeksHelp") && does(reply, "hasTrouble")) return false;
  const onlyAsks = does(reply, "wantsDetails") || does(reply, "asks") || does(reply, "willTry");
  return !onlyAsks || does(reply, "explains") || reply.words > LONGEST_QUESTION;
}

/** The kind, and the post that shows it. */
function judge(replies: Reply[], messages: readonly OutcomeMessage[]): [OutcomeKind, Reply | undefined] {
  const own = replies.filter(({ byReporter }) => byReporter);
  const denial = own.findLast((reply) => does(reply, "denies"));
  // The posts of a discussion that was saved as one text may be in any order.
  const isUnordered = replies.some(({ isToReporter }) => isToReporter);
  const since = denial && !isUnordered ? own.slice(own.indexOf(denial)) : own;
  const confirmation = since.find((reply) => does(reply, "confirms"));
  if (confirmation) return ["solved", confirmation];
  if (own.length === replies.length) return ["unanswered", undefined];
  const setback = own.findLast((reply) => {
    const message = messages[reply.message];
    return reply === denial || does(reply, "complains") || (message !== undefined && hasFailure(message));
  });
  // Once advice has failed, a short remark such as "I have filed an issue" is no new answer.
  const isNew = (reply: Reply) =>
    !denial || reply.words > LONGEST_REMARK || does(reply, "proposes") || does(reply, "explains");
  const isAnswered = replies
    .slice(setback ? replies.indexOf(setback) : 0)
    .some((reply) => givesAnswer(reply) && isNew(reply));
  return isAnswered ? ["answered", undefined] : ["open", setback];
}

function waits(kind: OutcomeKind, last: Reply | undefined): boolean {
  if (!last?.byReporter) return false;
  const isRemark =
    last.words > 0 && last.words <= LONGEST_REMARK && !does(last, "hasTrouble") && !does(last, "shows");
  const isContent = isRemark || does(last, "thanks") || does(last, "willTry") || does(last, "confirms");
  return !hasAnswer(kind) || !isContent || does(last, "asks") || does(last, "seeksHelp");
}

const isProposedSetting = ({ kind, zone, stance }: Finding) =>
  (kind === "param" || kind === "env") && zone === "own" && stance === "proposes";

type Helped = Finding & { message?: number };

/** As one would type each cure. Settings of one line helped together, and one alone may not. */
export function typedCures(helped: readonly Helped[]): string[] {
  let alternatives = 0;
  const lines = groupBy(
    helped,
    ({ message, line, isAlternative }) =>
      `${message} ${line} ${isAlternative ? ++alternatives : alternatives}`,
  );
  return [...lines.values()].map((together) => {
    const kind = together[0].kind;
    return together
      .filter((one) => one.kind === kind)
      .map(formatSetting)
      .join(" ");
  });
}

/** `messages` are oldest first. `helped` holds the settings that somebody says made the problem go away. */
export function inferOutcome(messages: readonly OutcomeMessage[], helped: readonly Helped[]): Ending {
  const posts = postsOf(messages);
  const start = posts[0]?.byReporter ? posts[0] : undefined;
  const replies = posts.filter((post) => post !== start);
  const accepted = replies.find(({ message }) => messages[message]?.acceptedAnswer);
  const [judged, proof] = judge(replies, messages);
  const isNews = does(start, "announces") || (does(start, "wantsNothing") && judged !== "answered");
  const isNotAReport = isNews && judged !== "solved" && messages[0] && !hasFailure(messages[0]);
  const kind = accepted ? "solved" : isNotAReport ? "not-a-report" : judged;

  const mayAnswer = (reply: Reply) => !reply.byReporter || kind === "solved" || does(reply, "found");
  const answer = accepted ?? (hasAnswer(kind) ? chooseAnswer(replies, mayAnswer) : undefined);
  const source = answer && messages[answer.message];
  // A reporter who reports their own fix has not confirmed anybody's setting.
  const isConfirmed = kind === "solved" && !answer?.byReporter && !does(proof, "found");
  const proposed = isConfirmed ? (source?.analysis.findings.filter(isProposedSetting) ?? []) : [];
  // What the reporter confirms in the end goes before the way round that they began with.
  const confirmed = kind === "solved" ? helped.filter(({ message }) => message === proof?.message) : [];
  const [setting] = typedCures([confirmed, helped, proposed].find(({ length }) => length > 0) ?? []);
  return {
    outcome: {
      kind,
      answer: source?.id ?? null,
      quote: (kind === judged ? proof?.verdict : undefined) ?? answer?.advice ?? null,
      advice: answer?.advice ?? null,
      setting: setting && kind !== "not-a-report" && kind !== "open" ? setting : null,
    },
    reporterWaits: waits(kind, posts.at(-1)),
    answered: replies.some(({ byReporter }) => !byReporter),
  };
}
