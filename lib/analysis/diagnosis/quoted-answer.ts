// Which message of the earlier thread a reply quotes, and links to.
import { answerPassage } from "@/lib/analysis/outcomes/answer-passage";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import type { Act } from "@/lib/model/outcomes/post";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import type { Earlier } from "./with-history";

const MAX_RIVALS = 10;

const publicAddress = (messages: ThreadDetail["messages"]) => messages.find(({ url }) => url)?.url ?? null;

/**
 * The message that was taken for the answer may only ask, or take leave. Then the reporter's own finding comes next,
 * and then the other replies since advice last failed. A maintainer's choice has no rivals.
 */
export function quotedAnswer(
  { outcome, outcomeOrigin, messages }: ThreadDetail,
  report: Pick<ExaminedReport, "messages">,
): Pick<Earlier, "answer" | "url"> {
  const does = (at: number, ...wanted: Act[]) =>
    report.messages[at]?.analysis.posts?.some(({ acts }) => acts.some((act) => wanted.includes(act))) ??
    false;
  const chosen = messages.find(({ id }) => id === outcome.answer);
  const setback = messages.findLastIndex(
    ({ byReporter }, at) => byReporter && does(at, "denies", "complains"),
  );
  const rivals = [
    ...messages.filter(
      ({ byReporter }, at) => at > 0 && byReporter && outcome.kind === "solved" && does(at, "found"),
    ),
    ...messages.filter(
      ({ byReporter }, at) =>
        at > setback && !byReporter && does(at, "proposes", "explains") && !does(at, "seeksHelp"),
    ),
  ].slice(0, MAX_RIVALS);
  for (const { body, segments, author, url } of chosen
    ? [chosen, ...(outcomeOrigin === "inferred" ? rivals : [])]
    : []) {
    const text = answerPassage(body, segments);
    if (text) return { answer: { text, author }, url: url ?? publicAddress(messages) };
  }
  return { answer: null, url: chosen?.url ?? publicAddress(messages) };
}
