import { z } from "zod";
import { verdictOn } from "@/lib/features/diagnose/thread-links";
import { compareVersions } from "@/lib/model/mpi/version";
import { linkKey, parseLinkTargets } from "@/lib/model/threads/link-target";
import { linksOf, type Thread, threadSchema } from "@/lib/model/threads/thread";
import { LINK_ROLES, type LinkRole } from "@/lib/model/threads/vocabulary";
import { verdictSchema } from "@/lib/model/upstream/fix-table";
import { isMergedFix, type LinkFacts, linkFactsSchema, type Target } from "@/lib/model/upstream/links";
import { canonicalRepo, projectOf } from "@/lib/model/upstream/projects";
import { groupBy } from "@/lib/platform/group-by";
import { fixesOfIssue, loadLinkFacts } from "@/lib/services/upstream/fixed-in";
import type { Database } from "@/lib/store/db/database";
import { analysedMessages } from "@/lib/store/threads/messages";
import { currentProblems, reportIds } from "@/lib/store/threads/problems";
import { duplicatesOf, findThreads } from "@/lib/store/threads/threads";
import { listLinks } from "@/lib/store/upstream/github";
import { loadIndex } from "@/lib/store/upstream/indexes";

const fixedThreadSchema = threadSchema
  .pick({ id: true, subject: true, status: true, resolution: true })
  .extend({
    role: z.enum(LINK_ROLES),
    verdict: verdictSchema.nullable().describe("For the version that fails for the reporter"),
    verdicts: z.array(verdictSchema).describe("For each series that the thread reports, that one's first"),
    via: z.string().nullable().describe("Null if it has the link itself. Otherwise how it comes by it"),
  });
export type FixedThread = z.output<typeof fixedThreadSchema>;

export const linkedFixSchema = linkFactsSchema.extend({ threads: z.array(fixedThreadSchema) });
export type LinkedFix = z.output<typeof linkedFixSchema>;

export const FIX_LISTS = ["all", "missed", "to-resolve", "release"] as const;
export const fixesQuerySchema = z.object({
  list: z
    .enum(FIX_LISTS)
    .default("all")
    .describe(
      "`missed`: never reached the reporter's series. `to-resolve`: merged, and the thread is unresolved",
    ),
  release: z.string().max(300).optional().describe("For the list `release`: such as `open-mpi/ompi@v3.1.5`"),
});
export type FixesQuery = z.output<typeof fixesQuerySchema>;

/** Every version of a product on which a thread says that the problem occurs, the reporter's first. */
export function reportedVersions(db: Database, threads: Thread[]) {
  const messages = analysedMessages(
    db.sql,
    threads.map(({ id }) => id),
  );
  return ({ id, version }: Thread, product: string): string[] => {
    const named = (messages.get(id) ?? []).flatMap(({ analysis, byReporter }) =>
      analysis.findings.flatMap(({ kind, name, value, zone, stance }) => {
        const fails = stance === "uses" || (byReporter && stance === undefined);
        return kind === "version" && name === product && zone !== "quote" && fails ? value : [];
      }),
    );
    return [...new Set([...(version?.product === product ? [version.version] : []), ...named])];
  };
}

type Claim = { link: Target & { role: LinkRole }; thread: Thread; via: string | null; isOfProblem?: boolean };

/** A known problem's fixes hold for each of its reports that has not dismissed them. */
async function problemClaims(db: Database): Promise<Claim[]> {
  const { sql } = db;
  const claims: Claim[] = [];
  for (const { id, fixes } of currentProblems(sql).filter((problem) => problem.fixes.length > 0)) {
    const reports = findThreads(sql, reportIds(sql, id));
    for (const target of parseLinkTargets(fixes))
      for (const fix of [target, ...(await fixesOfIssue(db, target))])
        for (const thread of reports.filter(({ dismissedFixes }) => !dismissedFixes.includes(linkKey(fix))))
          claims.push({
            link: { ...fix, role: "fix" },
            thread,
            via: `report of problem ${id}`,
            isOfProblem: true,
          });
  }
  return claims;
}

/** A thread's links hold for its duplicates too, and a linked issue stands for the PRs that say they fix it. */
async function loadClaims(db: Database): Promise<Claim[]> {
  const decisions = await listLinks(db);
  const threads = findThreads(db.sql, [...new Set(decisions.map(({ threadId }) => threadId))]);
  const claims: Claim[] = [];
  for (const thread of threads) {
    const family = new Set([thread.id]);
    for (const id of family) for (const duplicate of duplicatesOf(db.sql, [id])) family.add(duplicate.id);
    const duplicates = findThreads(db.sql, [...family].slice(1));
    for (const link of linksOf(thread)) {
      const behind = link.role === "related" ? [] : await fixesOfIssue(db, link);
      const own = [
        { link, thread, via: null },
        ...behind.map((fix) => ({
          link: { ...fix, role: link.role },
          thread,
          via: `through ${linkKey(link)}`,
        })),
      ];
      claims.push(
        ...own,
        ...duplicates.flatMap((other) =>
          own.map((one) => ({ ...one, thread: other, via: `duplicate of #${thread.id}` })),
        ),
      );
    }
  }
  return [...claims, ...(await problemClaims(db))];
}

