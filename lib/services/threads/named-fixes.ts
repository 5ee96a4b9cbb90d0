// What people have said is the fix of a report: in its thread, in its tracker or in a commit.
import { type CitedLink, citedLinks, commitsCitedAsFix } from "@/lib/analysis/fixes/cited-links";
import { archiveAddress, issueAddress } from "@/lib/analysis/history/archive-address";
import type { ReportWords } from "@/lib/model/diagnosis/report";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { linkKey, parseLinkTargets } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import type { Fix, FixReason } from "@/lib/model/upstream/fixes";
import type { Target } from "@/lib/model/upstream/links";
import { olderFirst } from "@/lib/model/upstream/projects";
import { reportMessages } from "@/lib/services/source/examine";
import { changesCiting, fixesOfIssue, loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { loadAddresses, threadsWithLinks } from "@/lib/store/tracker/citations";
import { loadIndex } from "@/lib/store/upstream/indexes";
import { commitsCiting } from "@/lib/store/upstream/pulls";
import { listRepos } from "@/lib/store/upstream/repos";
import { loadThreadDetail } from "./load-detail";

/** One reason to think that `target` is the fix. */
export type Lead = {
  target: Target;
  basis: Fix["basis"];
  reasons: FixReason[];
  mitigates?: boolean;
  isWeak?: boolean;
  title?: string;
};

const MAX_ADDRESSES = 500;
/** A common problem has hundreds of threads, and each is read whole. */
const MAX_THREADS_READ = 6;

export const because = (kind: FixReason["kind"], text: string, place: FixReason["place"] = null) => [
  { kind, text, place },
];

/** The thread may itself be an issue, which a PR says that it fixes. */
async function fromTracker(db: Database, thread: ThreadDetail | null): Promise<Lead[]> {
  const fixes = thread?.tracker ? await fixesOfIssue(db, thread.tracker) : [];
  return fixes.map((target) => ({
    target,
    basis: "said",
    reasons: because("cites-thread", "It says that it fixes this issue"),
  }));
}

async function fromCommits(db: Database, { messages }: ReportWords): Promise<Lead[]> {
  const addresses = new Set(
    messages.slice(0, MAX_ADDRESSES).flatMap(({ url }) => (url ? archiveAddress(url) : [])),
  );
  return (await changesCiting(db, [...addresses])).map(({ target, saysFixed }) => ({
    target,
    basis: saysFixed ? "said" : "possible",
    reasons: because("cites-thread", `Its commit message ${saysFixed ? "cites" : "mentions"} this thread`),
  }));
}

async function fromCitation(db: Database, link: CitedLink, thread: ThreadDetail | null): Promise<Lead[]> {
  const { repo, number, stance, author, line } = link;
  if (stance === "culprit") return [];
  const target = { repo, number };
  const place = thread && { thread: thread.id, message: thread.messages[link.message]?.id, line };
  const kind = (await loadLinkFacts(db, target, { checksCode: false })).kind ?? link.kind;
  if (kind === "pull") {
    const text = `Cited ${stance === "fix" ? "as the fix " : ""}${author ? `by ${author}` : "in the thread"}`;
    return [
      { target, basis: stance === "fix" ? "said" : "possible", reasons: because("cited", text, place) },
    ];
  }
  return (await changesCiting(db, [issueAddress(target)])).flatMap(({ target: fix, saysFixed }) => {
    const text = `It says that it fixes ${linkKey(target)}, which the thread cites`;
    return saysFixed ? { target: fix, basis: "possible", reasons: because("cited", text, place) } : [];
  });
}

/** "Fixed in 2a8cc5e". A hash that no clone has may be anything. */
async function fromHashes(db: Database, report: ReportWords, thread: ThreadDetail | null): Promise<Lead[]> {
  const cited = commitsCitedAsFix(report);
  const repos = cited.length > 0 ? (await listRepos(db)).map(({ repo }) => repo).sort(olderFirst) : [];
  const indexes = await Promise.all(repos.map((repo) => loadIndex(db, repo)));
  return cited.flatMap(({ hash, author, message, line }) => {
    const place = thread && { thread: thread.id, message: thread.messages[message]?.id, line };
    const reasons = because("cited", `Cited as the fix ${author ? `by ${author}` : "in the thread"}`, place);
    const changes = indexes.find((index) => index?.commit(hash))?.changesOf(hash) ?? [];
    return changes.map((target): Lead => ({ target, basis: "said", reasons }));
  });
}

/** Code that came from another repository names that one's issues. No change fixes an issue that was opened after it. */
async function withoutOlder(db: Database, leads: Lead[], thread: ThreadDetail | null): Promise<Lead[]> {
  const openedAt = thread?.tracker && thread.startedAt;
  if (!openedAt) return leads;
  const facts = await Promise.all(
    leads.map(({ target }) => loadLinkFacts(db, target, { checksCode: false })),
  );
  return leads.filter((_, at) => (facts[at]?.mergedAt ?? openedAt) >= openedAt);
}

/** What a thread, its tracker and the commits that cite it say. */
export async function fromWords(
  db: Database,
  report: ReportWords,
  thread: ThreadDetail | null,
): Promise<Lead[]> {
  const cited = await Promise.all(citedLinks(report).map((link) => fromCitation(db, link, thread)));
  const citing = [...(await fromTracker(db, thread)), ...(await fromCommits(db, report))];
  return [
    ...(await withoutOlder(db, citing, thread)),
    ...cited.flat(),
    ...(await fromHashes(db, report, thread)),
  ];
}

/** Those that a maintainer has dismissed for a thread, or called merely related. */
export const ruledOutOf = (thread: Thread | null | undefined): Target[] => [
  ...parseLinkTargets(thread?.dismissedFixes ?? []),
  ...(thread?.links.filter(({ role }) => role === "related") ?? []),
];

/** By thread, for the few that are likeliest to have one. */
export async function namedFixes(db: Database, threads: Thread[]): Promise<Map<number, Target[]>> {
  const ids = threads.map(({ id }) => id);
  const posts = loadAddresses(db.sql, ids).map(({ threadId, url }) => ({
    threadId,
    address: archiveAddress(url),
  }));
  const citations = await commitsCiting(
    db,
    posts.slice(0, MAX_ADDRESSES).map(({ address }) => address),
  );
  const cited = new Set(citations.map(({ address }) => address));
  const promising = new Set([
    ...threads.flatMap(({ id, tracker }) => (tracker ? id : [])),
    ...posts.flatMap(({ threadId, address }) => (cited.has(address) ? threadId : [])),
    ...threadsWithLinks(db.sql, ids),
    // A commit is cited by its hash, which is no finding.
    ...threads.flatMap(({ id, answered }) => (answered ? id : [])),
  ]);
  const found = new Map<number, Target[]>();
  for (const id of [...promising].slice(0, MAX_THREADS_READ)) {
    const thread = loadThreadDetail(db, id);
    const decided = new Set([...ruledOutOf(thread), ...linksOf(thread)].map(linkKey));
    const leads = await fromWords(db, { messages: reportMessages(db, thread) }, thread);
    found.set(
      id,
      leads.flatMap(({ basis, target }) => (basis === "said" && !decided.has(linkKey(target)) ? target : [])),
    );
  }
  return found;
}
