import { holds } from "@/lib/body/may-match";
import type { Text } from "@/lib/body/text";
import { type Product, PRODUCTS } from "@/lib/mpi/products";
import { type Finder, type Found, type Passage, phrases } from "./finder";

const NUMBER = String.raw`\d{1,4}(?:\.\d{1,5}){0,4}(?:\.[xX]\b|[.-]?(?:rc|alpha|beta)\d{0,2}(?![a-z])|[abp]\d{1,2}(?!\d)|[ab](?![a-z\d]))?`;
const NOT_A_QUANTITY = String.raw`(?![.,]?\d|[ ]?(?:%(?![a-z])|[kmg]i?b\b|[gm]hz|x\b|-?bit|(?:times|nodes|cores|procs|processes|ranks|years?|days|sec|seconds|us|ms)\b))`;
const VERSION = `(?<version>(?!\\d+[c-z])${NUMBER})${NOT_A_QUANTITY}`;

const WHOSE = String.raw`(?: (?:here|installed|in use|used|(?:that )?(?:I|we)(?:'m|'re| am| are)? (?:us|run|hav)[a-z]{0,4}))?`;
/** Between a product and its version: a package's suffix, a module's folders, a banner's brackets, or some words. */
const BETWEEN = [
  String.raw`(?:-(?:bin|dev|devel|common|libs|gnu\d*|ohpc|default|aws|ib|cma|rdmacm|tools|runtime|doc|slurm[a-z]{1,4}|libpmi)|[.:](?:x86_64|amd64|aarch64|arm64)){0,3}`,
  String.raw`(?:(?:\/(?:gcc|gnu|intel|pgi|64)){1,2}(?=\/\d)|\)|'s|[,:](?= (?:version|release))| \([^()]{1,60}\)(?= \d+\.\d))?`,
  String.raw`(?:(?: |[_-])\(?(?:(?:library|runtime|driver|stack) )?(?:versions?|configure|releases?|ver\.?|rel\.?)(?:${WHOSE} (?:is|was|are))?|${WHOSE} is)?`,
  String.raw`(?:[/_-]|@=?| ?[:=]=? ?| \(?| (?:-|[-=]>|\|) )?(?:["'\x60](?=v?\d+\.\d))?(?:v\.? ?)?`,
].join("");
const SPELLINGS = PRODUCTS.map(({ spelling }) => spelling.source).join("|");
const NAMED = phrases([`(?<![a-z])(?<product>${SPELLINGS})${BETWEEN}${VERSION}`], "gi");
const NAMED_AFTER = phrases(
  [
    String.raw`(?=\d\d?\.\d)(?<![\w./-](?<!\bv))${VERSION}(?:(?:-[\w.-]{1,30})? (?=(?:linux )?kernel)| (?:(?:series|release|version|branch) )?of )(?<product>${SPELLINGS})\b`,
  ],
  "gi",
);
const ANOTHER = phrases(
  [String.raw`(?:,? \(?(?:and|&|or|to|vs\.?|through)|,|[ ]?\/) ?v?(?=\d+\.[\dx])${VERSION}`],
  "y",
);
const WHOLE_SPELLINGS = PRODUCTS.map((product) =>
  phrases([`^(?:${product.spelling.source.replace(/\(\?=.*?\)(?=\)|$)/g, "")})$`], "i"),
);

/** Banners and forms that name no product beside the number. */
const UNNAMED: readonly [product: string, pattern: RegExp, needs?: RegExp][] = [
  [
    "openmpi",
    phrases(
      [String.raw`What version of Open MPI are you using\?(?: \([^)]{0,120}\))? \W{0,3}v?${VERSION}`],
      "g",
    ),
  ],
  ["openmpi", phrases([String.raw`\bIdent string: ${VERSION}`], "g")],
  ["ucx", phrases([String.raw`# (?:Library version:|Version) ${VERSION}`], "g"), /ucx|libucs|API headers/i],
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
    /(?<![\w./-])(?<!(?:x86_64|noarch)\s+)(?<version>[2-6]\.\d+\.\d+)-\d{2,4}(?:[\d.]{0,12}\.el\d|-generic)/g,
  ],
];