/** Every linked PR, issue and commit with its threads, the last linked first. */
export async function linkedFixes(db: Database, { checksCode = true } = {}): Promise<LinkedFix[]> {
  const claims = await loadClaims(db);
  const versionsOf = reportedVersions(
    db,
    claims.map(({ thread }) => thread),
  );
  async function describe(facts: LinkFacts, group: Claim[]): Promise<LinkedFix> {
    const threads: FixedThread[] = [];
    for (const own of groupBy(group, ({ thread }) => thread.id).values()) {
      const { link, thread, via, isOfProblem } = own.find((claim) => claim.via === null) ?? own[0];
      const judged = await Promise.all(
        versionsOf(thread, projectOf(facts.repo).product).map((version) =>
          verdictOn(db, facts, version, link.role),
        ),
      );
      // It fails on a release that has the fix, so the problem has regressed and this fix does not answer it.
      if (isOfProblem && judged[0]?.outcome === "has-fix") continue;
      const verdicts = [
        ...groupBy(
          judged.filter((one) => one !== null),
          ({ series }) => series,
        ).values(),
      ].map(([first]) => first);
      threads.push(
        fixedThreadSchema.parse({ ...thread, role: link.role, verdict: judged[0] ?? null, verdicts, via }),
      );
    }
    return { ...facts, threads };
  }

  const fixes: LinkedFix[] = [];
  for (const group of groupBy(claims, ({ link }) => linkKey(link)).values()) {
    const [{ link }] = group;
    const fix = await describe(await loadLinkFacts(db, link, { checksCode: false }), group);
    // Git is asked only where somebody is waiting for a backport.
    const reported = fix.threads.flatMap(({ verdicts }) =>
      verdicts.flatMap((one) => (one.outcome === "not-found" ? one.reported : [])),
    );
    fixes.push(
      checksCode && reported.length > 0
        ? await describe(await loadLinkFacts(db, link, { reported }), group)
        : fix,
    );
  }
  return fixes.filter(({ threads }) => threads.length > 0);
}

/** The linked fixes that a release made at `since` or later is the first of its series to hold. `since` is in ms. */
export async function releasedSince(db: Database, fixes: LinkedFix[], since: number) {
  const released: { fix: LinkedFix; releases: string[] }[] = [];
  for (const fix of fixes.filter(({ threads }) => threads.some(({ role }) => role === "fix"))) {
    const history = await loadIndex(db, fix.repo);
    const releases = (history?.series ?? [])
      .flatMap((series) => series.releases)
      .filter(
        ({ name, bit }) =>
          fix.fixedIn?.releases.includes(name) && (history?.madeAt(bit) ?? 0) * 1000 >= since,
      );
    if (releases.length > 0) released.push({ fix, releases: releases.map(({ name }) => name) });
  }
  return released;
}

const releaseKeys = ({ repo, fixedIn }: LinkedFix) =>
  fixedIn?.releases.map((name) => `${canonicalRepo(repo)}@${name}`) ?? [];

export const isMissed = ({ outcome }: FixedThread["verdicts"][number]): boolean =>
  ["not-found", "partial", "reverted"].includes(outcome);

const BELONGS: Record<
  FixesQuery["list"],
  (fix: LinkedFix, thread: FixedThread, release?: string) => boolean
> = {
  all: () => true,
  missed: (fix, { verdicts }) => isMergedFix(fix) && verdicts.some(isMissed),
  "to-resolve": (fix, { status }) => isMergedFix(fix) && status !== "resolved",
  release: (fix, _, release = "") => releaseKeys(fix).includes(release),
};

/** The fixes of one list, each with only the threads that put it there. */
export function selectFixes(fixes: LinkedFix[], { list, release }: FixesQuery): LinkedFix[] {
  return fixes.flatMap((fix) => {
    const threads = fix.threads.filter(
      (thread) => (list === "all" || thread.role === "fix") && BELONGS[list](fix, thread, release),
    );
    return threads.length > 0 ? { ...fix, threads } : [];
  });
}

/** `owner/repo@RELEASE` for each release that is the first of its series to hold a linked fix, newest first. */
export function answeringReleases(fixes: LinkedFix[]): string[] {
  const keys = fixes.filter(({ threads }) => threads.some(({ role }) => role === "fix")).flatMap(releaseKeys);
  return [...new Set(keys)].sort((a, b) => compareVersions(b, a));
}
