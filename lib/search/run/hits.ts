import { asList, selectValues } from "@/lib/db/bulk";
import type { Sql } from "@/lib/db/connection";
import { clause, type TermsCriterion, type WordsCriterion } from "@/lib/search/query/criterion";
import type { Term } from "@/lib/search/term";
import { foldInPlace } from "@/lib/search/tokens";
import { idList } from "./id-list";

/** Where one term of a query was found. */
export type Hits = {
  messages: number[];
  /** Those of them that have it in the writer's own words, and in the subject. Asked for only to rank. */
  places(): { own: number[]; subject: number[] };
} & (
  | { criterion: WordsCriterion; titledThreads: number[] }
  | { criterion: TermsCriterion; terms: Map<number, Term> }
);

export function messagesWith(sql: Sql, match: string, columns?: string): number[] {
  const expression = columns ? `{${columns}} : (${match})` : match;
  return idList(sql, clause("SELECT rowid AS id FROM MessageIndex WHERE MessageIndex MATCH ?", expression));
}

/** A maintainer's title is in no message, so the index lacks it; nor is a derived one in any subject. */
function threadsTitled(sql: Sql, { column, pattern }: WordsCriterion): number[] {
  if (column === "author") return [];
  const titles = selectValues<[number, string]>(
    sql,
    "json_array(id, subject)",
    "FROM Thread WHERE subjectOrigin IN ('maintainer', ?) AND +redirectToId IS NULL",
    column ? "derived" : "maintainer",
  );
  const finder = new RegExp(pattern);
  return titles.filter(([, title]) => finder.test(foldInPlace(title))).map(([id]) => id);
}

export function findWords(sql: Sql, criterion: WordsCriterion): Hits {
  const { match, column } = criterion;
  const messages = messagesWith(sql, match, column);
  return {
    criterion,
    messages,
    titledThreads: threadsTitled(sql, criterion),
    places: () =>
      column
        ? { own: [], subject: column === "subject" ? messages : [] }
        : { own: messagesWith(sql, match, "own"), subject: messagesWith(sql, match, "subject") },
  };
}

/** The terms that a criterion names, by id. */
function termsOf(sql: Sql, { kind, where, accepts }: TermsCriterion): Map<number, Term> {
  const from = `FROM Term WHERE kind = ? AND ${where.text}`;
  const rows = selectValues<[number, string, string]>(
    sql,
    "json_array(id, name, value)",
    from,
    kind,
    ...where.values,
  );
  const terms = new Map<number, Term>();
  for (const [id, name, value] of rows)
    if (accepts?.({ kind, name, value }) ?? true) terms.set(id, { kind, name, value });
  return terms;
}

/** The messages that hold any of these terms, once for each. `where` is on the Finding. */
export function messagesHolding(sql: Sql, termIds: Iterable<number>, where = "TRUE"): number[] {
  const from = `FROM json_each(?) term CROSS JOIN Finding ON termId = term.value WHERE ${where}`;
  return selectValues<number>(sql, "messageId", from, asList(termIds));
}

export function findTerms(sql: Sql, criterion: TermsCriterion): Hits {
  const terms = termsOf(sql, criterion);
  return {
    criterion,
    terms,
    messages: messagesHolding(sql, terms.keys()),
    places: () => ({ own: messagesHolding(sql, terms.keys(), "zone <> 'quote'"), subject: [] }),
  };
}
