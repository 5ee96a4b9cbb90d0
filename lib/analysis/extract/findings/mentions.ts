import { OPEN_MPI, tagOf } from "@/lib/model/mpi/components";
import { CALL_SIGNS, tagBySign, WEIGHT, WORD_SIGNS } from "@/lib/model/mpi/evidence";
import { tagInName, tagOfPath } from "@/lib/model/mpi/identifiers";
import { oneLine } from "@/lib/platform/text";
import { COMMIT_LINE, type Passage, phrases } from "./finder";

export type Mention = { tag: string; weight: number; reason: string; offset: number };

const FRAMEWORK =
  "btl|pml|mtl|osc|coll|spml|plm|oob|ras|rmaps|fcoll|sharedfp|smsc|gds|io|fs|op|memory|mpool|rcache|shmem|fbtl|accelerator";
/** Not inside a path, an option, a variable or a list of values. */
const START = String.raw`(?<![\w/.=^,@$-])`;
const END = String.raw`(?![\w/=@]|[.,-]\w)`;
const COMPONENT_FORMS = [
  String.raw`(?<!mca["']? )(?<framework>${FRAMEWORK})(?:[/:_]|[ ]["']?)(?<component>\w{2,15})${END}`,
  String.raw`(?<before>\w{2,15}|shared[\s-]memory)["'\x60]? (?=(?<after>${FRAMEWORK})s?${END})`,
  String.raw`(?<identifier>(?:mca|ompi)_[a-z]+_\w{2,80})(?![\w/=@])`,
];
const COMPONENT = phrases([String.raw`\b(?=\w)${START}(?:${COMPONENT_FORMS.join("|")})`], "gi");
const NAMES_A_FRAMEWORK = new RegExp(String.raw`\b(?:(?:${FRAMEWORK})s?\b|(?:mca|ompi|${FRAMEWORK})_)`, "i");
const FRAMEWORK_FOLLOWS = new RegExp(String.raw`^\s(?:${FRAMEWORK})\b`, "i");
const FRAMEWORK_PRECEDES = new RegExp(String.raw`\b(?:${FRAMEWORK})[\s/]$`, "i");
const WORDS = WORD_SIGNS.map(([pattern]) => pattern.source.slice(1, -1)).join("|");
const WORD = new RegExp(String.raw`\b(?=${WORDS})${START}(?<!mca\s\w+\s)(?:${WORDS})${END}`, "gi");
const WORD_IN_SUBJECT = new RegExp(String.raw`(?<![\w^[]|without-)(?:${WORDS})(?![a-z])`, "gi");

