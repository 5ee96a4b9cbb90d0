import { COMMIT_LINE, type Finder, phrases } from "./finder";

const SYMPTOMS: Readonly<Record<string, readonly RegExp[]>> = {
  crash: [
    /\bseg(?:mentation)?[\s-]?(?:fault|violation)|\b(?:sig)?segv\b|\bsig(?:bus|abrt|ill|fpe)\b|\bbus error|\bcrash(?:es|ed|ing)?\b/,
    /\bcore dump|\bdumps core|\bdouble free|\bkernel (?:panic|oops)|\bsignal:? (?:11|6|7)\b|\billegal instruction/,
  ],
  hang: [
    /\bhang(?:s|ing|ed)?\b(?! (?:of|up|on a|out|around))|\bhung\b(?! up)|\bdead-?lock|\bfreez(?:es?|ing)\b|\bstall(?:s|ed)\b/,
    /(?<!\b(?:I'm|I am|we are|we're|am|I|we) (?:\w+ )?)\bstuck\b|\bnever (?:returns|finishes|completes)|\b(?:blocks?|spins?|waits?) forever/,
  ],
  leak: [
    /\bleak(?:s|ed|ing|age)?\b|\bdefinitely lost: [1-9]|are definitely lost|\b(?:memory(?: us(?:e|age))?|RSS|resident size) (?:keeps )?(?:grow|climb|increas)|\bgrowing (?:RSS|memory)/,
  ],
  "wrong-result": [
    /\b(?:wrong|incorrect|garbage|corrupt(?:ed|s)?) (?:\w+ )?(?:results?|answers?|values?|data|sums?|messages)\b|\bdata corruption/,
    /\b(?:loses|drops|leaves out|overwrites|truncates) (?:\w+ ){1,2}(?:blocks?|data|bytes|messages?|elements?|values?)\b/,
    /\b(?:results?|data|values?) (?:is|are) (?:wrong|incorrect|corrupt)/,
  ],
  performance: [
    /\bslow(?:er|ly|ness|-?down)?\b|\b(?:poor|bad|low(?:er)?|worse|degraded) (?:performance|bandwidth|throughput|scaling)/,
    /\bperformance (?:regression|drop|degrad|problem|issue|loss)|\bhigh(?:er)? latency|\bbandwidth (?:drops|is poor)/,
    /\b(?:drop|loss|decrease|degradation|regression) (?:in|of) (?:the )?(?:performance|bandwidth|throughput)/,
  ],
  build: [
    /\b(?:build|compil(?:e|ation)|link(?:ing|er)?|configure|make(?: all| install)?|install(?:ation)?)["'`]? (?:fail|error|problem|breaks)/,
    /\b(?:fail(?:s|ed|ure)?|unable) to (?:build|compile|link|configure)|\b(?:cannot|can't|not|won't) (?:build|compile)\b/,
    /\bconfigure: error|\bundefined reference to|\bmake(?:\[\d+\])?: \*\*\*|\.(?:c|cc|cpp|h):\d+(?::\d+)?: error:/,
  ],
  launch: [
    /\b(?:fail(?:s|ed|ure)?|unable) to (?:reliably )?(?:launch|start|spawn)|\b(?:cannot|can't|won't|does not) (?:launch|start)\b/,
    /\bnot enough slots|\borted: (?:command )?not found|\b(?:orte|opal|mpi)_init failed|\bdaemon [^.]{0,30}(?:died|failed)|\blaunch fail/,
  ],
};
const PATTERNS = Object.entries(SYMPTOMS).map(([name, patterns]) => ({
  name,
  pattern: phrases(patterns, "gi"),
}));

/** Denied, feared, or part of a help text's "this may cause". */
const NOT_REPORTED =
  /(?:\b(?:no|not|nothing|never|without|nor|avoid|prevent|may|might|could|can|would|possible|if)|n't)\b[^.,;:!?]{0,40}$/i;
/** What something can cause is often a list, which goes on past its commas. */
const FORETOLD = /\b(?:can|could|may|might)\s+(?:cause|lead\s+to|result\s+in)\b[^.;:!?]*$/i;
/** In a help message, all of a sentence that warns of what may come. */
const WARNED_OF = /\b(?:may|might|could|will)\b[^.]*$/;
const OWN_CLAUSE = /\b(?:but|I|we|my|our)\b/i;
const MAX_TRIES = 20;

/** The first place where each kind of trouble is reported. */
export const symptoms: Finder = {
  hints: ["caught segfault", "Segmentation fault", "definitely lost"],
  *find({ text, onTopic, inBlock }) {
    for (const { name, pattern } of PATTERNS) {
      // Elsewhere, "slower" or "does not start" could be said of anything.
      if (!onTopic && name !== "crash" && name !== "leak") continue;
      let tries = 0;
      for (const { index } of text.matches(pattern)) {
        if (tries++ === MAX_TRIES) break;
        if (COMMIT_LINE.test(text.lineAt(index)?.text ?? "")) continue;
        if (NOT_REPORTED.test(text.before(index, 50)) || /^leak-\w/.test(text.after(index, 6))) continue;
        if (inBlock[index] && WARNED_OF.test(text.before(index, 120))) continue;
        const foretold = FORETOLD.exec(text.before(index, 120))?.[0];
        if (foretold && !OWN_CLAUSE.test(foretold)) continue;
        yield { kind: "symptom", name, value: "", offset: index };
        break;
      }
    }
  },
};
