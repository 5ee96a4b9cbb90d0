import type { Commit } from "./graph";

/** News, documents, tests and CI. A backport that leaves these out still has the fix. */
const INCIDENTAL =
  /(^|\/)(NEWS|README|AUTHORS|LICENSE|ChangeLog|\.gitignore|\.mailmap)[^/]*$|^(docs?|man|tests?|fabtests|\.github|\.ci|buildlib)\/|\.(md|rst)$/;

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const isIncidentalFile = (path: string): boolean => INCIDENTAL.test(path);

/** False where the files could not be read, so that the commit stays required. */
export const isIncidental = ({ diff }: Commit): boolean => diff?.files.every(isIncidentalFile) ?? false;

const namesOf = (commit: Commit) => new Set(commit.diff?.files.map(baseName));

export function sharesFile(copy: Commit, source: Commit): boolean {
  const names = namesOf(copy);
  return source.diff?.files.some((path) => names.has(baseName(path))) ?? false;
}

/** Whether `copy` touches every file that matters in `source`. */
export function coversFiles(copy: Commit, source: Commit): boolean {
  const names = namesOf(copy);
  return (
    sharesFile(copy, source) &&
    (source.diff?.files ?? []).every((path) => isIncidentalFile(path) || names.has(baseName(path)))
  );
}
