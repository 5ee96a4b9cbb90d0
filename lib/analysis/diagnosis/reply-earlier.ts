// What a reply says of the earlier thread, and of its answer.
import type { Cause } from "@/lib/model/diagnosis/cause";
import { productLabel } from "@/lib/model/diagnosis/labels";
import type { ProductVersion } from "@/lib/model/messages/summary";
import { parseVersion } from "@/lib/model/mpi/version";
import { hasAnswer } from "@/lib/model/threads/vocabulary";
import { formatDay } from "@/lib/platform/format";
import { hasAdvice } from "./reply-advice";
import { linked, quoted } from "./verdict";
import type { Earlier } from "./with-history";

const LONGEST_NAME = 100;

/** With the first name first. An address, an initial or a login is no name to call somebody by. */
export function personName(author: string | null): string | null {
  const name = (author ?? "")
    .slice(0, LONGEST_NAME)
    .replace(/\s*\(.*|\s+via\s.*/, "")
    .replace(/^(.+), *(.+)$/, "$2 $1")
    .replace(/^(?:dr|prof|mrs?|ms)\.? +/i, "");
  const isLogin = name.includes("@") || /^\S*\p{Ll}\p{Lu}\S*$/u.test(name);
  return /^\p{Lu}\p{Ll}[\p{L}'-]*(?: |$)/u.test(name) && !isLogin ? name : null;
}

const LIKENESS: Record<Earlier["verdict"], string> = {
  original: "This is the same problem as in",
  same: "This looks like the problem in",
  "cross-post": "You also raised this in",
  regression: "This resembles",
  alike: "This resembles",
};

/** Null for a mere subject, with no address, answer or fix: that is nothing that the reporter can use. */
export function aboutEarlier(earlier: Earlier, { advice }: Cause, hasFix: boolean): string | null {
  const { id, subject, startedAt, url, verdict } = earlier;
  if (verdict === "same" && !url && !hasFix && advice.every(({ thread }) => thread !== id)) return null;
  return `${LIKENESS[verdict]} the thread "${subject}"${startedAt ? ` of ${formatDay(startedAt)}` : ""}${url ? `:\n\n${linked(url)}` : "."}`;
}

/** The reader can look up how it ended, even if nothing of that can be quoted. */
export const showsAnswer = ({ url, verdict, outcome }: Earlier): boolean =>
  Boolean(url && verdict !== "regression" && hasAnswer(outcome.kind));

/** Its reporter said that it helped, or a maintainer chose that thread for this report. */
export const isConfirmed = (earlier: Earlier | null): boolean =>
  earlier?.outcome.kind === "solved" || earlier?.verdict === "original";

/** An answer may be out of date for another series. */
function itsRelease({ version }: Earlier, running: ProductVersion | null): string {
  const seriesOf = (one: ProductVersion) => `${one.product} ${parseVersion(one.version)?.series}`;
  return version && running && seriesOf(version) !== seriesOf(running)
    ? `, about ${productLabel(version)}`
    : "";
}

export function itsAnswer(earlier: Earlier, cause: Cause, running: ProductVersion | null): string | null {
  const isSolved = earlier.outcome.kind === "solved";
  const answer = cause.advice.find(({ basis }) => basis === "answer")?.text;
  if (answer) {
    const said = `${personName(earlier.answer?.author ?? null) ?? "Somebody"} wrote there${itsRelease(earlier, running)}`;
    // One error can have several causes, and only a maintainer can tell that two reports share one.
    const caveat = earlier.verdict === "same" ? "The cause may differ in your case" : null;
    const lead = isSolved
      ? ["It was solved.", caveat && `${caveat}.`]
      : [caveat ? `${caveat}, and nobody confirmed the answer.` : null];
    return `${[...lead, said].filter(Boolean).join(" ")}:\n\n${quoted(answer)}`;
  }
  if (hasAdvice(cause, "workaround", "cure") || !showsAnswer(earlier)) return null;
  return isSolved
    ? "It was solved there, so please see first whether that helps you too."
    : "The replies there may help you too.";
}
