// Drafts the answer to a report, as plain text that reads well in mail and as Markdown. What is inferred is hedged.
import { type Advice, type Cause, isPassedOn } from "@/lib/model/diagnosis/cause";
import { productLabel } from "@/lib/model/diagnosis/labels";
import { type AnyFix, isAlreadyIn } from "@/lib/model/upstream/fixes";
import { projectOf } from "@/lib/model/upstream/projects";
import { aboutAdvice, hasAdvice, withOwnAdvice } from "./reply-advice";
import { aboutEarlier, isConfirmed, itsAnswer, personName, showsAnswer } from "./reply-earlier";
import { aboutFix, aboutVersions, workingReleases } from "./reply-fixes";
import type { Trouble } from "./trouble";
import { paragraphs } from "./verdict";
import { type History, liveFixes } from "./with-history";

/** What the report and the source say by themselves: the reply's opening, and what is lacking. */
export type Reading = {
  opening: string | null;
  isUsual: boolean;
  questions: string[];
  trouble: Trouble;
  hasPatch: boolean;
};

const MAX_FIXES = 3;

const isUsers = ({ kind }: Cause) => kind === "setup" || kind === "application";

function greeting(author: string | null): string {
  const [first] = personName(author)?.split(" ") ?? [];
  return first ? `Hi ${first},` : "Hi,";
}

/** What people said, or else the one likely candidate. A guess at a fix must not muddle a cause that the output states. */
function fixesToName(history: History, cause: Cause): AnyFix[] {
  const live = liveFixes(history);
  const sure = live.filter(({ confident }) => confident).slice(0, MAX_FIXES);
  if (sure.length > 0) return sure;
  return live.filter(({ basis }) => basis === "linked" || !isUsers(cause)).slice(0, 1);
}

/** Its title and its text are the maintainers' own until they publish them. */
function aboutProblem({ problem, thread }: History, hasItsFix: boolean): string | null {
  if (!problem) return null;
  // Its text is written for people who lack the fix.
  if (hasItsFix) return "This resembles a known problem.";
  const lead = `This ${thread ? "is" : "looks like"} a known problem`;
  return problem.published
    ? paragraphs(`${lead}: ${problem.title.replace(/\.$/, "")}.`, problem.publicText)
    : `${lead}.`;
}

function aboutQuestions(questions: string[], lead: string): string | null {
  if (questions.length < 2) return questions[0] ? `${lead}, could you send us ${questions[0]}?` : null;
  return `${lead}, could you send us:\n\n${questions.map((one) => `- ${one}`).join("\n")}`;
}

function thanks({ trouble, hasPatch }: Reading): string {
  if (trouble === "question") return "Thank you for the question.";
  return `Thank you for the report${hasPatch ? " and the patch" : ""}.`;
}

/** How a reply ends whose thread has no answer yet. It asks for more only where nothing is known. */
function closing(
  { questions, trouble, hasPatch, isUsual }: Reading,
  cause: Cause,
  { earlier }: History,
  hasSaid: boolean,
) {
  if (hasPatch || trouble === "source")
    return "If the main branch still has this, a pull request would be welcome.";
  if (trouble === "question") return !hasSaid && "We have no ready answer to it, and will look into it.";
  if (trouble === "warning" && isUsual) return null;
  if (isUsual && trouble !== "crash") return "If that does not settle it, please tell us what you found.";
  const lead = hasAdvice(cause, "upgrade")
    ? "If it does"
    : hasAdvice(cause, "remedy", "help", "answer") || (earlier && showsAnswer(earlier))
      ? "If that does not settle it"
      : "To look into it";
  return (
    aboutQuestions(questions, lead) ??
    (hasAdvice(cause, "upgrade")
      ? "If it does, we will look into it."
      : hasAdvice(cause, "remedy", "help", "experiment", "answer")
        ? "Please tell us how it goes."
        : "We will look into it.")
  );
}

