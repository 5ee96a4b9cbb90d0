// How well each PR's words and code agree with a report's clues. Which release has it plays no part here.
import { type Change, type Field, FIELDS } from "@/lib/model/upstream/changes";
import { type ChangeIndex, fieldsAt, fieldsIn, positionIn } from "./change-index";
import { type Clue } from "./clues";
import { termsIn } from "./terms";

/** `term` is the one of the clue's that counted most, and `field` where the PR has it. */
export type Hit = { clue: Clue; term: string; field: Field; score: number; isRare: boolean };

/** The hit is on the clue's whole name, and not on a part of it. */
export const isWhole = ({ clue, term }: Hit) => clue.kind === "component" || term === clue.terms[0];

type Match = { change: Change; position: number; evidence: number };

/** The ways in which one PR agrees with the report. */
export type Agreement = {
  /** The sum over all clues and fields. */
  evidence: number;
  /** What is only in its commits' bodies, where a fix describes the symptom. */
  inBody: number;
  /** What comes from two words in a row, each of which has counted alone as well. */
  inPairs: number;
  /** How much of the report's subject it has, and how much of its title the report has. Rare words count most. */
  ofSubject: number;
  ofTitle: number;
  /** The doublings of the clues that hardly any other PR has. */
  rareClues: number;
  /** The doublings of the evidence that the report offers beyond the usual. A long one meets more by chance. */
  reportSize: number;
};

/** A field counts for less once it has more than `usual` terms: a PR that changes everything matches anything. */
const FIELD_WEIGHTS: Record<Field, { weight: number; usual: number }> = {
  title: { weight: 1, usual: 30 },
  subjects: { weight: 0.85, usual: 30 },
  body: { weight: 0.65, usual: 100 },
  paths: { weight: 0.65, usual: 25 },
  functions: { weight: 0.7, usual: 30 },
  names: { weight: 0.45, usual: 25 },
};

const SHARES = {
  /** Of what a clue's other terms add, since the parts of a name come with the whole of it. */
  otherTerms: 0.25,
  otherFields: 0.1,
  synonym: 0.5,
  /** Each clue counts for this much of the stronger one before it, or a long report would match every long PR. */
  nextClue: 0.85,
  /** The same among the clues of one kind. */
  nextOfKind: 0.7,
  /** Added in full if the report has every term of the title. */
  wholeTitle: 8,
};

/** With less than this in common with the report, nothing points at a PR. */
export const LEAST_EVIDENCE = 3;
/** Rarity is judged as in a history of at least this many PRs, since in a handful no word is rare. */
const LEAST_CHANGES = 1000;

const WEIGHT_OF_BIT = FIELDS.map((field) => FIELD_WEIGHTS[field]);
const bitOf = (field: Field) => 1 << FIELDS.indexOf(field);
const [TITLE_BIT, SUBJECTS_BIT] = [bitOf("title"), bitOf("subjects")];

function fieldStrength(lengths: number[], at: number): number {
  const { weight, usual } = WEIGHT_OF_BIT[at] ?? FIELD_WEIGHTS.names;
  return weight * Math.min(1, Math.sqrt(usual / (lengths[at] ?? 1)));
}

/** It runs for every posting of every term, so it allocates nothing. */
function strengthIn(lengths: number[], fields: number): number {
  // A title mostly repeats its commit's subject.
  const counted = fields & TITLE_BIT ? fields & ~SUBJECTS_BIT : fields;
  let best = 0;
  let sum = 0;
  for (let at = 0; counted >> at > 0; at++) {
    const strength = counted & (1 << at) ? fieldStrength(lengths, at) : 0;
    sum += strength;
    best = Math.max(best, strength);
  }
  return best + SHARES.otherFields * (sum - best);
}

function strongestField(lengths: number[], fields: number): Field {
  const strengths = FIELDS.map((_, at) => (fields & (1 << at) ? fieldStrength(lengths, at) : 0));
  return FIELDS[strengths.indexOf(Math.max(...strengths))] ?? "names";
}

/** Without it, a title or subject of one word would be matched in full by chance. */
const TITLE_PADDING = 4;
/** What a report of a few paragraphs offers. A shorter one is vaguer, and earns nothing for being short. */
const USUAL_OFFER = 20;
/** A term is rare if at most one PR in this many has it. */
const RARE_ONE_IN = 700;

const sumOf = (scores: number[]) => scores.reduce((sum, score) => sum + score, 0);
/** Each counts for `share` of the stronger one before it. */
const fadingSum = (scores: number[], share: number) =>
  scores.sort((a, b) => a - b).reduce((weaker, score) => score + share * weaker, 0);

/** Compares one report with those PRs of one repository that `isWanted`. */
export class Matcher {
  /** The PRs that have anything in common with it, the closest first. */
  readonly matches: Match[] = [];
  private readonly searches: { clue: Clue; terms: { term: string; worth: number; postings: number[] }[] }[];
  /** The report's own terms. Synonyms would cover too many titles. */
  private readonly reported: Set<string>;
  /** What a PR could score at most: for the subject, and in all. */
  private readonly offered: { subject: number; all: number };

