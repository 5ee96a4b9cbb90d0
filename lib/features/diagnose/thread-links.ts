import { z } from "zod";
import { judge } from "@/lib/analysis/history/verdict";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import type { LinkRole } from "@/lib/model/threads/vocabulary";
import type { Verdict } from "@/lib/model/upstream/fix-table";
import { isMergedFix, type LinkFacts, type ThreadLink } from "@/lib/model/upstream/links";
import { projectOf } from "@/lib/model/upstream/projects";
import { loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { loadIndex } from "@/lib/store/upstream/indexes";
import { reportedVersion } from "./report";

export const offerSchema = z.enum(["resolve", "fix-pending"]);
export type Offer = z.output<typeof offerSchema>;

export async function verdictOn(
  db: Database,
  { repo, fixedIn }: LinkFacts,
  version: string | null,
  role: LinkRole,
): Promise<Verdict | null> {
  if (!fixedIn || !version) return null;
  const series = (await loadIndex(db, repo))?.series ?? [];
  return judge(
    version,
    fixedIn,
    series.map(({ name }) => name),
    role,
  );
}

/** The links of `owner`, set against the version that `thread` reports. */
export function loadThreadLinks(
  db: Database,
  thread: ThreadDetail,
  owner: Pick<Thread, "links" | "commits"> = thread,
): Promise<ThreadLink[]> {
  return Promise.all(
    linksOf(owner).map(async ({ role, ...target }) => {
      const version = reportedVersion(thread, projectOf(target.repo).product);
      const facts = await loadLinkFacts(db, target, { reported: version ? [version] : [] });
      return { ...facts, role, verdict: await verdictOn(db, facts, version, role) };
    }),
  );
}

/** The change of status that a thread's fixes call for. It is only ever offered. */
export function offerFor({ status }: Pick<Thread, "status">, fixes: LinkFacts[]): Offer | null {
  if (status === "resolved") return null;
  if (fixes.some(({ kind, state }) => kind === "pull" && (state === "open" || state === "draft")))
    return status === "open" ? "fix-pending" : null;
  return fixes.some(isMergedFix) ? "resolve" : null;
}
