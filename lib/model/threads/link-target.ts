/** A PR or issue, which share their numbers, or a commit. */
export type LinkTarget =
  { repo: string; number: number; commit: null } | { repo: string; number: null; commit: string };

const REPO = String.raw`([a-z\d][a-z\d-]{0,38}\/(?!\.\.?(?:[/#@]|$))[\w.-]{1,100})`;
const SITE = String.raw`(?:https?:\/\/)?(?:www\.)?github\.com\/`;
const API = String.raw`(?:https?:\/\/)?api\.github\.com\/repos\/`;
const NUMBER = String.raw`0*([1-9]\d{0,8})`;
const HASH = String.raw`([\da-f]{7,40})`;
const REST = String.raw`(?:\.(?:diff|patch))?(?:[/?#]\S*)?`;

const NUMBERED = [`${REPO}#${NUMBER}`, `(?:${SITE}|${API})${REPO}/(?:pulls?|issues)/${NUMBER}${REST}`];
const COMMITS = [`${REPO}@${HASH}`, `(?:${SITE}|${API})${REPO}/commits?/${HASH}${REST}`];

function firstMatch(forms: string[], text: string): [string, string] | null {
  for (const form of forms) {
    const [, repo, rest] = new RegExp(`^${form}$`).exec(text) ?? [];
    if (repo && rest) return [repo, rest];
  }
  return null;
}

/** Reads any GitHub address of a PR, issue or commit, `owner/repo#N` or `owner/repo@HASH`. GitHub ignores case. */
export function parseLinkTarget(text: string): LinkTarget | null {
  const bare = text
    .trim()
    .replace(/^<(.*)>$/, "$1")
    .replace(/[.,;)]$/, "")
    .toLowerCase();
  const numbered = firstMatch(NUMBERED, bare);
  if (numbered) return { repo: numbered[0], number: Number(numbered[1]), commit: null };
  const commit = firstMatch(COMMITS, bare);
  return commit && { repo: commit[0], number: null, commit: commit[1] };
}

/** GitHub shows a PR under no such address, though it leads from there to one. */
export const isIssueAddress = (text: string): boolean => /github\.com\/[^/]+\/[^/]+\/issues\/\d/i.test(text);

type Linked = { repo: string; number?: number | null; commit?: string | null };

/** `owner/repo#N` or `owner/repo@HASH`: the key of its decision, and a valid `url` for an action. */
export function linkKey({ repo, number, commit }: Linked): string {
  return commit ? `${repo}@${commit}` : `${repo}#${number}`;
}

/** GitHub leads from `/pull/N` to the issue where N is one. */
export function linkUrl({ repo, number, commit }: Linked): string {
  return `https://github.com/${repo}/${commit ? `commit/${commit}` : `pull/${number}`}`;
}

export const parseLinkTargets = (keys: string[]): LinkTarget[] =>
  keys.flatMap((key) => parseLinkTarget(key) ?? []);
