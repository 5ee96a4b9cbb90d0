import { percentDecoded, unwrapLinks } from "@/lib/analysis/body/characters";
import { isFull } from "@/lib/analysis/body/rewrap";
import type { Text } from "@/lib/analysis/body/text";
import { type Finder, type Found, phrases } from "./finder";

const REPO = String.raw`([A-Za-z\d][\w-]{0,38}\/[\w.-]{1,100})`;
const GITHUB = new RegExp(
  String.raw`^(?:https?:\/\/)?(?:www\.)?github\.com\/${REPO}\/(pulls?|issues)\/(\d{1,7})(?!\d)`,
  "i",
);
const ADDRESS = /https?:\/(?=[/\n])|(?<![\w/.])(?:www\.)?github\.com\//g;
const SHORTHAND = new RegExp(String.raw`(?<![\w/.:@=-])(?=[A-Za-z])${REPO}#([1-9]\d{0,6})\b`, "g");
const PULL_REQUEST = String.raw`(?:PR|GH)-|(?:PRs?|pr(?= ?#?\d{4})|[Pp]ull [Rr]equests?) ?#?`;
const ISSUE = String.raw`[Ii]ssues?(?: ?#| (?=\d{4})|(?<=[Hh]ub \w+) )`;
const NUMBERS = String.raw`\d{2,6}(?:(?:, |,? and )#\d{2,6}|(?:, |,? and )\d{4,5})*`;
/** "PR 123", "UCX issue #123", "PRs 1234 and 1240". "Issue 12" alone is as likely a digest's. */
const BARE = phrases(
  [
    String.raw`(?:\b(?<project>[\w-]{1,20}(?: MPI)?) )?\b(?:${PULL_REQUEST}|${ISSUE})(?<numbers>${NUMBERS})\b(?![.,/-]\d)`,
  ],
  "g",
);

/** A number sign alone, which the words just around it must vouch for. */
const NUMBER_SIGN = /#(?<![^\s(]#)([1-9]\d{2,4})\b(?![.,/-]\d)/g;
const TRACKED_BEFORE = phrases(
  [
    /\b(?:PRs?|pull requests?|issues?|github|backport\w*)\b[^.?!]{0,50}?(?:\b(?:is|was|as|in|at|of|see|and) |[,:] |\()$/,
    /\b(?:(?:fix|address|resolv|track|merg|fil|report|introduc|revert)ed (?:\w+ )?(?:in|by|as|with|via|under)|duplicate of) $/,
  ],
  "i",
);
const TRACKED_AFTER = phrases([/^\)?,? (?:(?:which|was|is|has|been|got) ){1,3}merged|^ on github/], "i");
/** Before GitHub, Open MPI's tickets and revisions were numbered too. */
const OTHER_NUMBERING = /\b(?:trac|tickets?|bugzilla|jira|svn|r\d{4,5})\b/i;

const REPOS = new Map([
  ["openmpi", "open-mpi/ompi"],
  ["ompi", "open-mpi/ompi"],
  ["ucx", "openucx/ucx"],
  ["libfabric", "ofiwg/libfabric"],
  ["pmix", "openpmix/openpmix"],
  ["prrte", "openpmix/prrte"],
  ["hwloc", "open-mpi/hwloc"],
  ["mpich", "pmodels/mpich"],
]);
const SHORT_NAME = new RegExp(
  String.raw`(?<![\w/.-])(${[...REPOS.keys()].join("|")})#([1-9]\d{1,5})\b`,
  "gi",
);
const OTHER_TRACKER =
  /^(?:gcc|gfortran|llvm|clang|trac|bugzilla|slurm|freebsd|netbsd|jira|spack|easybuild|petsc)$/;
const MAX_WRAPS = 4;

const link = (repo: string, number: string, offset: number): Found => ({
  kind: "link",
  name: repo.toLowerCase(),
  value: String(Number(number)),
  offset,
});

