const PIECES = /(?:"(?:\\.|[^"\\])*"?|[^\s"()])+|[()]/g;

/** The pieces of a query that stand outside all brackets, with their places. */
function outerPieces(query: string): RegExpExecArray[] {
  let depth = 0;
  return [...query.matchAll(PIECES)].filter(([piece]) => {
    depth += Number(piece === "(") - Number(piece === ")");
    return depth === 0 && piece !== ")";
  });
}

const hasOuterOr = (query: string) => outerPieces(query).some(([piece]) => piece === "OR");

function find(query: string, term: string): RegExpExecArray | undefined {
  return hasOuterOr(query) ? undefined : outerPieces(query).find(([piece]) => piece === term);
}

/** Whether every result must match the term. */
export const requiresTerm = (query: string, term: string): boolean => find(query, term) !== undefined;

/** Narrows the whole query by the term, or takes the term away if it is there. */
export function toggleTerm(query: string, term: string): string {
  const found = find(query, term);
  if (!found) return `${hasOuterOr(query) ? `(${query.trim()})` : query.trim()} ${term}`.trim();
  return `${query.slice(0, found.index).trim()} ${query.slice(found.index + term.length).trim()}`.trim();
}
