// The ways in which a version is written. Each has the group `version`, and `product` where it names one.
import { PRODUCTS } from "@/lib/model/mpi/products";
import { phrases } from "./finder";

const NUMBER = String.raw`\d{1,4}(?:\.\d{1,5}){0,4}(?:\.[xX]\b|[.-]?(?:rc|alpha|beta)\d{0,2}(?!\d|[a-z](?!\d))|[abp]\d{1,2}(?!\d)|[ab](?![a-z\d]))?`;
const NOT_A_QUANTITY = String.raw`(?![.,]?\d|[ ]?(?:%(?![a-z])|[kmg]i?b\b|[gm]hz|x\b|-?bit|(?:times|nodes|cores|procs|processes|ranks|years?|days|sec|seconds|us|ms)\b))`;
const VERSION = `(?<version>(?!\\d+[c-z])${NUMBER})${NOT_A_QUANTITY}`;

const WHOSE = String.raw`(?: (?:here|installed|in use|used|(?:that )?(?:I|we)(?:'m|'re| am| are)? (?:us|run|hav)[a-z]{0,4}))?`;
const CHANGED = "(?:(?:up|down)graded|updated)";
const LINKING_WORDS = [
  String.raw`(?: |[_-])\(?(?:(?:library|runtime|driver|stack) )?(?:versions?|configure|releases?|ver\.?|rel\.?)(?:${WHOSE} (?:is|was|are|such as))?`,
  `${WHOSE} is(?: at)?`,
  ` (?:was|got|(?:has|had) been) ${CHANGED} (?:from|to)`,
  String.raw` (?:from|to)(?= v?\d+\.\d)(?<=${CHANGED} (?:[^.?!]|\.\d){1,80})`,
];
/** Between a product and its version: a package's suffix, a module's folders, a banner's brackets, or some words. */
const BETWEEN = [
  String.raw`(?:-(?:bin|dev|devel|common|libs|gnu\d*(?!\d)|intel|ohpc|default|aws|ib|cma|rdmacm|tools|runtime|doc|slurm[a-z]{1,4}|libpmi)|[.:](?:x86_64|amd64|aarch64|arm64)){0,3}`,
  String.raw`(?:(?:\/(?:gcc|gnu|intel|pgi|64|opt|dbg|debug)){1,2}(?=\/\d)| ?\)|'s|[,:](?= (?:version|release))| \([^()]{1,60}\)(?= \d+\.\d))?`,
  `(?:${LINKING_WORDS.join("|")})?`,
  String.raw`(?:[/_-]|@=?| ?(?:[:=]=?|>=) ?| \(?| (?:-|[-=]>|\||at(?= \d+\.\d+\.\d)) )?(?:(?:["'\x60]|\*\*|version )(?=v?\d+\.\d))?(?:v\.? ?)?`,
].join("");
const SPELLINGS = PRODUCTS.map(({ spelling }) => spelling.source).join("|");
export const NAMED = phrases([`(?<![a-z])(?<product>${SPELLINGS})${BETWEEN}${VERSION}`], "gi");
/** "Version 1.8 of Open MPI", "a 2.6.32 kernel". */
export const NAMED_AFTER = phrases(
  [
    String.raw`(?=\d\d?\.\d)(?<![\w./-](?<!\bv))${VERSION}(?:(?:-[\w.-]{1,30})? (?=(?:linux )?kernel)| (?:(?:series|release|version|branch) )?of )(?<product>${SPELLINGS})\b`,
  ],
  "gi",
);
const AFTER_AN_ARTICLE = String.raw`(?<=\b(?:the|an?|our|my|stock|over|using|use[sd]?|runs?|running|have|installed|built|tried)\s)`;
const BEFORE_AN_MPI = String.raw`(?<=^|[.:]\s|[(\]]\s?|\b(?:with|on|in|under|and|to|from|is)\s)(?=\S{3,12} (?:open[\s-]?mpi|ompi|mvapich|mpich))`;
/**
 * "The 4.1.2 Open MPI", "with 2.3.7 MVAPICH2". After any other word the number may be that word's, as in
 * "Python 3.1.4 openmpi bindings", and in "with 1.10.2 UCX fails" it is the list's own MPI's.
 */
