// What the code that reads text has in common.

/** The last part of a path as mail and git print it, whatever system this runs on. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** A longer line ends at its last whole word within `length`, with an ellipsis. */
export const cutAtWord = (line: string, length: number): string =>
  line.length > length ? `${line.slice(0, line.lastIndexOf(" ", length))} …` : line;

/** One pattern of several, so that a list can give each its line and its reason. */
export const anyOf = (patterns: readonly RegExp[], flags = "") =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Words with white space between them, as the alternatives of a group. Each may be a small pattern. */
export const oneOf = (words: string) => `(?:${words.trim().split(/\s+/).join("|")})`;

const MAX_ANSWERS = 2000;
const LONGEST_KEY = 500;

/** A pure function of a text that keeps its recent answers. Callers must not change what it returns. */
export function memoize<Answer extends object | string | boolean | null>(
  compute: (text: string) => Answer,
): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    let answer = answers.get(text);
    if (answer !== undefined) return answer;
    if (text.length > LONGEST_KEY) return compute(text);
    if (answers.size >= MAX_ANSWERS) answers.clear();
    // A slice keeps all of the text that it was cut from alive, and a copy does not.
    const copy = ` ${text}`.slice(1);
    answers.set(copy, (answer = compute(copy)));
    return answer;
  };
}