/** On an MPI's own list, a number of the right shape with no other name before it is that MPI's. */
const BARE_IN_SUBJECT = phrases(
  [
    String.raw`(?:^|\] |: |\b(?:in|with|on|of|for|to|from|since|and|vs\.?|under) |\(|(?<![\w.] ?)(?=v)| (?=v))v?(?=\d\.[\dx])${VERSION}`,
  ],
  "gi",
);
const BARE_IN_BODY = phrases(
  [
    String.raw`\b(?:in|with|to|from|since|using|running|run|use|tried|try|on) (?:version )?v?(?=\d\.\d+\.[\dx])${VERSION}`,
  ],
  "gi",
);
const MARKED_IN_BODY = phrases(
  [
    String.raw`(?:(?:^|[.!?] |\b(?:have|is|was|the|and|but) )(?:version v?|v)|\bthe (?=\S{3,8} (?:series|release|branch|tarball)))(?=\d\.\d+\.[\dx])${VERSION}`,
  ],
  "gi",
);
const ANY_PRODUCT = phrases(
  [
    `(?<![a-z])(?:${SPELLINGS}|firmware|fw|driver|glibc|python|auto(?:conf|make)|libtool|cmake|xcode|hdf5|netcdf)(?![a-z])`,
  ],
  "gi",
);

/** Since 2.0, no series of Open MPI has gone past x.1. */
const NO_OPEN_MPI_SERIES = /^[2-9]\.[2-9]/;
const MLNX_RELEASE = /^-\d\.\d+\.\d+(?:\.\d+)?/;
const INTEL_UPDATE = /^\s+Update\s+(\d+)/i;

function productSpelt(spelling: string): Product | undefined {
  return PRODUCTS[WHOLE_SPELLINGS.findIndex((pattern) => pattern.test(spelling))];
}

function* versionsFrom(text: Text, product: Product | undefined, match: RegExpExecArray): Iterable<Found> {
  let [version, end] = [match.groups?.version, match.index + match[0].length];
  // Debian keeps the components of every release since 3.0 in `openmpi3/`.
  if (/mpi\d$/i.test(match[0]) && text.after(end, 1) === "/") return;
  while (product && version && product.shape.test(version)) {
    const following = text.after(end, 30);
    const release = product.name.endsWith("ofed") ? MLNX_RELEASE.exec(following)?.[0] : undefined;
    const update = product.name === "intelmpi" ? INTEL_UPDATE.exec(following)?.[1] : undefined;
    const value = version.toLowerCase() + (release ?? "") + (update ? `.${update}` : "");
    const name = release ? "mlnx_ofed" : product.name;
    yield { kind: "version", name, value, offset: end - 1, span: [match.index, end] };
    ANOTHER.lastIndex = end + (release?.length ?? 0);
    version = ANOTHER.exec(text.value)?.groups?.version;
    end = ANOTHER.lastIndex;
    if (/^\s+kernel/.test(text.after(end, 10))) return;
  }
}

function* bareVersions({ text, isSubject, listProduct }: Passage): Iterable<Found> {
  const product = PRODUCTS.find(({ name }) => name === listProduct);
  if (!product || (listProduct === "mvapich" && !isSubject)) return;
  const patterns = isSubject ? [BARE_IN_SUBJECT] : [BARE_IN_BODY, MARKED_IN_BODY];
  for (const match of patterns.flatMap((pattern) => [...text.matches(pattern)])) {
    if (listProduct === "openmpi" && NO_OPEN_MPI_SERIES.test(match.groups?.version ?? "")) continue;
    const sentence =
      text
        .before(match.index + match[0].search(/\d/), 100)
        .split(/[.?!]\s/)
        .at(-1) ?? "";
    const named = sentence.match(ANY_PRODUCT)?.at(-1);
    const isOwn = !named || productSpelt(named) === product;
    const isNamedAfter = /^\S*\s+(?:kernel|of\b)|^\.\d/.test(text.after(match.index + match[0].length, 20));
    if (isOwn && !isNamedAfter && (match.groups?.version?.split(".").length ?? 0) < 4)
      yield* versionsFrom(text, product, match);
  }
}

export const versions: Finder = {
  hints: ["gcc version", "(GCC)", "clang version", "Using Valgrind-", "Linux version"],
  *find(passage) {
    const { text } = passage;
    for (const pattern of [NAMED, NAMED_AFTER])
      for (const match of text.matches(pattern, /\d/))
        yield* versionsFrom(text, productSpelt(match.groups?.product ?? ""), match);
    for (const [name, pattern, needs] of UNNAMED) {
      if (needs && !holds(needs, text.value)) continue;
      const product = PRODUCTS.find((each) => each.name === name);
      for (const match of text.matches(pattern)) yield* versionsFrom(text, product, match);
    }
    yield* bareVersions(passage);
  },
};
