// Turns a report and a commit message into the same terms, so that "in-place" meets MPI_IN_PLACE.
import { stemOf, significantWords } from "@/lib/analysis/match/vocabulary";
import { canonicalFrame } from "@/lib/model/mpi/aliases";
import { baseName, memoize } from "@/lib/platform/text";

/** A word, or a name such as `MPI_File_open`, `btl/tcp`, `in-place` or `pml_ucx.c`. */
const TOKEN = /[A-Za-z\d]+(?:(?:_+|[/-]|\.(?=[A-Za-z]))[A-Za-z\d]+)*/g;
const SOURCE_FILE = /[^/.]\.(?:[ch]|cc|cpp|inl|f90|m4|am|in|pl|py|java|txt)$/i;
const MAX_TOKEN_CHARS = 200;
/** Of a long path, the end tells which file it is, and the start where somebody built it. */
const MAX_FOLDERS = 4;
/** Nearly every name starts with one of these. */
const PREFIX = /^(?:p?mpi|mca|ompi|opal|orte|prte|src)$/;
const NUMBER = /^(?:v?\d+[a-z]?\d*|0x\w+)$/;
/** What MPI is built with. A new release of one of these often breaks the build, and the fix names that release. */
const DEPENDENCIES =
  `gcc gfortran clang flang llvm xcode macos pgi java jdk python glibc autoconf automake libtool
  cuda rocm ucx pmix hwloc libevent libfabric slurm lustre`.split(/\s+/);
const DEPENDENCY_RELEASE = new RegExp(
  String.raw`(${DEPENDENCIES.join("|")})[ -]?v?(\d{1,2})(\.\d{1,2})?(?![\da-z])`,
  "gi",
);

export type Token = {
  text: string;
  isName: boolean;
  /** For a name: the whole of it, each two parts in a row, and each part. */
  terms: string[];
  /** The stems at its ends, by which it is paired with its neighbours. Null for a stop word. */
  first: string | null;
  last: string | null;
};

const isSignificant = (word: string) =>
  !NUMBER.test(word) && !PREFIX.test(word) && significantWords(word).length > 0;

export const fileTerm = (path: string): string => `/${baseName(path).toLowerCase().replace(/\.in$/, "")}`;
export const nameTerm = (name: string): string => canonicalFrame(name).toLowerCase();
export const pairTerm = (first: string, second: string): string => `${first}+${second}`;

const tokenOf = memoize((whole): Token => {
  const text = whole.split("/").slice(-MAX_FOLDERS).join("/");
  const isFile = SOURCE_FILE.test(text);
  const pieces = (isFile ? text.replace(/\.[^/]*$/, "") : text).split(/[/.-]/);
  const names = pieces.filter((piece) => piece.includes("_")).map(nameTerm);
  const parts = pieces
    .flatMap((piece) => (piece.includes("_") ? nameTerm(piece) : piece.toLowerCase()).split("_"))
    .filter((part) => part && !PREFIX.test(part));
  const stems = parts.map(stemOf);
  const words = parts.map((part) => (isSignificant(part) ? stemOf(part) : null));
  const pairs = stems.slice(1).flatMap((stem, at) => {
    const before = stems[at] ?? "";
    return NUMBER.test(stem) || NUMBER.test(before) ? [] : pairTerm(before, stem);
  });
  return {
    text,
    isName: isFile || names.length > 0 || text.includes("/"),
    terms: [
      ...new Set([
        ...(isFile ? [fileTerm(text)] : []),
        ...names,
        ...pairs,
        ...words.filter((word) => word !== null),
      ]),
    ],
    first: words[0] ?? null,
    last: words.at(-1) ?? null,
  };
});

/** "Xcode15" meets "XCode 15.0". A first number of 0 or 1 says nothing without the second. */
function releaseTokens(text: string): Token[] {
  return [...text.matchAll(DEPENDENCY_RELEASE)].map(([whole, name = "", major = "", minor = ""]) => {
    const terms = [pairTerm(name.toLowerCase(), Number(major) > 1 ? major : major + minor)];
    return { text: whole, isName: false, terms, first: null, last: null };
  });
}

/** The words and names of a text, and each two that follow each other, as in "message size" and "GCC 14". */
export function tokensIn(text: string): Token[] {
  const tokens = releaseTokens(text);
  let before: Token | undefined;
  let end = 0;
  for (const { 0: whole, index } of text.matchAll(TOKEN)) {
    const token = whole.length > MAX_TOKEN_CHARS ? undefined : tokenOf(whole);
    if (token) tokens.push(token);
    if (before?.last && token?.first && index - end === 1) {
      const terms = [pairTerm(before.last, token.first)];
      tokens.push({ text: `${before.text} ${token.text}`, isName: false, terms, first: null, last: null });
    }
    before = token;
    end = index + whole.length;
  }
  return tokens;
}

export const termsIn = (text: string): string[] => tokensIn(text).flatMap(({ terms }) => terms);