function paragraphsOf(
  history: History,
  reading: Reading,
  cause: Cause,
): (string | null | undefined | false)[] {
  const { report, thread, earlier, problem } = history;
  const ending = report.outcome.kind;
  // An announcement shows no failure, and compares no releases.
  const { errors, trace, symptom, command, worksIn } = report.summary;
  const showsTrouble = errors.length > 0 || worksIn.length > 0 || Boolean(trace ?? symptom ?? command);
  if ((ending === "not-a-report" && !showsTrouble) || thread?.resolution === "not-a-report")
    return ["Thank you for your message."];
  const fixes = fixesToName(history, cause);
  const sure = fixes.find(({ confident }) => confident);
  const elsewhere = thread?.fixedIn ?? (earlier?.verdict === "regression" ? null : earlier?.fixedIn);
  const hasItsFix = fixes.length > 0 && fixes.every((fix) => fix.basis !== "likely" && isAlreadyIn(fix));
  const isOpen = !sure && !elsewhere && !problem && ending !== "solved";
  // What is known to have helped with the same problem goes before our guesses. A mere suggestion only joins them.
  const isTheirs = (advice: Advice) => isPassedOn(advice, report.threadId);
  const isProven = cause.advice.some(
    (one) => isTheirs(one) && (one.basis === "answer" ? isConfirmed(earlier) : one.basis !== "setting"),
  );
  const isOverruled = isProven && cause.kind === "unknown";
  const isLater = Boolean(earlier?.startedAt && thread?.startedAt && earlier.startedAt > thread.startedAt);
  const ours = [
    aboutProblem(history, hasItsFix),
    isOpen && !isOverruled && withOwnAdvice(reading.opening, cause),
  ];
  const known = [
    earlier && aboutEarlier(earlier, cause, Boolean(elsewhere ?? (isLater ? null : fixes[0]))),
    earlier && !sure && ending !== "solved" && itsAnswer(earlier, cause, report.summary.running),
    sure && !earlier && !problem && `This is a known bug in ${projectOf(sure.repo).label}.`,
  ];
  const mended = [
    ...fixes.map(aboutFix),
    earlier?.verdict === "regression" &&
      fixes.length === 0 &&
      "Your release already has the fix for that, so this is a regression, or another bug.",
    elsewhere &&
      `${thread?.fixedIn || earlier?.verdict === "original" ? "It" : "That problem"} is fixed in ${productLabel(elsewhere)}.`,
  ];
  // Somebody who has solved it needs nothing to try.
  if (ending === "solved") {
    const recorded = cause.advice.filter(({ basis }) => basis === "workaround");
    return [
      "Thank you for the report, and for telling us how it ended.",
      ...ours,
      ...known,
      ...mended,
      ...aboutAdvice(recorded, history, fixes),
    ];
  }
  const hasFix = !fixes.every(isAlreadyIn);
  const isSolvedThere = earlier?.outcome.kind === "solved" && showsAnswer(earlier);
  const isAnswered =
    Boolean(elsewhere) ||
    isSolvedThere ||
    isProven ||
    hasAdvice(cause, "workaround", "cure") ||
    (isUsers(cause) && !reading.hasPatch) ||
    workingReleases(history).later !== undefined ||
    (problem !== null && !hasItsFix) ||
    hasFix;
  const isSettled =
    ending === "answered" || thread?.status === "resolved" || thread?.status === "fix-pending";
  const isWanted = ({ basis, thread: from }: Advice) => {
    if (basis === "remedy" && isOverruled) return false;
    if (basis === "experiment") return !isSettled && !isProven && (!hasFix || sure !== undefined);
    // What is usual for such an error would muddle a fix, unless the error says more than the guess at that does.
    if (basis === "remedy") return !hasFix || (reading.isUsual && reading.trouble !== "crash");
    return !(basis === "cure" && reading.trouble === "question" && from === report.threadId);
  };
  const upgrade = cause.advice.find(({ basis }) => basis === "upgrade");
  const steps = (among: (advice: Advice) => boolean) =>
    aboutAdvice(cause.advice.filter(isWanted).filter(among), history, fixes);
  const versions = fixes.length === 0 && !isUsers(cause) && !isProven && aboutVersions(history);
  // Our own steps follow from our own reading, unless a cure or a fix has to be introduced first.
  const body = (
    fixes.length > 0 || hasAdvice(cause, "workaround", "cure")
      ? [...ours, ...known, ...mended, versions, ...steps(() => true)]
      : [...ours, versions, ...steps((one) => !isTheirs(one)), ...known, ...mended, ...steps(isTheirs)]
  ).filter(Boolean);
  const first = thanks(reading);
  if (isSettled)
    return [first, ...body, body.length === 0 && "Please tell us if the answer above leaves anything open."];
  return [
    first,
    ...body,
    [
      !hasFix &&
        !elsewhere &&
        (isProven ? "Please tell us whether that helps you too." : !isSolvedThere && upgrade?.text),
      !isAnswered && closing(reading, cause, history, body.length > 0),
    ]
      .filter(Boolean)
      .join(" "),
  ];
}

/** `cause` has what history adds to the `reading`. */
export function draftReply(history: History, reading: Reading, cause: Cause): string {
  return `${paragraphs(greeting(history.report.reporter), ...paragraphsOf(history, reading, cause))}\n`;
}
