import { holds } from "@/lib/analysis/body/may-match";
import type { Text } from "@/lib/analysis/body/text";
import { type Product, PRODUCTS, SERIES } from "@/lib/model/mpi/products";
import { type Finder, type Found, type Passage, phrases } from "./finder";
import {
  ANOTHER,
  ANY_PRODUCT,
  ANY_VERSION,
  endsInNoName,
  FORM_ANSWER,
  IN_A_FOLDER,
  NAMED,
  NAMED_AFTER,
  NAMED_RIGHT_AFTER,
  UNNAMED,
} from "./version-forms";
import { type Report, reportOf, stanceOfVersion } from "./version-stance";
import { versionCells } from "./version-tables";

/** To tell which product was matched. What a spelling looks ahead for is no part of the match. */
const WHOLE_SPELLINGS = PRODUCTS.map((product) =>
  phrases([`^(?:${product.spelling.source.replace(/\(\?=.*?\)(?=\)|$)/g, "")})$`], "i"),
);

const WORD_AFTER_A_NUMBER = /\d\.\d[\w.-]{0,40}\s{1,40}[a-z]/i;

const FOLLOWS_ANOTHER = /\d\.\d\w*\.?(?:,|,?\s+(?:and|or|&)|\s?\/)\s*(?:open\s?mpi[\s-])?v?$/i;
const MLNX_RELEASE = /^-\d\.\d+\.\d+(?:\.\d+)?/;
const INTEL_UPDATE = /^\s+Update\s+(\d+)/i;

const productNamed = (name: string | null) => PRODUCTS.find((product) => product.name === name);

function productSpelt(spelling: string): Product | undefined {
  return PRODUCTS[WHOLE_SPELLINGS.findIndex((pattern) => pattern.test(spelling))];
}

function* versionsFrom(
  passage: Report,
  product: Product | undefined,
  match: RegExpExecArray,
): Iterable<Found> {
  const { text } = passage;
  let version = match.groups?.version;
  let end = match.index + match[0].length;
  // A lone digit that is joined to the name is part of a package's or a folder's name, as in `openmpi3/`.
  if (/mpi\d$/i.test(match[0])) return;
  while (product && version && product.shape.test(version)) {
    const following = text.after(end, 30);
    const release = product.name.endsWith("ofed") ? MLNX_RELEASE.exec(following)?.[0] : undefined;
    const update = product.name === "intelmpi" ? INTEL_UPDATE.exec(following)?.[1] : undefined;
    const value = version.toLowerCase() + (release ?? "") + (update ? `.${update}` : "");
    const name = release ? "mlnx_ofed" : product.name;
    const said = stanceOfVersion(passage, match.index, end - version.length, end);
    // The first of a list stands for it.
    if (said.stance === "uses" && FOLLOWS_ANOTHER.test(text.before(end - version.length, 60)))
      said.confidence ??= "low";
    yield { kind: "version", name, value, offset: end - 1, ...said };
    ANOTHER.lastIndex = end + (release?.length ?? 0);
    version = ANOTHER.exec(text.value)?.groups?.version;
    end = ANOTHER.lastIndex;
    if (/^\s+kernel/.test(text.after(end, 10))) return;
  }
}

/** Where the number of a match starts. */
const numberAt = (match: RegExpExecArray) => match.index + match[0].search(/\d/);

/** "HCOLL fails in 1.10.1" gives no version of HCOLL, as "the HCOLL that we have is 1.10.1" does. */
const WHERE_IT_HAPPENS =
  /\b(?:in|under|since|(?:build|compil)\w*|(?:fail|hang|crash|work)\w*\s(?:with|on))\s+(?:the\s+)?v?$/i;

/** The product that a number's sentence named last, of those that it fits. Null for some other program. */
function lastNamed(text: Text, match: RegExpExecArray, sentenceEnd: RegExp): Product | null | undefined {
  const version = match.groups?.version ?? "";
  const sentence = text.before(numberAt(match), 100).split(sentenceEnd).at(-1) ?? "";
  return (sentence.match(ANY_PRODUCT) ?? [])
    .map((spelling) => productSpelt(spelling) ?? null)
    .findLast((each) => each?.shape.test(version) ?? true);
}

function fits(product: Product, text: Text, match: RegExpExecArray): boolean {
  const version = match.groups?.version ?? "";
  if (version.split(".").length > 3 || SERIES[product.name]?.test(version) === false) return false;
  return !/^\S*\s+(?:kernel|of\b)|^\.\d/.test(text.after(match.index + match[0].length, 20));
}

