import { segmentBody } from "./segment";

const MAX_TITLE = 90;
const OPENING_READ = 20_000;
const LINES_READ = 60;
const GREETING =
  /^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|folks|all|everyone)\b[^,.!:]{0,40}(?:[,.!:]+\s*|$)/i;
/** A name alone, an attribution, a header or a rule. */
const NO_CONTENT = /^(?:(?:\S+ ){0,2}\S+,|On .*|.*wrote:|(?:From|To|Cc|Sent|Date|Subject): .*|[^\p{L}]*)$/u;
const EMPTY_OPENING =
  /^(?:I (?:just )?came across this|thanks?(?: you)?(?: for [^.]{0,40})?|sorry[^.]{0,60})[.!]\s*/i;

function shorten(text: string): string {
  const sentence = /^.{20,}?[.?!](?=\s)/.exec(text.slice(0, MAX_TITLE + 1))?.[0] ?? text;
  if (sentence.length <= MAX_TITLE) return sentence.replace(/[.:,;]$/, "");
  return `${sentence.slice(0, MAX_TITLE).replace(/\s+\S*$/, "")}…`;
}

/** The first meaningful line of a body, as the title of a thread that has no subject. */
export function deriveTitle(body: string): string | null {
  // In a flattened reply, the quote marks show where the lines were.
  const opening = body
    .slice(0, OPENING_READ)
    .replace(
      /^(On .{5,200}?wrote:) >(.*)/,
      (_, attribution: string, rest: string) => `${attribution}\n${rest.replace(/(?: >)+/g, "\n")}`,
    );
  const lines = opening.split("\n", LINES_READ).map((line) => line.slice(0, 400));
  const candidates = segmentBody(lines.join("\n"))
    .filter(({ kind }) => kind === "prose" || kind === "log")
    .flatMap(({ start, end }) => lines.slice(start - 1, end))
    .map((line) => line.replace(/\s+/g, " ").trim().replace(GREETING, "").replace(EMPTY_OPENING, ""))
    .filter((line) => !NO_CONTENT.test(line));
  // A line that ends in a colon only introduces what follows, and a short one is mostly names.
  const title =
    candidates.find(
      (line) => line.length > 20 && line.includes(" ") && !line.endsWith(":") && !line.includes("--"),
    ) ?? candidates[0];
  return title === undefined ? null : shorten(title);
}
