// The wording by which people do things in a thread. In a phrase, `a|b` is either word, `a?` may be left out, `*` is
// any word, and `^` starts a clause. Words are in lower case, "n't" is "not", and "'s" is "is".

const PROBLEM =
  "problem|problems|issue|issues|error|errors|bug|crash|hang|leak|warning|segfault|failure|trouble";
const WORKS = "works|work|worked|working";
const RUNS = "runs|ran|compiles|compiled|builds|installs|installed|passes|finishes|completes|loads";
const CURED = "fixed|fixes|solved|solves|resolved|resolves|cured|cures|sorted|corrected";
/** One who is able to reproduce a problem still has it. */
const ACHIEVE =
  "run|build|compile|install|get|fix|solve|resolve|use|make|start|launch|load|work|do|complete|finish|connect";
const ADVICE =
  "suggestion|suggestions|advice|hint|tip|patch|fix|solution|workaround|code|example|pointer|idea";

export const PHRASES = {
  /** It says outright that the problem is over. */
  solved: [
    `${CURED} it|this|that|everything|things`,
    `${CURED} the|my|our|this|that|all *? *? ${PROBLEM}`,
    `${PROBLEM}|it|this|that is|was|seems|appears|has|got|are *? *? ${CURED}`,
    `${PROBLEM} ${CURED}|disappeared|disappears|vanished|gone`,
    `${PROBLEM}|it is|are|has|have|seems *? *? gone|disappeared`,
    `^ solved|fixed|resolved|success|nevermind|bingo|voila`,
    `^ never mind`,
    `i|we have|just|finally? solved|fixed|resolved`,
    `went|goes|gone|go away`,
    `did|does|do|done the trick|job`,
    `that|this did it`,
    `that was it|exactly`,
    `that was|is the ${PROBLEM}|cause|culprit|key|reason`,
    `like a charm`,
    `spot on`,
    `back in business`,
    `happy|glad|pleased to report|say`,
    `allowed|allows|made|makes *? *? to? work`,
    `confirm|confirmed that? it|this|that works|worked`,
    `seems|appears|seem to have worked`,
    `please ignore|disregard`,
    `not have|get|see the|this|that|any *? ${PROBLEM} anymore|any|now`,
    `${WORKS}|${RUNS} *? *? now`,
    `works|working *? again`,
    `now *? *? *? works|worked|working|${RUNS}`,
    `that|this|${ADVICE} *? worked|helped`,
    `${ADVICE} *? works|helps`,
    `^ it|that|this|everything|both *? worked`,
    `^ it|that|this|everything works`,
    `got|get * *? to? work|working|running`,
    `up and running`,
    `no longer|more *? *? *? reproduce|crash|crashes|hang|hangs|fails|occurs|${PROBLEM}`,
    `am|are now able|can`,
    `can now`,
    `finally *? *? ${WORKS}|got|managed|have|${RUNS}`,
    `exactly|just what i|we was|were|am? needed|need|wanted|looking`,
    `can close|closed`,
    `closing this|the|as`,
  ],
  /** Something works, which may be the cure or only the case that never failed. */
  works: [
    `works|worked`,
    `do|does|did *? *? work`,
    `is|are|seems|be *? working`,
    `seems|appears|seem to work`,
    `${RUNS} *? fine|well|perfectly|successfully|correctly|ok|smoothly|cleanly|without`,
    `everything|all is|was fine|ok|well|good`,
    `was|were|am able to *? ${ACHIEVE}`,
    `you are|were *? right|correct`,
    `stupid|silly *? mistake|error|of|me`,
    `managed to *? ${ACHIEVE}`,
    `succeeded to|in`,
    `successfully`,
    `it|they|them|tests|both pass|passes|passed|finishes|completes`,
    `with|and|see no|zero *? ${PROBLEM}|crashes|hangs`,
  ],
  /** The writer has found the cause or the cure. */
  found: [
    `figured|worked|tracked|sorted it|this|that? out|down`,
    `turned|turns out`,
    `found|located|identified the|a|my|one|another *? ${PROBLEM}|solution|cause|answer|fix|workaround|way|mistake|reason|culprit|option`,
    `^ found it|this`,
    `i|we have|just|finally? found|solved|fixed|resolved it|this|the|my`,
    `the *? ${PROBLEM}|cause|culprit|key|trick|mistake|solution|fix was`,
    `the solution|fix|trick|workaround is`,
    `that|this was the ${PROBLEM}`,
    `managed to solve|fix|resolve|sort`,
    `^ the? solution|fix|workaround ^`,
    `with|post a|the|my solution`,
    `my own? mistake|fault|bad`,
    `answer|answering my own`,
    `solved|fixed it|this? myself|by`,
    `what i was doing wrong`,
    // People write for later readers once they have the answer.
    `in case anyone|someone|anybody|somebody|others else|is|has|was`,
    `for the? archives|archive|posterity`,
    `for future reference|readers`,
  ],
  /** The writer says what they did, which is the cure only if they also say that it worked. */
  recounts: [
    `i|we had|just|simply? forgot|forgotten|overlooked|missed|realized|realised`,
    `i|we just|only|simply? had|needed to`,
    `i|we ended up`,
    `for the record`,
  ],
  /** The advice failed, or the problem remains. */
  denies: [
    `still *? *? not|no|fails|fail|failing|failed|hangs|hang|hanging|crashes|crashing|segfaults|stuck|occurs|happens|persists|unable|broken`,
    `still get|getting|got|see|seeing|have|having|gives|the|there`,
    `same *? ${PROBLEM}|result|results|behavior|behaviour|message|thing`,
    `no luck|change|effect|difference|success|avail|joy|improvement|progress`,
    `not *? *? help|helped|fix|solve|resolve`,
    `not *? change|make anything|any|a|the`,
    `${PROBLEM} persists|remains|persist|remain`,
    `but|however not on|with|for|in|across|when|between|over|under`,
    `spoke *? *? too soon`,
    `already *? tried`,
    `^ unfortunately|sadly|alas`,
  ],
  /** What follows is about something else, and so takes nothing back. */
  advancesToNextThread: [
    `another|new|different|second|next|separate|other *? ${PROBLEM}|question|questions|thread`,
    `by the way`,
  ],
  thanks: [`thanks|thank|thx|thanx|ty|appreciate|appreciated|grateful`],
  /** The cure came from somebody else. */
  credits: [
    `your|his|her|their *? ${ADVICE}`,
    `you|he|she *? suggested|said|recommended|described|proposed|mentioned|provided|pointed`,
    `as suggested|recommended|advised`,
    `you are|were *? right|correct`,
    `that|this *? worked|works|did|helped|fixed|solved|was`,
  ],
  willTry: [`will|ll|going *? *? try|check|test|look|give|investigate|report`, `get back to`],
  proposes: [
    `^ just|then|also|please|maybe|or|simply? try|use|add|set|pass|run|install|upgrade|update|switch|remove|check|see|look|call|make|put|change|disable|enable|configure|rebuild|build|start|read`,
    `you *? can|could|should|may|might|must|need|want|have|will|ll|would`,
    `i|we would|d|strongly? suggest|recommend|advise`,
    `i would|d`,
    `have you tried|used|looked|considered`,
    `did|can|could you please? try`,
    `how|what about`,
    `why not`,
    `a look at`,
    `best bet|way`,
    `easiest|simplest|workaround|instead`,
    `one|another way|option|approach`,
    `should *? work|do|fix|help|be|suffice`,
    `make sure`,
    `needs|need|has|have to be`,
    `hope this|that|it helps`,
    `hth`,
  ],
  explains: [
    `because|since|due|caused|causes|means|reason`,
    `the ${PROBLEM}|cause is|here|was|seems`,
    `looks|sounds|seems like|that|as`,
    `i think|suspect|guess|believe`,
    `is|was a known? bug|limitation|feature|issue`,
    `not supported|support|possible|implemented|designed`,
    `fixed in|by|this|it|now`,
    `pushed|committed|merged`,
    `in|into|on|to the? master|trunk|main`,
  ],
  /** It asks the reporter for facts. */
  wantsDetails: [
    `can|could|would|will you please|also? send|post|provide|share|tell|give|show|attach|describe|confirm|elaborate|explain|clarify|paste`,
    `please send|post|provide|share|tell|show|attach`,
    `what|which *? version|versions|os|platform|system`,
    `not provide|give|say|tell|show *? *? details|us|information|enough`,
    `more details|information|info`,
    `wrong *? list`,
  ],
  hasTrouble: [
    `${PROBLEM}|fails|failed|failing|fail|crashes|crashed|hangs|hanging|segfaults|segmentation|broken|stuck|unable|dies|aborts|wrong|slow|slower`,
    `i|we can|could|do|am not`,
    `not *? work|working|run|compile|build`,
  ],
  /** The writer wants help, as a reporter does and a helper does not. */
  seeksHelp: [
    `any *? idea|ideas|help|suggestion|suggestions|advice|hints|pointers|thoughts|clue|clues|insight|insights`,
    `in advance`,
    `tia`,
    `how do|can|could|should|would i|we|one`,
    `is there a|any|some|an`,
    `is it possible`,
    `does|has|can|could|did anyone|anybody|someone|somebody`,
    `am i *? doing|missing`,
    `i|we am|m|are|re|was|have|ve been? trying|having|getting|seeing|struggling|attempting|facing|experiencing|wondering`,
    `i|we have a|some|two|the *? ${PROBLEM}|question|questions`,
    `i|we would|d? want|wanted|like|need to`,
    `i|we am|m|are|re? also getting|seeing|having|get|see the|this|these`,
    `looking for`,
    `how to`,
    `i|we get|got|see|receive the|this|an|a *? ${PROBLEM}|following`,
    `please help|advise`,
  ],
  announces: [
    `call for papers|participation|submissions|proposals|abstracts|contributions|workshop|posters|tutorials`,
    `pleased|happy|proud|glad|like|delighted to announce|invite|introduce|present`,
    `we|i announce`,
    `is|are|been now? available|released|uploaded on|at|from|to|for`,
    `submission|paper|abstract|registration|application deadline|deadlines|due`,
    `important dates`,
    `program|programme|organizing|steering committee`,
    `multiple copies`,
    `job opening|posting|opportunity`,
    `are invited|hiring`,
    `register now|today|here`,
  ],
} as const;

export type PhraseKind = keyof typeof PHRASES;

/** In a subject, these are enough to tell news from a report. */
export const NEWS_SUBJECT =
  /\b(?:announc\w+|ann|cfp|call for|deadlines?|webinar|workshop|conference|symposium|minisymposium|summer school|course|meetup|survey|invitation|reminder|bof|postdoc\w*|vacancy|position|released?|new (?:package|version|book)|available|minutes|agenda)\b/i;

/** A few words before a verdict, one of these turns it round. */
export const NEGATIONS = "not no never nothing neither nor none unable without".split(" ");

/** Earlier in a clause, one of these makes a verdict a hope, a plan or a condition. */
export const HEDGES =
  "if whether unless until hope hopefully should would will ll might may could how try trying want need expect wish supposed who".split(
    " ",
  );

/** After "it works", one of these starts the part that does not. */
export const CONTRASTS = "but however while whereas although though except".split(" ");