export const NAMED_RIGHT_AFTER = phrases(
  [
    String.raw`\b(?=v?\d\d?\.\d)(?:${AFTER_AN_ARTICLE}|${BEFORE_AN_MPI})v?${VERSION} (?<product>${SPELLINGS})\b(?![/_-]?v?\d|:? (?:version |v)?\d)`,
  ],
  "gi",
);
/** The next of a list: "4.0.1, 4.0.2 and 4.1.0". */
export const ANOTHER = phrases(
  [String.raw`(?:,? \(?(?:and|&|or|to|vs\.?|through)|,|[ ]?\/) ?v?(?=\d+\.[\dx])${VERSION}`],
  "y",
);
/** Banners and forms that name no product beside the number. */
export const UNNAMED: readonly [product: string, pattern: RegExp, needs?: RegExp][] = [
  [
    "openmpi",
    phrases(
      [
        String.raw`\b(?:Ident string: |API v[\d.]+, Component v|ompi:version:full:|repo[ _]rev(?:ision)?:? v(?=\d\.\d+\.\d))${VERSION}`,
      ],
      "g",
    ),
  ],
  [
    "ucx",
    phrases(
      [String.raw`(?:# (?:Library version:|API headers version:|Version)|UCX INFO Version) ${VERSION}`],
      "g",
    ),
    /ucx|libucs|API headers/i,
  ],
  [
    "kernel",
    phrases(
      [
        String.raw`(?:\bLinux (?![Rr]elease)[\w.-]{1,60}|uname -r|[Tt]ainted:?(?: [A-Z]{1,4}){0,5}) (?=[2-7]\.\d+\.\d)${VERSION}`,
      ],
      "g",
    ),
  ],
  [
    "kernel",
    /(?<![\w./-])(?<!(?:x86_64|noarch)\s{1,80})(?<version>[2-6]\.\d+\.\d+)-\d{2,4}(?:[\d.]{0,12}\.el\d|-generic)/g,
  ],
];

/** Words that name no program, so that the number after them is not theirs. */
const PLAIN_WORDS = [
  "in|with|to|from|since|on|at|under|against|between|for|of|than|unlike|like|over|as|until|after|before",
  "and|or|but|while|whereas|when|because|that|if|so|vs|versus|however|unfortunately|though",
  "the|an?|our|my|this|both|n?either|only|even|also|now|still|just|not|namely|currently",
  "is|was|are|be|have|has|had|got|know|use[sd]?|runs?|ran|try|built|build|install|test|compile|[a-z]{2,}(?:ed|ing)",
  "latest|current|stable|system|stock|new(?:er|est)?|old(?:er)?|recent|default|official|vanilla|plain",
  "mpi|mpirun|mpiexec",
].join("|");
/** What stands between a name and its number, and says nothing of whose that is. */
const FILLER = String.raw`(?:[\s,:=("'\x60*]|\b(?:versions?(?:\s(?:is|was))?|ver\.?|release|candidate|installation|tarball|branch|series|library|package))`;
const FILLER_AT_THE_END = new RegExp(`${FILLER}{1,40}$`, "i");
const NAMES_NOTHING = new RegExp(
  String.raw`(?:^|[.!?\]]|\s-|\d\.\d\w*|(?<![\w/.-])(?:${PLAIN_WORDS}))$`,
  "i",
);
const NAME_IS = /(?<![\w-]|Open\s)(?!\w*MPI)[A-Z]\w*[A-Z]\w*\s(?:is|was)\s$/;
/** A paragraph, or a form's field, owes nothing to the line above. */
const FRESH_START = /\n\n|\n\W*Version/;

/** Whether the text before a number ends in no name, as "we run version" does and "GROMACS version" does not. */
export function endsInNoName(lead: string): boolean {
  const filler = FILLER_AT_THE_END.exec(lead)?.[0] ?? "";
  if (NAME_IS.test(lead)) return false;
  return FRESH_START.test(filler) || NAMES_NOTHING.test(lead.slice(0, lead.length - filler.length));
}

/** A folder below the project's own, as in /opt/openmpi/intel/14.0/1.8.4. */
export const IN_A_FOLDER = phrases(
  [String.raw`\/open-?mpi(?:\/[\w.-]{1,30}){1,3}\/(?=\d\.\d+\.\d+\/(?:bin|lib|include))${VERSION}`],
  "gi",
);
/** The answer to the tracker's question, up to the next heading, and each version in it. */
export const FORM_ANSWER = phrases(
  [
    /(?:What version of Open MPI are you using\?(?: \([^)]{0,120}\))?|# Version of Open MPI:?)((?:(?!\n#)[^]){1,300})/,
  ],
  "g",
);
export const ANY_VERSION = phrases([String.raw`(?<![\w./-])(?:v\.?)?(?=\d\.[\dx])${VERSION}`], "gi");
/** A name that a bare number later in its sentence would belong to. */
export const ANY_PRODUCT = phrases(
  [
    `(?<![a-z])(?:${SPELLINGS}|firmware|fw|driver|glibc|python|auto(?:conf|make)|libtool|cmake|xcode|hdf5|netcdf)(?![a-z])`,
  ],
  "gi",
);
