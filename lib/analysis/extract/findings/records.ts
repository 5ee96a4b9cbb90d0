// The line that a program printed, however mail has wrapped it or a paste has run it into the next.
import type { Line } from "@/lib/analysis/body/lines";
import type { Text } from "@/lib/analysis/body/text";
import { isBoilerplate } from "@/lib/model/mpi/error-kinds";
import { CERTAIN, COMMAND, INTRODUCTION, PROSE, SPEAKER, STACK_ENTRY } from "./error-forms";

/** In a flattened log, where the next line began. */
const NEXT_RECORD = /\s(?=\[[\w.-]+:\d+[\]\s:]|\[[\w.-]+\]\[\[|==\d+==|-{20})/g;
/** A line that cannot end so. */
const DANGLING =
  /\s(?:to|open|load|in|of|at|for|file|line|from|on|with|the|a|an|not|be|by|object|read|access|thus|causing|[Uu]nexpected|libraries:)$|: (?:[a-z]+ )?error:$/;
export const LONGEST_ERROR = 400;
const MAX_WRAPS = 4;
const NARROWEST_WRAP = 62;
const WIDEST_WRAP = 100;
/** An indent, a prompt, a rule, a memory map, a label or a sentence: no wrap put it at a line's start. */
const FRESH_LINE =
  /^(?:\s\s|[$#>=*-]|[\da-f]{8,}-|\[[^[]|[A-Z][a-z]+\b(?![\\/])|\S+(?: \(\d+\))?: |\S+:\d+:|\w+-[A-Z][a-z]+-|"\S+",(?: line|$)|\([gd]\w\w\) |[\w.-]+(?:@|_at_)[\w.-]+:[~/])/;

/** A compiler's long path is left alone on a line by a wrap. */
const PLACE = /\.\w+(?:",|:\d+:|:\d+:\d+:|\(\d+\):)$/;
const AFTER_A_PLACE = /^\s*(?:[Ll]ine [\d=]|(?:fatal )?[Ee]rror|[Ww]arning|undefined )/;

/** So is the rank and the source path that start a log line. */
const ONLY_A_PREFIX = /^\S*\]\[\S+\]$/;

/** A writer who wraps a long line of a log by hand indents the rest. */
const UNFINISHED = /^(?:\[[\w.-]+:\d+\] |\s+\S+$).*(?<![.!*])$/;
const HANGING = /^ {1,4}(?:[a-z]+ [a-z\d]|\.{0,2}\/\S+$)/;

/** A message that ends in a colon gives its reason on an indented line. */
const isContinued = (line: string, next: string) =>
  (PLACE.test(line) && AFTER_A_PLACE.test(next)) ||
  (ONLY_A_PREFIX.test(line) && /^[a-z]+ [a-z]/.test(next)) ||
  (HANGING.test(next) && UNFINISHED.test(line)) ||
  /^Error in .*\) :$/.test(line) ||
  (/\W ?:$|: .*\.\w+:$/.test(line) &&
    /^\s+[^\s[#]/.test(next) &&
    !INTRODUCTION.test(line) &&
    !PROSE.test(line));

/** Whether the next line is the rest of this one, moved there by a wrap. */
function wrapsInto(line: Line | undefined, next: Line | undefined): boolean {
  if (!line || !next || next.blanks > 0 || COMMAND.test(line.text.slice(0, 200))) return false;
  if (isContinued(line.text.slice(-200), next.text)) return true;
  if (line.width > WIDEST_WRAP || /[.!?']$|\*{3}$|[=-]{5}$/.test(line.text.slice(-5))) return false;
  const start = next.text.slice(0, 200);
  if (STACK_ENTRY.test(start) || (/^["A-Z]/.test(start) && CERTAIN.exec(start)?.index === 0)) return false;
  if (isBoilerplate(start) && !isBoilerplate(line.text)) return false;
  if (DANGLING.test(line.text) && !/^[[$#=*-]/.test(start) && !PROSE.test(line.text)) return true;
  // A compiler prints the line of source below its error.
  if (SPEAKER.test(start) || FRESH_LINE.test(start) || /[;{]$/.test(next.text.slice(-5))) return false;
  return (
    line.width + (start.split(" ", 1)[0]?.length ?? 0) >= NARROWEST_WRAP &&
    (!line.text.endsWith(":") || !PROSE.test(line.text))
  );
}

/** The span of the line, as its program printed it, that holds an offset. */
export function recordAround(
  text: Text,
  offset: number,
  frameLines: ReadonlySet<number>,
): [from: number, to: number] {
  const at = text.indexAt(offset);
  let first = at;
  let last = at;
  const joins = (upper: number, other: number) =>
    wrapsInto(text.lines[upper], text.lines[upper + 1]) && !frameLines.has(text.lines[other]?.number ?? 0);
  while (at - first < MAX_WRAPS && joins(first - 1, first - 1)) first--;
  while (last - at < MAX_WRAPS && joins(last, last + 1)) last++;
  let from = Math.max(text.startOf(first), offset - LONGEST_ERROR);
  let to = Math.min(text.startOf(last + 1), offset + LONGEST_ERROR);
  const base = from;
  for (const { index } of text.value.slice(from, to).matchAll(NEXT_RECORD)) {
    if (base + index < offset) from = base + index + 1;
    else to = Math.min(to, base + index);
  }
  return [from, to];
}
