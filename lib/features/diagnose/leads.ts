// What people have said may be the fix of a report: by a link, in a thread, in its tracker or in a commit.
import { type CitedLink, citedLinks } from "@/lib/analysis/fixes/cited-links";
import { archiveAddress, issueAddress } from "@/lib/analysis/history/archive-address";
import { effectiveValue } from "@/lib/model/threads/decision";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import type { SimilarThread } from "@/lib/model/match/match-result";
import type { KnownProblem } from "@/lib/model/threads/known-problem";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { linkKey, targetsOf } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import type { Fix, FixReason } from "@/lib/model/upstream/fixes";
import type { Target } from "@/lib/model/upstream/links";
import { changesCiting, fixesOfIssue, loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { findThreads, getDecidedThread } from "@/lib/store/threads/threads";

type Linking = Pick<Thread, "id" | "subject" | "links" | "commits">;

type Examined = { thread: ThreadDetail; report: ExaminedReport };

export type Context = {
  thread?: ThreadDetail | null;
  /** The report's matches. One that is merely alike counts for nothing. */
  similar?: (Linking & Pick<SimilarThread, "verdict">)[];
  problem?: KnownProblem | null;
  /** The thread that a maintainer says it duplicates. */
  original?: Linking | null;
  /** What a maintainer says of a paste's fixes. */
  chosen?: { fixes: Target[]; dismissed: Target[] };
  /** The original, or else the best of those with the same problem. */
  earlier?: Examined | null;
};

type Link = Target & { role: LinkRole };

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
const MAX_DUPLICATES = 50;

export const because = (kind: FixReason["kind"], text: string, place: FixReason["place"] = null) => [
  { kind, text, place },
];

const asFix = (target: Target): Link => ({ ...target, role: "fix" });

/** An issue is never the fix, but leads to the PRs that say they fix it. */
async function linkedLeads(
  db: Database,
  links: Link[],
  basis: Fix["basis"],
  owner: string,
  id?: number,
): Promise<Lead[]> {
  const leads: Lead[] = [];
  const place = id === undefined ? null : { thread: id };
  for (const { role, ...target } of links) {
    if (role === "related") continue;
    const mitigates = role === "mitigates";
    const { kind } = await loadLinkFacts(db, target, { checksCode: false });
    if (kind === "issue") {
      const reasons = because(
        "similar",
        `It says that it fixes ${linkKey(target)}, which is linked to ${owner}`,
        place,
      );
      for (const fix of await fixesOfIssue(db, target))
        leads.push({ target: fix, basis: "likely", reasons, mitigates });
    } else {
      const text = `A maintainer linked it as ${mitigates ? "a mitigation" : "the fix"} of ${owner}`;
      leads.push({ target, basis, reasons: because("similar", text, place), mitigates });
    }
  }
  return leads;
}

/** A report that joined a known problem only by its signature was tied to it by nobody. */
function fromProblem(db: Database, { thread, problem }: Context): Promise<Lead[]> {
  const links = targetsOf(problem?.fixes.map(({ key }) => key) ?? []).map(asFix);
  const isTied = thread && effectiveValue(getDecidedThread(db.sql, thread.id).decisions, "problem")?.problem;
  return linkedLeads(db, links, isTied ? "linked" : "likely", `the known problem “${problem?.title}”`);
}

export async function fromMaintainers(db: Database, context: Context): Promise<Lead[]> {
  const { thread, original, chosen, similar = [] } = context;
  const of = (other: Linking, basis: Fix["basis"], relation: string) =>
    linkedLeads(db, linksOf(other), basis, `“${other.subject}”, ${relation}`, other.id);
  const duplicates = findThreads(
    db.sql,
    thread?.duplicates.slice(0, MAX_DUPLICATES).map(({ id }) => id) ?? [],
  );
  const leads = await Promise.all([
    ...(thread ? [linkedLeads(db, linksOf(thread), "linked", "this thread", thread.id)] : []),
    linkedLeads(db, chosen?.fixes.map(asFix) ?? [], "linked", "this report"),
    ...(original ? [of(original, "linked", "which this duplicates")] : []),
    ...duplicates.map((other) => of(other, "linked", "a duplicate of this")),
    fromProblem(db, context),
    ...similar.flatMap((other) =>
      other.verdict === "alike" ? [] : of(other, "likely", "which fails alike"),
    ),
  ]);
  return leads.flat();
}

/** The thread may itself be an issue, which a PR says that it fixes. */
async function fromTracker(db: Database, thread: ThreadDetail | null): Promise<Lead[]> {
  const fixes = thread?.tracker ? await fixesOfIssue(db, thread.tracker) : [];
  return fixes.map((target) => ({
    target,
    basis: "said",
    reasons: because("cites-thread", "It says that it fixes this issue"),
  }));
}

async function fromCommits(db: Database, { messages }: ExaminedReport): Promise<Lead[]> {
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
  report: ExaminedReport,
  links: CitedLink[],
  thread: ThreadDetail | null,
): Promise<Lead[]> {
  const cited = await Promise.all(links.map((link) => fromCitation(db, link, thread)));
  const citing = [...(await fromTracker(db, thread)), ...(await fromCommits(db, report))];
  return [...(await withoutOlder(db, citing, thread)), ...cited.flat()];
}

/** The fix that people named for the earlier thread is as sure as it is that the problem is the same. */
export async function fromEarlier(db: Database, { original, earlier }: Context): Promise<Lead[]> {
  if (!earlier) return [];
  const { id, subject } = earlier.thread;
  const isOriginal = original?.id === id;
  const text = `It is said to fix “${subject}”, ${isOriginal ? "which this duplicates" : "which fails alike"}`;
  return (await fromWords(db, earlier.report, citedLinks(earlier.report), earlier.thread))
    .filter(({ basis }) => basis === "said")
    .map(({ target }) => ({
      target,
      basis: isOriginal ? "said" : "likely",
      reasons: because("similar", text, { thread: id }),
    }));
}