  constructor(
    private readonly index: ChangeIndex,
    clues: Clue[],
    isWanted: (change: Change) => boolean,
  ) {
    const { changes } = index;
    this.searches = clues.map((clue) => ({
      clue,
      terms: [...clue.terms, ...(clue.synonyms ?? [])].map((term) => {
        const postings = index.postingsOf(term);
        const share = clue.terms.includes(term) ? 1 : SHARES.synonym;
        return { term, postings, worth: clue.weight * share * this.rarity(postings.length) };
      }),
    }));
    this.reported = new Set(clues.flatMap(({ terms }) => terms));
    const bestOf = (wanted: (clue: Clue) => boolean) =>
      this.searches
        .filter(({ clue }) => wanted(clue))
        .map(({ terms }) =>
          Math.max(0, ...terms.map(({ worth, postings }) => (postings.length > 0 ? worth : 0))),
        );
    this.offered = {
      subject: sumOf(bestOf(({ kind }) => kind === "subject")),
      all: fadingSum(
        bestOf(() => true),
        SHARES.nextClue,
      ),
    };
    const tallies = changes.map((change) =>
      isWanted(change)
        ? { change, clue: -1, best: 0, sum: 0, inTitle: 0, scores: new Array<number>() }
        : null,
    );
    this.searches.forEach(({ terms }, clue) => {
      for (const { worth, postings } of terms)
        for (const posting of postings) {
          const tally = tallies[positionIn(posting)];
          if (!tally) continue;
          const score = worth * strengthIn(tally.change.lengths, fieldsIn(posting));
          const isSameClue = tally.clue === clue;
          if (isSameClue) tally.scores.pop();
          tally.clue = clue;
          tally.best = isSameClue ? Math.max(tally.best, score) : score;
          tally.sum = isSameClue ? tally.sum + score : score;
          tally.scores.push(tally.best + SHARES.otherTerms * (tally.sum - tally.best));
          if (posting & TITLE_BIT) tally.inTitle++;
        }
    });
    tallies.forEach((tally, position) => {
      if (!tally) return;
      const { change, scores, inTitle } = tally;
      const forTitle = (SHARES.wholeTitle * inTitle) / ((change.lengths[0] ?? 0) + TITLE_PADDING);
      // Most PRs fall short even before their weaker clues are discounted, and need no sorting.
      if (sumOf(scores) + forTitle < LEAST_EVIDENCE) return;
      const evidence = fadingSum(scores, SHARES.nextClue);
      if (evidence + forTitle >= LEAST_EVIDENCE)
        this.matches.push({ change, position, evidence: evidence + forTitle });
    });
    this.matches.sort((a, b) => b.evidence - a.evidence);
  }

  private rarity(count: number): number {
    return Math.log(Math.max(this.index.changes.length, LEAST_CHANGES) / (count + 1));
  }

  agreementOf({ change, evidence }: Match, hits: Hit[]): Agreement {
    const scoresOf = (wanted: (hit: Hit) => boolean) => hits.filter(wanted).map(({ score }) => score);
    const weightOf = (terms: string[]) => sumOf(terms.map((term) => this.rarity(this.index.countOf(term))));
    const title = [...new Set(termsIn(change.title))].filter((term) => !term.includes("+"));
    const shared = weightOf(title.filter((term) => this.reported.has(term)));
    const unshared = weightOf(title.filter((term) => !this.reported.has(term)));
    return {
      evidence,
      inBody: fadingSum(
        scoresOf(({ field }) => field === "body"),
        SHARES.nextOfKind,
      ),
      inPairs: fadingSum(
        scoresOf(({ term }) => term.includes("+")),
        SHARES.nextOfKind,
      ),
      ofSubject:
        sumOf(scoresOf(({ clue }) => clue.kind === "subject")) / (this.offered.subject + TITLE_PADDING),
      ofTitle: shared / (shared + unshared + TITLE_PADDING),
      rareClues: Math.log2(1 + hits.filter(({ isRare }) => isRare).length),
      reportSize: Math.log2(Math.max(1, this.offered.all / USUAL_OFFER)),
    };
  }

  /** What one PR has in common with the report, the strongest first. */
  hitsOf(position: number): Hit[] {
    const lengths = this.index.changes[position]?.lengths ?? [];
    const byScore = (a: Hit, b: Hit) => b.score - a.score;
    const hits = this.searches.flatMap(({ clue, terms }) => {
      const own = terms.flatMap(({ term, worth, postings }) => {
        const fields = fieldsAt(postings, position);
        if (!fields) return [];
        const field = strongestField(lengths, fields);
        return {
          clue,
          term,
          field,
          score: worth * strengthIn(lengths, fields),
          isRare: postings.length * RARE_ONE_IN <= this.index.changes.length,
        };
      });
      const [best] = own.sort(byScore);
      // The whole name says more to a reader than the part of it that scored best.
      return best ? { ...(own.find(isWhole) ?? best), score: best.score } : [];
    });
    return hits.sort(byScore);
  }
}
