// What a PR's hits amount to, and how to say it.
import { formatList } from "@/lib/platform/format";
import { groupBy } from "@/lib/platform/group-by";
import { isCodeClue } from "./clues";
import { type Hit, isWhole } from "./match-changes";

const MAX_QUOTED = 3;
/** A hit with less than this share of the strongest one's score is not worth naming. */
const NOTABLE_SHARE = 0.35;

const isInCode = ({ field }: Hit) => field === "paths" || field === "functions" || field === "names";

/** True if the PR changes the very function, file or component that the report points at. */
export const touchesCode = (hits: Hit[]): boolean => hits.some((hit) => isCodeClue(hit.clue) && isWhole(hit));

/** One plain word in common, or only the component, is shared by too many PRs to point at any. */
export const isSpecific = (hits: Hit[]): boolean =>
  hits.length > 1 ||
  hits.some(({ clue }) => clue.kind !== "component" && clue.terms.some((term) => /[_+/]/.test(term)));

/** Why it matched, in words. */
export function reasonsOf(hits: Hit[]): string[] {
  const notable = hits
    .filter(({ score }) => score >= NOTABLE_SHARE * (hits[0]?.score ?? 0))
    .sort((a, b) => Number(a.clue.kind === "component") - Number(b.clue.kind === "component"));
  const sentenceOf = (hit: Hit) => {
    if (hit.clue.kind === "component") return "Concerns the component";
    if (hit.field === "names") return "Changes lines that use";
    if (isInCode(hit)) return isWhole(hit) ? "Changes" : "Changes code named like";
    const place = hit.field === "title" ? "Its title" : "Its commit message";
    return isWhole(hit) ? `${place} mentions` : `${place} has words from`;
  };
  return [...groupBy(notable, sentenceOf)].slice(0, MAX_QUOTED).map(([sentence, own]) => {
    const texts = own.map(({ clue }) => clue.text);
    const longest = texts.filter((text) => !texts.some((other) => other !== text && other.includes(text)));
    return `${sentence} ${formatList([...new Set(longest)].slice(0, MAX_QUOTED).map((text) => `“${text}”`))}`;
  });
}
