import type { Database } from "@/lib/db/database";
import type { ThreadDetail } from "@/lib/threads/detail";
import { loadThreadDetail } from "@/lib/threads/thread-detail";
import { draftReply } from "./reply";
import type { EarlierThread } from "./suggest-fixes";
import { loadThreadLinks } from "./thread-links";

/** Threads about the same problem: the one that it duplicates, then those that are confidently similar. */
export async function earlierThreads(db: Database, thread: ThreadDetail): Promise<EarlierThread[]> {
  return thread.duplicated ? [thread.duplicated] : [];
}

export async function replyTo(db: Database, thread: ThreadDetail): Promise<string> {
  const [best] = await earlierThreads(db, thread);
  const earlier = best ? await loadThreadDetail(db, best.id) : null;
  const hasOwnFix = [...thread.links, ...thread.commits].some(({ role }) => role !== "related");
  const links = await loadThreadLinks(db.prisma, thread, hasOwnFix ? thread : (earlier ?? thread));
  return draftReply({ thread, earlier, links });
}
