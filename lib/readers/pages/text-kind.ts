export const GREETING =
  /^(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|folks|all|everyone|thanks|thank you)\b/i;

/** What only a machine's output or a mail has. */
const STRONG_SIGNS = [
  /^ *#\d+ +(?:0x[\da-f]+ in |\w+ \()/m,
  /^\[[\w.-]+:\d+[^\n\]]{0,20}\]/m,
  /^==\d+== /m,
  /^[^\n"'/*#]{0,200}(?:segmentation fault|caught signal|backtrace|fatal error|UCX +(?:ERROR|WARN))/im,
  /wrote:[ \t]*$/m,
  /^_{20,}\n.{0,60} mailing list/m,
  /^#+ (?:background information|details of the problem|describe the bug|steps to reproduce)/im,
];

const TROUBLE =
  /\b(?:errors?|fail(?:s|ed|ing|ure)?|crash\w*|hang(?:s|ing)?|hung|seg\w*fault\w*|sig(?:segv|bus|abrt|ill)|abort\w*|leak\w*|bugs?|problems?|issues?|warn(?:ing)?|deadlock\w*|stuck|slow\w*|cannot|can't|unable|doesn't|does not|undefined|timeout|timed out|broken|workaround|mpirun|mpiexec|srun|mca)\b/i;
const PERSONAL = /\b(?:I|I'm|I've|[Ww]e|[Mm]y|[Oo]ur)\b|\w\?(?:\s|$)/;
const MPI_WORD = /\b(?:open ?mpi|p?mpi_\w+|mvapich|mpich|ucx|ompi|libfabric)/i;

const SOURCE_START =
  /^(?:#!\/|#\s*(?:include|define|ifndef|pragma)\b|\/\*|\/\/ |<\?|@(?:import|charset|media)\b|import [\w{*"]|from \S+ import |package [\w.]+;?$|["']use strict|\(function|!function|-----BEGIN |diff --git )/;
const CODE_LINE =
  /[;{}]\s*$|^\s*(?:[#*]|\/[/*]|(?:def|class|if|for|else|return|end|fi|done)\b|[\w.-]+ ?= ?\S)/;
const DOCUMENT_START =
  /^(?:#{1,3} \S|.*\n(?:={3,}|-{3,})\n|readme\b|copyright\b|.{0,40}\blicen[cs]e\b|user-agent:|index of\b|th(?:is|ese) (?:folder|directory|repository|files?|archives?)\b)/i;
const SAMPLE_CHARACTERS = 200_000;

/** Why plain text is no report or log, or null if it may be one. */
export function strayReason(wholeText: string): string | null {
  const text = wholeText.slice(0, SAMPLE_CHARACTERS).trim();
  if (!text) return "an empty file";
  const isSource = SOURCE_START.test(text);
  if (GREETING.test(text) && /\s\S+\s/.test(text)) return null;
  if (STRONG_SIGNS.slice(0, isSource ? 3 : undefined).some((sign) => sign.test(text))) return null;
  const lines = text.split("\n").filter((line) => line.trim());
  const isCode = lines.filter((line) => CODE_LINE.test(line)).length > lines.length * 0.6;
  if (isSource || (isCode && /[;{}=]/.test(text))) return "source code, a style sheet or settings";
  const isTrouble = TROUBLE.test(text);
  if (DOCUMENT_START.test(text) && !(isTrouble && /\b(?:I|I'm|[Mm]y)\b/.test(text)))
    return "a README or another document";
  const isProse = /(?:\b\p{L}{1,30}[ ,]{1,2}){7}/u.test(text.slice(0, 2000));
  const isAboutMpi = MPI_WORD.test(text);
  const isPersonal = PERSONAL.test(text) && (isAboutMpi || text.length > 200);
  const isReport =
    isTrouble ||
    isPersonal ||
    (isProse && isAboutMpi) ||
    /^> ?\S|^(?:OMPI|UCX|MV2|FI|I_MPI)_\w+=/m.test(text);
  return isReport ? null : "text with no sign of a message, a report or a log";
}