/** Lists of all that is installed or mapped, and a component search's chatter. */
const INVENTORY =
  /^\s*(?:MCA |mca:|(?:configure:\d+: )?checking |Making |make\[|libtool:|.{0,20}--- MCA|\+\+\+ |\[[\w.-]+:\d+\]|Module: |\d+\) )|^[\da-f]+-[\da-f]+ | => |\(MCA v|: (?:yes|no)$/;
const CLEARED =
  /^(?:\S+\s+){1,3}(?:(?:is|was)\s+(?:disabled|excluded|fine|ok|not\s+(?:used|built|involved))|works)\b|^\S+\s+(?:disabled|excluded|unloaded|removed|(?:turned\s+)?off)\b/i;
const DENIED =
  /(?:\b(?:no|not|without|disabl\w+|exclud\w+|instead of|than|try|tried)|n't)\s+(?:\w+\s+){0,2}["']?$/i;

const TROUBLE = String.raw`(?:hang|hung|crash|leak|segfault|corrupt|deadlock|stall|fail|abort|broken|bugs?\b)`;
const ANY_TROUBLE = new RegExp(
  String.raw`\b(?:${TROUBLE}|err|warn|assert|signal|segm|problem|issue|trouble|wrong|incorrect|invalid|slow|stuck|regress|unable|cannot|not\b)|n't\b`,
  "gi",
);
/** "Vader segfaults" and "the hcoll component", unlike a name in passing. */
const BLAMED_AFTER = phrases(
  [
    String.raw`^ (?:component|module|transport|errors?|warnings?|failures?)\b|^ (?:(?:is|was|seems|to|be|keeps|still|also|then) ){0,3}${TROUBLE}`,
  ],
  "i",
);
const BLAMED_BEFORE = phrases(
  [String.raw`(?:${TROUBLE}|problem(?= in))\w* (?:is )?(?:only )?(?:in|inside|with) (?:the )?$`],
  "i",
);
const WITH_IT = /(?:^|[.;\n]\s*)(?:only\s+)?(?:with|using)\s+$/i;
const TROUBLE_FOLLOWS = new RegExp(String.raw`^(?:(?!\b(?:but|no|not)\b)[^.;])*${TROUBLE}`, "i");

function isBlamed(before: string, after: string): boolean {
  return (
    BLAMED_AFTER.test(after) ||
    BLAMED_BEFORE.test(before) ||
    (WITH_IT.test(before) && TROUBLE_FOLLOWS.test(after))
  );
}

/** A framework in plain words. UCX and libfabric have transports of the same names. */
const PARAPHRASES: readonly [framework: string, pattern: RegExp][] = [
  [
    "btl",
    phrases(
      [/\b(?<!(?:ucx|libfabric|psm2?)(?:'s)? )(shared[\s-]memory|tcp) (?:transport|component)\b/],
      "gi",
    ),
  ],
  ["btl", /(?<![\w/])ob1\/(\w{2,15})\b(?!\/)/g],
  ["mtl", /(?<![\w/])cm\/(\w{2,15})\b(?!\/)/g],
  ["coll", phrases([/\b(\w{2,15}) collectives? (?:component|module)\b/], "gi")],
  ["osc", phrases([/\bone-sided (\w{2,15}) component\b/], "gi")],
  ["osc", phrases([/\b(\w{2,15}) one-sided component\b/], "gi")],
];
/** A parameter that is set in words, and the files that vader leaves behind. */
const SET_IN_WORDS = phrases(
  [/\b(?:[Ss]etting|I set) ["'`]?([a-z]+_[a-z\d]+_\w{2,80})["'`]? to\b|\b(vader)_segment\./],
  "g",
);

/** Where make stopped. The compiler's own line often names only a header, or a file with no folder. */
const FAILED_FOLDER = phrases([/\] Error \d+ g?make\[\d+\]: Leaving directory [`'](\S{1,300})'/], "g");

/** A subject that names a parameter is about its component. A body names many in passing, and must call it one. */
const PARAMETER = new RegExp(String.raw`\b(?:${FRAMEWORK})_[a-z\d]+_\w{2,80}`, "g");
const CALLED_A_PARAMETER = /^\W{1,3}(?:mca\s+)?(?:param|option|setting)/i;

/** Words that are too loose to blame anything outside a subject, but for MPI-IO, which few name in passing. */
const TOPICS: readonly [tag: string, pattern: RegExp][] = [
  ["osc", /\b(?:one-?sided|RMA|OSC)\b/gi],
  ["io", /\bMPI[ -]?I\/?O\b|\bfile[ _]views?\b/gi],
  ["coll", /\bcollectives?\b(?! (?:write|read|file|I\/?O|abort))|\bmca\/coll\b/gi],
  [
    "coll",
    /(?<![a-z])(?:i_?)?(?:all(?:gatherv?|reduce|toall[vw]?)|bcast|(?:gather|scatter)v|reduce_scatter)\b/gi,
  ],
  ["osc", /\bWin_[a-z]+/g],
  [
    "rmaps",
    /\b(?:(?:map|bind|rank)-(?:by|to)|by(?:node|slot|core|socket)|slot-list|cpus-per-\w+|npersocket)\b/gi,
  ],
  ["rmaps", /\b(?:core|cpu|socket|process(?:or)?|numa|report)[ -]bindings\b/gi],
  ["rmaps", /(?<!(?:java|fortran|\+\+|python|f\d\d|language) )\b(?:binding|affinity|pinning)\b/gi],
  [
    "rmaps",
    /\b(?:(?:process|rank) (?:mapping|placement)|(?:map|bind)s? (?:\w+ )?to (?:socket|core|hwthread|numa))/gi,
  ],
  ["btl/sm", /\bshared[\s-]memory\b/gi],
];
const FRAMEWORK_ALONE = new RegExp(String.raw`${START}(?<!mca\s)(?:btl|pml|mtl|plm|oob|rmaps)${END}`, "gi");
const CALL = /\bMPI_[A-Z_]{3,40}/gi;
const MAX_CALLS = 20;

type Named = { tag: string | null; offset: number; words: string; weight?: number };

function* namedComponents({ text, isSubject }: Passage): Iterable<Named> {
  const tagFor = (framework: string, name: string) =>
    tagOf(framework.toLowerCase(), name.toLowerCase().replace(/^shared\Wmemory$/, "sm"));
  for (const { 0: words, index: offset, groups = {} } of text.matches(COMPONENT, NAMES_A_FRAMEWORK)) {
    const { identifier, framework = groups.after ?? "", component = groups.before ?? "" } = groups;
    const tag = identifier ? tagInName(identifier) : tagFor(framework, component);
    if (!tag?.endsWith("/self") && !/mca["']?\s+$/.test(text.before(offset, 8)))
      yield { tag, offset, words: identifier ? words : `${framework}/${component}`.toLowerCase() };
  }
  for (const { 1: parameter, 2: component = "", index: offset } of text.matches(SET_IN_WORDS))
    yield {
      tag: parameter ? tagInName(parameter) : tagOf("btl", component),
      offset,
      words: parameter ?? component,
    };
  for (const { 0: words, index: offset } of text.matches(PARAMETER, /_/))
    if (isSubject || CALLED_A_PARAMETER.test(text.after(offset + words.length, 20)))
      yield { tag: tagInName(words), offset, words };
  for (const [framework, pattern] of PARAPHRASES) {
    if (framework === "btl" && text.value.includes("UCX_TLS")) continue;
    for (const { 0: words, 1: name = "", index: offset } of text.matches(pattern))
      yield { tag: tagFor(framework, name), offset, words };
  }
}

function* namedLibraries({ text, isSubject }: Passage): Iterable<Named> {
  for (const { 0: matched, index: offset } of text.matches(isSubject ? WORD_IN_SUBJECT : WORD)) {
    const [before, after] = [text.before(offset, 40), text.after(offset + matched.length, 80)];
    // "The UCX OSC" and "btl/ofi" are not about the component that the word alone would mean.
    if (FRAMEWORK_FOLLOWS.test(after) || FRAMEWORK_PRECEDES.test(before)) continue;
    const words = oneLine(matched.toLowerCase());
    const weight = isSubject ? undefined : isBlamed(before, after) ? WEIGHT.prose : WEIGHT.remark;
    yield { tag: tagBySign(WORD_SIGNS, words), offset, words, weight };
  }
}

/** A call points at its framework. Collectives are where every hang shows, so in a sentence they say little. */
function* namedFrameworks({ text, isSubject }: Passage): Iterable<Named> {
  let calls = 0;
  for (const { 0: words, index: offset } of text.matches(CALL)) {
    if (calls++ === MAX_CALLS) break;
    const tag = tagBySign(CALL_SIGNS, words);
    yield {
      tag,
      offset,
      words,
      weight: isSubject ? undefined : tag === "coll" ? WEIGHT.remark : WEIGHT.prose,
    };
  }
  for (const { 0: words, index: offset } of text.matches(FRAMEWORK_ALONE, NAMES_A_FRAMEWORK))
    if (isSubject || BLAMED_BEFORE.test(text.before(offset, 40)))
      yield { tag: words.toLowerCase(), offset, words };
  for (const [tag, pattern] of TOPICS) {
    const [match] = text.matches(pattern);
    const weight = tag === "io" || (isSubject && !tag.includes("/")) ? undefined : WEIGHT.remark;
    if (match) yield { tag, offset: match.index, words: match[0], weight };
  }
}

/** Components, libraries and frameworks that the writer names in a subject or a sentence. */
export function* mentions(passage: Passage): Iterable<Mention> {
  const { text, isSubject, frameLines, inBlock, listProduct } = passage;
  function isSaid(offset: number): boolean {
    const line = text.lineAt(offset);
    if (!line || inBlock[offset] || frameLines.has(line.number) || INVENTORY.test(line.text.slice(0, 200)))
      return false;
    return (
      !COMMIT_LINE.test(line.text) &&
      !DENIED.test(text.before(offset, 40)) &&
      !CLEARED.test(text.after(offset, 50))
    );
  }
  // Trouble that is reported on a library's own list is that library's, until more is known.
  const [trouble] = listProduct === OPEN_MPI ? [] : text.matches(ANY_TROUBLE);
  if (listProduct && trouble)
    yield { tag: listProduct, weight: WEIGHT.prose, offset: trouble.index, reason: "its list" };
  for (const { 1: folder = "", index: offset } of text.matches(FAILED_FOLDER)) {
    // Every run passes through the plumbing, but a build stops in it only for its own faults.
    const [parent = "", name = ""] = folder.split("/mca/").at(-1)?.split("/") ?? [];
    const tag = tagOfPath(`${folder}/`) ?? tagOf(parent, name);
    if (tag) yield { tag, weight: WEIGHT.sourcePath, offset, reason: "its folder does not build" };
  }
  for (const find of [namedComponents, namedLibraries, namedFrameworks]) {
    for (const { tag, offset, words, weight = isSubject ? WEIGHT.subject : WEIGHT.prose } of find(passage))
      if (tag && isSaid(offset))
        yield { tag, weight, offset, reason: `${isSubject ? "subject" : "text"} names ${oneLine(words)}` };
  }
}
