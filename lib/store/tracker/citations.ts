// Issues and list threads that link to each other.
import { addressKey, type CitingThread } from "@/lib/model/messages/issue";
import type { Sql } from "@/lib/store/db/connection";
import { list, query, raw } from "@/lib/store/db/query";
import { loadTrackers } from "./issues";

const MAX_THREADS = 50;

/** Each way of writing the addresses that have this `addressKey`. */
function spellings(key: string): string[] {
  const path = key.slice("url:".length);
  const paths = [path, path.replaceAll("@", "%40")].flatMap((one) => [one, `${one}/`, `${one}/1`]);
  return ["http://", "https://", "http://www.", "https://www."].flatMap((start) =>
    paths.map((one) => start + one),
  );
}

/** Messages that name an issue in their own text, each with the thread of that issue. */
const mentions = query
  .selectFrom("Finding")
  .innerJoin("Message as citing", "citing.id", "Finding.messageId")
  .innerJoin("Term", "Term.id", "Finding.termId")
  .innerJoin("Issue", (join) =>
    join
      .onRef("Issue.repo", "=", "Term.name")
      .on("Issue.number", "=", raw<number>`CAST(Term.value AS INTEGER)`),
  )
  .innerJoin("Message as cited", "cited.id", "Issue.messageId")
  .where("Term.kind", "=", "link");

function ofIssue(sql: Sql, threadId: number) {
  const targets = sql.column(
    query
      .selectFrom("Citation")
      .innerJoin("Message", "Message.id", "messageId")
      .select("target")
      .where("threadId", "=", threadId),
  );
  const addresses = targets.filter((target) => target.startsWith("url:")).flatMap(spellings);
  const threads = query.selectFrom("Message").select("threadId");
  return {
    cites: [
      ...sql.column(
        threads.innerJoin("MessageKey", "messageId", "Message.id").where("key", "in", list(targets)),
      ),
      // Addresses have no index, and few issues cite one.
      ...(addresses.length > 0 ? sql.column(threads.where("url", "in", list(addresses))) : []),
    ],
    citedBy: sql.column(
      mentions
        .select("citing.threadId")
        .where("cited.threadId", "=", threadId)
        .where("Term.value", "=", raw<string>`CAST(Issue.number AS TEXT)`),
    ),
  };
}

function ofListThread(sql: Sql, threadId: number) {
  const own = sql.many(
    query.selectFrom("Message").select(["mailId", "url"]).where("threadId", "=", threadId),
  );
  const targets = own.flatMap(({ mailId, url }) => [
    ...(mailId ? [`mid:${mailId}`] : []),
    // A forum's topic is cited without the number of its first post.
    ...(url ? [addressKey(url), addressKey(url.replace(/\/1$/, ""))] : []),
  ]);
  return {
    cites: sql.column(mentions.select("cited.threadId").where("citing.threadId", "=", threadId)),
    citedBy: sql.column(
      query
        .selectFrom("Citation")
        .innerJoin("Message", "Message.id", "messageId")
        .select("threadId")
        .where("target", "in", list(targets)),
    ),
  };
}

/** For an issue, the list threads that it cites or that cite it; for a list thread, the issues. */
export function listCitingThreads(sql: Sql, threadId: number): CitingThread[] {
  const isIssue = loadTrackers(sql, [threadId]).size > 0;
  const { cites, citedBy } = isIssue ? ofIssue(sql, threadId) : ofListThread(sql, threadId);
  const ids = [...new Set([...cites, ...citedBy])].filter((id) => id !== threadId);
  const trackers = loadTrackers(sql, ids);
  const threads = sql.many(
    query
      .selectFrom("Thread")
      .select(["id", "subject", "list"])
      .where("id", "in", list(ids))
      .orderBy("startedAt"),
  );
  return threads
    .filter(({ id }) => !isIssue || !trackers.has(id))
    .slice(0, MAX_THREADS)
    .map((thread) => ({
      ...thread,
      tracker: trackers.get(thread.id) ?? null,
      direction: !cites.includes(thread.id) ? "cited-by" : citedBy.includes(thread.id) ? "both" : "cites",
    }));
}

/** The public addresses of these threads' messages. */
export const loadAddresses = (sql: Sql, threadIds: number[]) =>
  sql
    .many(query.selectFrom("Message").select(["threadId", "url"]).where("threadId", "in", list(threadIds)))
    .flatMap(({ threadId, url }) => (url ? { threadId, url } : []));

/** Those of the threads that cite a PR or an issue. */
export const threadsWithLinks = (sql: Sql, threadIds: number[]): number[] =>
  sql.column(
    query
      .selectFrom("Message")
      .crossJoin("Finding")
      .crossJoin("Term")
      .select("threadId")
      .distinct()
      .whereRef("Finding.messageId", "=", "Message.id")
      .whereRef("Term.id", "=", "Finding.termId")
      .where("threadId", "in", list(threadIds))
      .where("Term.kind", "=", "link"),
  );