/** A number that an address nearby explains is not guessed at. */
const isExplained = (text: Text, offset: number, number: string) =>
  text.after(offset, 300).includes(`/${number}`);

/** Reads an address on over line ends for as long as it is not yet that of a PR or an issue. */
function citedAt(text: Text, offset: number): Found | null {
  let address = "";
  let cutShort: Found | null = null;
  for (const line of text.after(offset, 1200).split(/\n+/, MAX_WRAPS)) {
    const token = /^\s*(\S*)/.exec(line)?.[1] ?? "";
    address += token;
    const plain = percentDecoded(unwrapLinks(address));
    const [matched, repo, folder, number = ""] = GITHUB.exec(plain) ?? [];
    const linkKind = folder?.toLowerCase() === "issues" ? "issue" : "pull";
    // A gateway's address goes on past the number, so one that ends with it may have been cut inside it.
    if (repo && matched === plain && /\?u(?:rl)?=[^&]*$/.test(address))
      cutShort = { ...link(repo, number, offset), linkKind };
    else if (repo) {
      const isCut =
        matched === plain &&
        address === line &&
        isFull(text.lines, text.indexAt(offset)) &&
        number.length < 4;
      const rest = isCut ? /^\n(\d{1,4})\b/.exec(text.after(offset + address.length, 8))?.[1] : "";
      return { ...link(repo, number + (rest ?? ""), offset), linkKind };
    }
    if (token !== line.trim()) break;
  }
  return cutShort;
}

/** "Fixed by #7123", and not "rank #128". */
function* numberSigns(text: Text, repo: string): Iterable<Found> {
  for (const { 0: matched, 1: number = "", index } of text.matches(NUMBER_SIGN)) {
    const before =
      text
        .before(index, 80)
        .split(/[.?!]\s/)
        .at(-1) ?? "";
    const after = text.after(index + matched.length, 40).split(/[.?!]\s/)[0] ?? "";
    const words = before.toLowerCase().match(/\w+/g) ?? [];
    const isElsewhere =
      OTHER_NUMBERING.test(`${before} ${after}`) ||
      words.some((word) => OTHER_TRACKER.test(word) || (REPOS.get(word) ?? repo) !== repo);
    if (isElsewhere || isExplained(text, index, number)) continue;
    if (TRACKED_BEFORE.test(before) || TRACKED_AFTER.test(after)) yield link(repo, number, index);
  }
}

/** PRs and issues on GitHub: by address, as `owner/repo#N`, or by number alone on a project's own list. */
export const links: Finder = {
  hints: ["/pull/", "/issues/", "2Fpull", "2Fissues", "_pull_", "_issues_"],
  *find({ text, listProduct }) {
    for (const { index } of text.matches(ADDRESS)) {
      const cited = citedAt(text, index);
      if (cited) yield cited;
    }
    for (const { 1: repo = "", 2: number = "", index } of text.matches(SHORTHAND, /\w#\d/))
      if (!/\.(?:html?|php|c|h|md|txt)$/.test(repo)) yield link(repo, number, index);
    for (const { 1: project = "", 2: number = "", index } of text.matches(SHORT_NAME, /\w#\d/))
      yield link(REPOS.get(project.toLowerCase()) ?? project, number, index);

    for (const { index, groups: { project = "", numbers = "" } = {} } of text.matches(
      BARE,
      /(?:PR|GH|pr|equest|ssue)s?\s*[#-]?\d/,
    )) {
      const named = project.toLowerCase().replace(/\s+/, "");
      const repo = REPOS.get(named) ?? (OTHER_TRACKER.test(named) ? undefined : REPOS.get(listProduct ?? ""));
      for (const [number] of numbers.matchAll(/\d+/g))
        if (repo && !isExplained(text, index, number))
          yield link(repo, number, index + project.length + (project ? 1 : 0));
    }
    const ownRepo = REPOS.get(listProduct ?? "");
    if (ownRepo) yield* numberSigns(text, ownRepo);
  },
};
