// What a reply tells the reporter to try.
import type { Advice, Cause } from "@/lib/model/diagnosis/cause";
import { sourceUrl } from "@/lib/model/diagnosis/labels";
import type { AnyFix } from "@/lib/model/upstream/fixes";
import { linked as link, paragraphs, quoted } from "./verdict";
import type { History } from "./with-history";

const MAX_STEPS = 3;

const typed = (text: string) => text.replace(/^(?=.)/gm, "    ");

export const hasAdvice = ({ advice }: Cause, ...bases: Advice["basis"][]): boolean =>
  advice.some(({ basis }) => bases.includes(basis));

/** The message's own advice goes on from the opening, if that ends by quoting it. */
export function withOwnAdvice(opening: string | null, cause: Cause): string | null {
  const sentences = cause.advice.flatMap(({ basis, text }) =>
    basis === "help" ? text.replace(/(?<![.!?])$/, ".") : [],
  );
  if (sentences.length === 0 || hasAdvice(cause, "workaround")) return opening;
  if (opening?.split("\n").at(-1)?.startsWith("> "))
    return `${opening}\n${quoted(`[…] ${sentences.join(" ")}`)}`;
  return paragraphs(opening, "The message itself says where to start:", quoted(sentences.join(" ")));
}

export function aboutAdvice(
  advice: Advice[],
  { earlier, thread, problem }: History,
  fixes: AnyFix[],
): string[] {
  const of = (...bases: Advice["basis"][]) => advice.filter(({ basis }) => bases.includes(basis));
  const [workaround] = of("workaround");
  const isFixed = fixes.some(({ confident }) => confident);
  const isSure =
    workaround?.thread === thread?.id ||
    earlier?.verdict === "original" ||
    (thread !== null && problem !== null);
  const lead = !isSure
    ? "This worked around it for others, and may help you too"
    : isFixed
      ? "Until you have the fix, you can work around it"
      : "As a workaround";
  const hasCure = of("workaround", "cure").length > 0;
  const steps = [
    ...(workaround ? [] : of("cure")),
    ...(workaround ? of("setting") : of("setting", "remedy")),
    ...(hasCure ? [] : of("experiment")),
  ];
  return [
    ...(workaround ? [`${lead}:\n\n${typed(workaround.text)}`] : []),
    ...steps.slice(0, MAX_STEPS).map(({ text, setting }, at) => {
      const lead = text === steps[at - 1]?.text ? "Or this:" : text.replace(/\.$/, ":");
      return setting ? `${lead}\n\n${typed(setting)}` : text;
    }),
    ...of("docs").flatMap(({ text, source }) =>
      source ? `${text.replace(/\.$/, ":")}\n\n${link(sourceUrl(source))}` : [],
    ),
  ];
}