/** Two numbers are as likely a measurement, without one of these. */
const CALLED_A_VERSION = phrases(
  [
    /(?:\bversions?\W{1,3}|\bv)\0|\0 (?:series|branch|release|tarball)/,
    /\b(?:on|in|with|using|under|since) \0(?:[.,]\s| (?:and|or|but) [a-z])/, // no unit follows
  ],
  "i",
);
/** The tracker's form gives some. */
const AN_EXAMPLE = /\(e\.g\.,? [^)]*$/;
const THE_STANDARD = /(?:MPI\s|(?:^|\n)MPI version: )[2-5]\.\d$/i;
/** Open MPI alone names its branches so. */
const BRANCH = /^[v`]\d\.(?:\d+\.)?x$/;

/** On an MPI's own list, a number with no other name beside it is that MPI's. `named` holds where the others end. */
function* bareVersions(passage: Report, named: Set<number>): Iterable<Found> {
  const { text, isSubject, listProduct, isPasted } = passage;
  const product = productNamed(listProduct ?? passage.product);
  if (!product || (listProduct === "mvapich" && !isSubject)) return;
  for (const match of text.matches(ANY_VERSION)) {
    const [start, end] = [numberAt(match), match.index + match[0].length];
    if (named.has(end) || !fits(product, text, match)) continue;
    const isBranch = product.name === "openmpi" && BRANCH.test(text.value.slice(start - 1, end));
    const lead = text.before(start, 100);
    // A list belongs to whoever its first number does.
    if (AN_EXAMPLE.test(lead) || FOLLOWS_ANOTHER.test(lead)) continue;
    if (THE_STANDARD.test(text.value.slice(Math.max(0, start - 20), end))) continue;
    const isCalledOne = CALLED_A_VERSION.test(`${lead.slice(-12)}\0${text.after(end, 12)}`);
    const isLikeOne = /\..+\.|[a-z]/.test(match[0]) || isSubject || isCalledOne;
    if (!isBranch && !(isLikeOne && endsInNoName(text.before(match.index, 100)))) continue;
    const owner = lastNamed(text, match, /[.?!]\s|\n\n/);
    // On a list about something else, a number is the MPI's only where its sentence says so.
    const isAssumed = listProduct !== null || isPasted || isBranch;
    const isPlace = WHERE_IT_HAPPENS.test(lead) && !/\d\.\d/.test(lead.split(ANY_PRODUCT).at(-1) ?? "");
    if (owner === product || (isAssumed && (owner === undefined || isPlace || isBranch)))
      for (const found of versionsFrom(passage, product, match)) {
        named.add(found.offset + 1);
        yield found;
      }
  }
}

/** In a table, the column's heading says whose a number is, whatever else its row names. */
function* tabledVersions({ text, listProduct }: Passage): Iterable<Found> {
  for (const { heading, value, offset, ...said } of versionCells(text)) {
    const [spelling] = heading.match(ANY_PRODUCT) ?? [];
    // Under a plain "Version" in any column but the first, each row may be another program's.
    const isOwn =
      /^\W*(?:version|release)\W*$/i.test(heading) && offset === text.startOf(text.indexAt(offset));
    const product = spelling ? productSpelt(spelling) : isOwn ? productNamed(listProduct) : undefined;
    for (const { groups: { version = "" } = {} } of value.matchAll(ANY_VERSION))
      if (product?.shape.test(version))
        yield { kind: "version", name: product.name, value: version.toLowerCase(), offset, ...said };
  }
}

/** The tracker's form asks which version the reporter runs. `tabled` holds the lines that were read as a table. */
function* formAnswers(passage: Report, tabled: ReadonlySet<number>): Iterable<Found> {
  const { text } = passage;
  const product = productNamed("openmpi");
  for (const { 0: matched, 1: answer = "", index } of text.matches(FORM_ANSWER)) {
    for (const match of answer.matchAll(ANY_VERSION)) {
      match.index += index + matched.length - answer.length;
      const owner = lastNamed(text, match, /\n/);
      if (!product || tabled.has(text.indexAt(match.index)) || !fits(product, text, match)) continue;
      if (owner !== undefined && owner !== product) continue;
      for (const found of versionsFrom(passage, product, match))
        yield found.stance === "cures" ? found : { ...found, stance: "uses", confidence: "high" };
    }
  }
}

function* allVersions(passage: Report): Iterable<Found> {
  const { text } = passage;
  const named = new Set<number>();
  const tabled = [...tabledVersions(passage)];
  yield* tabled;
  yield* formAnswers(passage, new Set(tabled.map(({ offset }) => text.indexAt(offset))));
  for (const pattern of [NAMED, NAMED_AFTER, NAMED_RIGHT_AFTER]) {
    for (const match of text.matches(pattern, pattern === NAMED ? /\d/ : WORD_AFTER_A_NUMBER)) {
      for (const found of versionsFrom(passage, productSpelt(match.groups?.product ?? ""), match)) {
        named.add(found.offset + 1);
        yield found;
      }
    }
  }
  for (const [name, pattern, needs] of UNNAMED) {
    if (needs && !holds(needs, text.value)) continue;
    for (const match of text.matches(pattern)) yield* versionsFrom(passage, productNamed(name), match);
  }
  for (const match of text.matches(IN_A_FOLDER)) yield* versionsFrom(passage, productNamed("openmpi"), match);
  yield* bareVersions(passage, named);
}

/** "We run 1.6.5", and a launcher's own banner. */
const IS_RUN =
  /(?:\b(?:I|we)(?:'m|'re| am| are)? (?:currently |now |still )?(?:use|using|run|running|on)\b(?:(?![.?!,]\s)[^]){0,40}|\(Open MPI\) \S+)$/i;

export const versions: Finder = {
  hints: ["gcc version", "(GCC)", "clang version", "Using Valgrind-", "Linux version"],
  find(passage) {
    const all = [...allVersions(reportOf(passage))];
    const plain = all.filter(({ stance, confidence }) => stance === "uses" && !confidence);
    const run = new Set(plain.filter(({ offset }) => IS_RUN.test(passage.text.before(offset, 80))));
    const products = new Set([...run].map(({ name }) => name));
    // Beside the version that the writer says they run, one with no verdict is only mentioned.
    for (const found of plain) if (products.has(found.name) && !run.has(found)) found.confidence = "low";
    return all;
  },
};
