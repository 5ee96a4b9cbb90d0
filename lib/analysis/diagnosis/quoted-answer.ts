// Which message of the earlier thread a reply quotes, and links to.
import { answerPassage } from "@/lib/analysis/outcomes/answer-passage";
import type { ReportWords } from "@/lib/model/diagnosis/report";
import type { Act } from "@/lib/model/outcomes/post";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import type { Target } from "@/lib/model/upstream/links";
import type { Earlier } from "./with-history";

const MAX_RIVALS = 10;
const MAX_CHARS_COMPARED = 100_000;
/** A host, an address, a count or an MPI call. */
const PARTICULAR = /\bMPI_[A-Z]\w+|\b(?:\d+\.){3}\d+\b|\b[a-z]+\d+\b(?!\.\d)|(?<![\w.])\d{2,}(?!\.?\w)/gi;

const MAIL_ADDRESS = /[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,8}[a-z]{2,}/gi;

const publicAddress = ({ messages }: ThreadDetail) => messages.find(({ url }) => url)?.url ?? null;
const particularsIn = (text: string) => text.toLowerCase().match(PARTICULAR) ?? [];

function particularsOf({ messages }: ReportWords): Set<string> {
  const own = messages.find(({ byReporter }) => byReporter);
  return new Set(particularsIn(`${own?.subject ?? ""}\n${own?.body.slice(0, MAX_CHARS_COMPARED) ?? ""}`));
}

/**
 * The message that was taken for the answer may only ask, take leave or be refuted by the next. Then the reporter's own
 * finding comes next, and then the other replies since advice last failed. A maintainer's choice has no rivals.
 */
function candidatesIn({ outcome, outcomeOrigin, messages }: ThreadDetail, words: ReportWords) {
  const does = (at: number, ...wanted: Act[]) =>
    words.messages[at]?.analysis.posts?.some(({ acts }) => acts.some((act) => wanted.includes(act))) ?? false;
  const all = messages.map((message, at) => ({ ...message, at, fails: does(at, "denies", "complains") }));
  const chosen = all.filter(({ id }) => id === outcome.answer);
  if (chosen.length === 0 || outcomeOrigin === "maintainer") return chosen;
  const setback = all.findLastIndex(({ byReporter, fails }) => byReporter && fails);
  const own = all.filter(
    ({ byReporter, at }) => byReporter && outcome.kind === "solved" && at > 0 && does(at, "found"),
  );
  const others = all.filter(
    ({ byReporter, at }) =>
      !byReporter && at > setback && does(at, "proposes", "explains") && !does(at, "seeksHelp"),
  );
  return [...chosen, ...own, ...others]
    .slice(0, MAX_RIVALS)
    .filter(
      ({ byReporter, author, at }) =>
        byReporter || !all.slice(at).find((next) => next.author !== author)?.fails,
    );
}

/** `words` are the thread's, and `report` is the new one, to which the first reporter's particulars mean nothing. */
export function quotedAnswer(
  thread: ThreadDetail,
  words: ReportWords,
  report: ReportWords & { ruledOut: Target[] },
): Pick<Earlier, "answer" | "url"> {
  const [theirs, ours] = [particularsOf(words), particularsOf(report)];
  const isOfTheirCase = (text: string) =>
    particularsIn(text).some((one) => theirs.has(one) && !ours.has(one));
  const namesNoFix = (text: string) =>
    report.ruledOut.some(({ number, commit }) =>
      commit ? text.includes(commit.slice(0, 7)) : new RegExp(String.raw`[/#]${number}\b`).test(text),
    );
  const { kind, setting } = thread.outcome;
  // Where a setting was the cure, any other advice was a guess.
  const cure = kind === "solved" ? /[A-Za-z]+_\w+/.exec(setting ?? "")?.[0] : undefined;
  const candidates = candidatesIn(thread, words);
  const passages = candidates.flatMap(({ body, segments, author, url, list }) => {
    // Mail that went to no list and has no public address was meant for its recipient alone.
    const passage = (url ?? list) ? answerPassage(body, segments, isOfTheirCase) : null;
    return passage?.text.includes(cure ?? "") && !namesNoFix(passage.text) ? { ...passage, author, url } : [];
  });
  // With nobody's word on which helped, the one that says most is the best.
  const [best] = kind === "solved" ? passages : passages.sort((a, b) => b.worth - a.worth);
  return {
    answer: best ? { text: best.text.replace(MAIL_ADDRESS, "[address]"), author: best.author } : null,
    url: (best ?? candidates[0])?.url ?? publicAddress(thread),
  };
}
