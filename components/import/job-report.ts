import { z } from "zod";
import { formatCount } from "@/lib/format";
import { importSummarySchema, type ImportSummary } from "@/lib/import/import-summary";
import type { Job } from "@/lib/jobs/job";

/** A job with its result read by its shape, and cut to what the page shows. */
export type JobReport = Omit<Job, "result"> & {
  summary?: ImportSummary & { skipped: number };
  outcome?: string;
  /** The batches of decisions that it made. */
  batchIds?: number[];
};

const MOST_SKIPPED_LISTED = 200;

const otherResult = z.union([
  z.object({ archived: z.int(), batchIds: z.array(z.int()) }).transform(({ archived, batchIds }) => ({
    outcome: `${formatCount(archived, "thread")} archived`,
    batchIds,
  })),
  z.object({ reindexed: z.int(), unreadable: z.int() }).transform(({ reindexed, unreadable }) => ({
    outcome: `${formatCount(reindexed, "message")} reindexed${unreadable ? `; ${unreadable} could not be read again, and stay as they were` : ""}`,
  })),
  z.object({ removed: z.int(), kept: z.int() }).transform(({ removed, kept }) => ({
    outcome: `${formatCount(removed, "message")} removed${kept ? `; ${kept} kept, as another source holds them` : ""}`,
  })),
]);

export function toJobReport({ result, ...job }: Job): JobReport {
  const { data: summary } = importSummarySchema.safeParse(result);
  if (!summary) return { ...job, ...otherResult.safeParse(result).data };
  const { skippedFiles } = summary;
  return {
    ...job,
    summary: {
      ...summary,
      skipped: skippedFiles.length,
      skippedFiles: skippedFiles.slice(0, MOST_SKIPPED_LISTED),
    },
  };
}
