import type { Text } from "@/lib/analysis/body/text";
import type { Finding } from "@/lib/model/messages/analysis";
import { oneLine } from "@/lib/platform/text";
import { phrases } from "./finder";

const PROPOSES = phrases(
  [
    /(?<!\b(?:I|we) (?:\w+ )?)\b(?:try|retry|consider)\b(?!-)|\bplease\b|\b(?:could|can|would|did|have|do) you\b/,
    /\byou(?:'ll| (?:can|could|should|may|might|need|want|will|must|have to))\b|\bif you\b/,
    /\b(?:I|we)(?:'d| would)? (?:suggest|recommend)|\bwhat (?:happens|if|about)\b|\bhow about\b|\bdoes it\b/,
    /\b(?:work-? ?around|fix|solution)\s(?:may|might|could|would)\sbe\b/,
    /^(?:just |then |also |or |and )?(?:use|add|set|pass|run|rerun|upgrade|update|switch)\b/,
    /\b(?:fixed|due|will be(?: \w+)?|backported|merged) (?:in|into|to|for)\b/,
  ],
  "i",
);
const CURES = phrases(
  [
    /\bwork(?:s|ed|-? ?around)\b|\b(?:does|did) work\b|\b(?:tests?|it|all) passed\b|(?<!\b(?:we|I) )\b(?:is|was|are|were|been|now|got \w+|started) working\b|\bworking (?:command|version|fine|well)/,
    /(?<!^|, )\bas expected\b|\bwithout (?:any )?(?:problem|error|issue|trouble)|\beliminates|\bgets? rid of|\bprevents?\b|\bis (?:not |un)affected/,
    /\b(?:go(?:es)?|went|gone) away|\b(?:is|are) gone\b|\bdisappear|\bvanish/,
    /\b(?:fix|solv|resolv|cur)e[sd]\b|\bavoids\b|\bhelp(?:s|ed)\b|\bsupp?ress|\bsilence[sd]/,
    /\bdid (?:the trick|it)\b|\b(?:that|this) (?:runs|ran)\b|\bstops? (?:once|when|with|if)/,
    /\b(?:is|are|was|runs?|ran|all|everything) (?:fine|well|ok|clean(?:ly)?)\b|\b(?:succeed(?:s|ed)|passes|(?<!\bto )finish(?:es)?|completes)\b(?! only)/,
    /\bno (?:more|problems?|errors?|issues?|crash|hang|leak)/,
    /(?:\bnot|n't|\bnever|\bno longer) (?:(?:seem|appear)s? to )?(?:hang|crash|segfault|fail|leak|happen|occur|observed|appear(?!s? to)|see(?!m)|ha[sv]e? th|exhibit)/,
    /(?:\bnot|n't|\bnever|\bno longer) shows? (?:up|it|th(?:is|at|ese)|(?:\w+ ){0,2}(?:problem|issue|error|bug|behav|crash|hang|warning|leak))/,
    /(?<!not |n't |trying to |how to |\bto )\bget (?:\w+ ){1,2}to (?:run|work|pass)\b/,
    /\bno longer (?:reproduce|gets?|observe|an? (?:issue|problem))/,
  ],
  "i",
);
const FAILS = phrases(
  [
    /(?:\bnot|n't|\bnever|\bno longer|\bstopped) (?:\w+ )?(?:work|help|fix|solve|finish|complete|go away|change|as expected)/,
    /(?:\bnot|n't|\bcannot|\bno longer|\bunable to) (?:\w+ )?(?:run|build|compile|start|launch)/,
    /\bstill\b|\bno (?:effect|difference|luck)|\bsame (?:error|problem|result|crash)/,
  ],
  "i",
);
/** It works for someone who never had the problem, or was only hoped to. */
const NO_VERDICT =
  /\b(?:works?|fine) here\b|(?:\bcan|\bable to) reproduce\b|\bto see (?:if|whether)\b|\bhoping\b/i;
const TROUBLE = phrases(
  [
    /\b(?:fail(?:s|ed|ing|ure)?|crash(?:es|ed|ing)|hang(?:s|ing)|hung|dies|segfaults|aborts|leaks|breaks|broken?)\b/,
    /\b(?:causes|stalls|deadlocks)\b|\bhas (?:the |this )?(?:issue|problem|bug)\b/,
    /\b(?:gets?|getting|got|sees?|seeing) (?:\w+ ){0,2}(?:error|segfault|segmentation|crash|hang)/,
  ],
  "i",
);

/** A verdict ends a clause before the next version. So does a line, above an item of a list or if it is too short to have been wrapped. */
const CLAUSE_END =
  /[.?!;](?=\s)|\n\n|\b(?:[Bb]ut|[Ww]hile|whereas|[Hh]owever|[Aa]lthough|though|unless)\b|, only\b|(?<=\b(?:works|fine|ok|fails|crashes|hangs)),(?= v?(?:\d\.\d|$))|(?<=\))\n(?=v?(?:\d\.\d|$))|(?<!:)\n(?= ?[-*] |[A-Z\dv](?<=\n.{0,50}[\w)]\n.))/;
/** A command with this under it is the one that fails, whatever was said above it. */
const FAILURE_OUTPUT =
  /^[^\n]*(?:\n[^\n]*){0,2}?\n+(?:-{60}|[^\n]{0,80}(?:\*\*\*|ERROR|Fatal error|Segmentation fault|Caught signal))/;
const IN_A_COMMAND = /(?:^|\n)[^\n]{0,60}\b(?:mpirun|mpiexec|srun)\s[^\n]*$/;
/** The next sentence, if it points back: "That made it go away." */
const VERDICT =
  /^(?:(?![.?!]\s|\n\n)[^])*(?:[.!]\s+|\n\n)(?:(?:and|indeed|now|then),?\s+)?((?:this|that|it|now|with\s(?:this|that)|everything)\s[^.\n]{0,100})/i;
/** "Works for two ranks, but:" reports a problem, unless what follows is about another version or setting. */
const ONLY_IN_PART =
  /\b(?:works?|fine|well|ok)\s+(?:for|on|when|if|until|up\sto)\s(?:(?![.?!]\s|\n\n)[^])*?\bbut\b(?![^\n]*(?:\d\.\d|without|default|mca))/;
const PROBLEM_STAYS = /^(?:(?!\.\s)[^])*\bbut\s(?:the|this)\s\w+\s(?:remain|persist|is\sstill|still)/;
const MAX_LINES_TO_ANSWER = 3;
const REACH = 240;
const COMMAND_LIKE =
  /(?:^|\s)(?:-{1,2}[a-z]|[A-Z_]{4,}=)|^\W*(?:export|setenv|env|mpi(?:run|exec))\b|^\W*$|\w = /;

const LIST_ITEM = /^\s*[-*] (?!.*:$)/;

const VERSION_ROW = /^v?\d\.\d\S* \(.*\)$/;

const isCommandLike = (line = "") =>
  COMMAND_LIKE.test(line) && !/(?:^|\s)(?:I|we|you|with|the|it|try)\s/i.test(line);

/** What the writer says around a span: its own clause, and the one that introduces it if it is on its own line. */
export function clauseAround(text: Text, from: number, to: number): { before: string; after: string } {
  const lead = text.before(from, REACH);
  const lines = lead.split("\n");
  const standsAlone = isCommandLike(lines.at(-1));
  // What the items above it in a list say is said of them.
  const isItem = LIST_ITEM.test(lines.at(-1) ?? "");
  const isSibling = (line = "") =>
    isCommandLike(line) || VERSION_ROW.test(line) || (isItem && LIST_ITEM.test(line));
  while (standsAlone && lines.length > 0 && isSibling(lines.at(-1))) lines.pop();
  const said = standsAlone && !/\.$/.test(lines.at(-1) ?? "") ? lines.join("\n") : lead;
  // "…and then" on a line of its own, under a command, goes on with the sentence.
  const tail = text.after(to, REACH).replace(/^([^\n]*)\n\n(?=[a-z]+\s[a-z])/, "$1 ");
  return {
    before: oneLine(said.replace(/\?$/, "").split(CLAUSE_END).at(-1) ?? ""),
    after: oneLine(tail.split(/\n(?=[[$#=*-]{1}\S*[\]\s-])|(?<=\?)/)[0]?.split(CLAUSE_END)[0] ?? ""),
  };
}

/** "This is fixed by the patch" names its own cure, and "this" is the problem. */
const CURED_BY_OTHER = /\b(?:is|was|be|been|got)\s(?:\w+\s)?(?:fix|solv|resolv|cur)ed\s(?:by|in|with)\b/i;

const isCure = (verdict: string) =>
  CURES.test(verdict) && ![FAILS, TROUBLE, CURED_BY_OTHER].some((pattern) => pattern.test(verdict));

/** The first sentence under a quote that ends at about an offset, if it points back at it. */
function answerTo(text: Text, offset: number): string {
  const at = text.indexAt(offset);
  if (!text.lines[at]?.quoted) return "";
  const answer = text.lines.slice(at + 1, at + 1 + MAX_LINES_TO_ANSWER).find(({ quoted }) => !quoted);
  return (
    /^(?:(?:yes|thanks|great|indeed)\W+)*((?:this|that|it)\s[^.]{0,100})/i.exec(answer?.text ?? "")?.[1] ?? ""
  );
}

const FAILING = { stance: "uses", confidence: "high" } as const;

/** Whether the writer runs a setting or version, proposes it to another, or says that it cures the problem. */
export function stanceAt(text: Text, from: number, end: number): Pick<Finding, "stance" | "confidence"> {
  // A bare value runs over the mark that ends its sentence.
  const to = /[.?!;]/.test(text.before(end, 1)) ? end - 1 : end;
  const { before, after } = clauseAround(text, from, to);
  if (IN_A_COMMAND.test(text.before(from + 8, REACH)) && FAILURE_OUTPUT.test(text.after(to, 2 * REACH)))
    return FAILING;
  if (PROPOSES.test(before) || (after.endsWith("?") && !/\b(?:I|we|my|our)\b/i.test(before)))
    return { stance: isCure(answerTo(text, to)) ? "cures" : "proposes" };
  // In "works with A and hangs with B", the nearer verdict counts.
  const nearBefore = before.split(/,? and (?=\w+ \w|$)|, /).at(-1) ?? "";
  const nearAfter = after.split(/,? and (?=with|without|on|under)/)[0] ?? "";
  for (const words of [`${nearBefore} ${nearAfter}`, before]) {
    if (/\bwithout(?: the)?$/i.test(before) || NO_VERDICT.test(words)) return { stance: "uses" };
    if (FAILS.test(words)) return FAILING;
    const cure = CURES.exec(words);
    const trouble = TROUBLE.exec(words);
    if (cure && (!trouble || /^(?:no|n't|never)/i.test(cure[0]) || cure.index < trouble.index))
      return {
        stance: [ONLY_IN_PART, PROBLEM_STAYS].some((but) => but.test(text.after(to, REACH)))
          ? "uses"
          : "cures",
      };
    if (trouble) return FAILING;
  }
  return { stance: isCure(VERDICT.exec(text.after(to, 2 * REACH))?.[1] ?? "") ? "cures" : "uses" };
}
