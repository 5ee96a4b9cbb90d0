/** Where the search box leaves a pasted log in sessionStorage for /match. It must stay out of the URL and its logs. */
export const PASTED_LOG_KEY = "mpi-triage.pasted-log";

const MAX_QUERY_LINES = 2;
const MAX_QUERY_CHARACTERS = 500;

export const countLines = (text: string): number => text.split("\n").filter((line) => line.trim()).length;

export function looksLikeLog(text: string): boolean {
  return text.length > MAX_QUERY_CHARACTERS || countLines(text) > MAX_QUERY_LINES;
}
