// What GitHub last said of linked PRs and issues, and how long it has asked us to wait.
import { parseValue } from "@/lib/model/threads/decision";
import { linkKey } from "@/lib/model/threads/link-target";
import type { Sql } from "@/lib/store/db/connection";
import type { GithubItem, GithubPause, Prisma } from "@/lib/store/db/generated/client";
import { list, query } from "@/lib/store/db/query";
import { findPull } from "./pulls";
import type { Client } from "./repos";

export type { GithubItem };

export const listGithubItems = (db: Client) => db.prisma.githubItem.findMany();

export const findGithubItem = (db: Client, repo: string, number: number) =>
  db.prisma.githubItem.findUnique({ where: { repo_number: { repo, number } } });

export async function saveGithubItem(db: Client, item: Prisma.GithubItemCreateInput): Promise<void> {
  const where = { repo_number: { repo: item.repo, number: item.number } };
  await db.prisma.githubItem.upsert({ where, create: item, update: item });
}

export async function countGithubAnswers(db: Client) {
  const { _count, _max } = await db.prisma.githubItem.aggregate({
    where: { state: { not: null } },
    _count: true,
    _max: { checkedAt: true },
  });
  return { items: _count, checkedAt: _max.checkedAt?.toISOString() ?? null };
}

/** True if GitHub last said that this is an open PR, and no indexed clone has seen it merged since. */
export async function isKnownUnmerged(db: Client, repo: string, number: number): Promise<boolean> {
  const item = await findGithubItem(db, repo.toLowerCase(), number);
  const isOpen = item?.kind === "pull" && (item.state === "open" || item.state === "draft");
  return isOpen && !(await findPull(db, item.repo, number));
}

export const findPause = (db: Client, client: string) =>
  db.prisma.githubPause.findUnique({ where: { client } });

/** Null ends the pause. */
export async function setPause(db: Client, pause: GithubPause | null): Promise<void> {
  await db.prisma.githubPause.deleteMany({ where: { client: pause?.client } });
  if (pause) await db.prisma.githubPause.create({ data: pause });
}

/** Every link that a thread has, the newest first. */
export const listLinks = (db: Client, take?: number) =>
  db.prisma.decision.findMany({
    where: { kind: "link" },
    select: { id: true, key: true, threadId: true },
    orderBy: { id: "desc" },
    take,
  });

async function linksTo(db: Client, keys: string[]) {
  const where = { kind: "link", key: { in: [...new Set(keys)] }, overruledBy: null };
  const rows = await db.prisma.decision.findMany({ where, select: { value: true } });
  return rows.map(({ value }) => parseValue("link", value));
}

/** True if it was imported as an issue, or linked by an issue's address. */
export async function isSaidToBeIssue(db: Client, repo: string, number: number): Promise<boolean> {
  if (await db.prisma.issue.findFirst({ where: { repo, number }, select: { number: true } })) return true;
  return (await linksTo(db, [linkKey({ repo, number })])).some(({ isIssue }) => isIssue);
}

/** True if maintainers have linked one of these as a mitigation, and none of them as a fix. */
export async function isOnlyMitigation(db: Client, keys: string[]): Promise<boolean> {
  const roles = (await linksTo(db, keys)).map(({ role }) => role);
  return roles.includes("mitigates") && !roles.includes("fix");
}

/** The PRs that GitHub's own records name as closing an imported issue, each as `owner/repo#N`. */
export async function closingPulls(db: Client, repo: string, number: number): Promise<string[]> {
  const pulls = await db.prisma.closingPull.findMany({ where: { repo, number }, select: { pull: true } });
  const issues = await db.prisma.issue.findMany({ where: { repo, number }, select: { closedBy: true } });
  return [...pulls.map(({ pull }) => pull), ...issues.flatMap(({ closedBy }) => closedBy ?? [])];
}

/** The thread of each of these issues that was imported, by its number. */
export function issueThreads(sql: Sql, repo: string, numbers: number[]): Map<number, number> {
  const rows = query
    .selectFrom("Issue")
    .innerJoin("Message", "Message.id", "Issue.messageId")
    .select(["number", "threadId"])
    .where("repo", "=", repo)
    .where("number", "in", list(numbers));
  return new Map(sql.many(rows).map(({ number, threadId }) => [number, threadId]));
}
