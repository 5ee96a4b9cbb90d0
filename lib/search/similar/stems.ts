import { stemmer } from "stemmer";
import { CONCEPT_GROUPS } from "@/lib/mpi/concepts";
import { isSettingWord } from "@/lib/mpi/vocabulary";
import { partsOf, tokensOf } from "@/lib/search/tokens";
import { EVERYDAY_WORDS } from "./everyday-words";

const STOP_WORDS = new Set(
  `a about after again all also am an and any anybody anyone anything are as at be because been before being best but by
  can cannot cheers could d dear did didn do does doesn doing don either else even ever every for from get gets getting
  go goes got had has have having he hello help her here hi him his how however i idea ideas if in into is isn it its
  just know like ll m many may maybe me merely might more most much must my need no nor not now of on once one only or
  other our out over please quite rather re really regards s said same say says see seem seems she should since so some
  something still such sure t than thank thanks that the their them then there these they thing think this those though
  through to too try tried trying until up us use used using ve very want was way we well were what when where whether
  which while who why will with won would wrote yet you your subject http https www com org addr n host proc ip`.split(
    /\s+/,
  ),
);

const NUMBER_WORDS = new Map(
  Object.entries({
    two: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    eight: 8,
    ten: 10,
    twelve: 12,
    fifteen: 15,
    sixteen: 16,
    twenty: 20,
    thirty: 30,
    sixty: 60,
  }),
);

/** Addresses, pids, ranks and timestamps differ from run to run. */
const isChance = (token: string) => /^(?:0x|\d{5}|0\d|\d$|[\da-f]{8,}$)/.test(token) || token.length > 60;

/** The words of a text that may tell what it is about, as the index holds them. */
export function tellingWords(text: string): string[] {
  return tokensOf(text)
    .map((token) => String(NUMBER_WORDS.get(token) ?? token))
    .filter((token) => token.length > 1 && !STOP_WORDS.has(token) && !isChance(token));
}

/** A word, and the parts of one that is an identifier. */
export const withParts = (word: string): string[] =>
  word.includes("_") ? [word, ...tellingWords(partsOf(word).join(" "))] : [word];

const STEMS_KEPT = 100_000;
const stems = new Map<string, string>();

/** Identifiers are never stemmed. */
export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= STEMS_KEPT) stems.clear();
    stems.set(word, (stem = /^[a-z]+$/.test(word) ? stemmer(word) : word));
  }
  return stem;
}

const SYNONYMS = new Map(
  CONCEPT_GROUPS.flatMap((group) =>
    group.map((word) => [stemOf(word), group.filter((other) => other !== word)]),
  ),
);

/** A technical archive makes everyday words look rare. These are the ones that are telling as well. */
export const isTermOfArt = (word: string): boolean =>
  /[\d_]/.test(word) || SYNONYMS.has(stemOf(word)) || isSettingWord(word);

const EVERYDAY = new Set(EVERYDAY_WORDS.map(stemOf));

export const isEveryday = (stem: string): boolean => EVERYDAY.has(stem);

export const synonymsOf = (stem: string): readonly string[] => SYNONYMS.get(stem) ?? [];
