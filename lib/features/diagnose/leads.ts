// What the archive says may be the fix of a report: maintainers' links, and the fix of the earlier thread.
import { effectiveValue } from "@/lib/model/threads/decision";
import type { ReportWords } from "@/lib/model/diagnosis/report";
import type { SimilarThread } from "@/lib/model/match/match-result";
import type { KnownProblem } from "@/lib/model/threads/known-problem";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { linkKey, parseLinkTargets } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import type { Fix } from "@/lib/model/upstream/fixes";
import type { Target } from "@/lib/model/upstream/links";
import { because, fromWords, type Lead } from "@/lib/services/threads/named-fixes";
import { fixesOfIssue, loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { findThreads, getDecidedThread } from "@/lib/store/threads/threads";

type Linking = Pick<Thread, "id" | "subject" | "links" | "commits">;

type Examined = { thread: ThreadDetail; report: ReportWords };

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

const MAX_DUPLICATES = 50;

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
  const links = parseLinkTargets(problem?.fixes.map(({ key }) => key) ?? []).map(asFix);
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

/** The fix that people named for the earlier thread is as sure as it is that the problem is the same. */
export async function fromEarlier(db: Database, { original, earlier }: Context): Promise<Lead[]> {
  if (!earlier) return [];
  const { id, subject } = earlier.thread;
  const isOriginal = original?.id === id;
  const text = `It is said to fix “${subject}”, ${isOriginal ? "which this duplicates" : "which fails alike"}`;
  return (await fromWords(db, earlier.report, earlier.thread))
    .filter(({ basis }) => basis === "said")
    .map(({ target }) => ({
      target,
      basis: isOriginal ? "said" : "likely",
      reasons: because("similar", text, { thread: id }),
    }));
}
