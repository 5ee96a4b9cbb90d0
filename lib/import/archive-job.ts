import { setTimeout as sleep } from "node:timers/promises";
import { isProblem } from "@/lib/errors";
import { formatCount } from "@/lib/format";
import { defineJob } from "@/lib/jobs/define-job";
import { decide } from "@/lib/triage/decide";
import { countBacklog, nextOfBacklog } from "./backlog";
import { backlogSchema } from "./shapes";

const THREADS_PER_DECISION = 100;
/** For other writers to get in. */
const GAP_MS = 4;

export const archiveJob = defineJob({
  name: "archive",
  input: backlogSchema,
  async run({ database, actor, signal, report }, backlog) {
    const db = await database();
    const total = countBacklog(db.sql, backlog);
    const result = { archived: 0, batchIds: [] as number[] };
    for (let afterId = 0; !signal.aborted; await sleep(GAP_MS)) {
      const threads = nextOfBacklog(db.sql, backlog, afterId, THREADS_PER_DECISION);
      if (threads.length === 0) break;
      try {
        const { count, batchId } = await decide(db, actor, { threads, actions: [{ kind: "archive" }] });
        result.archived += count;
        if (batchId !== null) result.batchIds.push(batchId);
        afterId = Math.max(...threads.map(({ id }) => id));
      } catch (error) {
        // If somebody has just triaged or removed one of them, the next look leaves it out.
        const now = nextOfBacklog(db.sql, backlog, afterId, THREADS_PER_DECISION);
        if (!isProblem(error) || JSON.stringify(now) === JSON.stringify(threads)) throw error;
      }
      report({ done: result.archived, total, detail: `${formatCount(result.archived, "thread")} archived` });
    }
    return result;
  },
});
