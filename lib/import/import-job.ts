import { z } from "zod";
import { formatCount, formatNumber } from "@/lib/format";
import { defineJob, type JobContext } from "@/lib/jobs/define-job";
import { listFiles, type ListedFile } from "@/lib/readers/read-paths";
import { importFiles } from "./import-files";
import type { ImportSummary } from "./import-summary";

function importListed(context: JobContext, files: ListedFile[], source: string): Promise<ImportSummary> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  return importFiles(context, files, {
    source,
    signal: context.signal,
    onProgress: ({ summary, bytesRead }) =>
      context.report({
        done: Math.min(bytesRead, total),
        total,
        detail: `${formatCount(summary.read, "message")} read, ${formatNumber(summary.added)} new`,
      }),
  });
}

export const importJob = defineJob({
  name: "import",
  input: z.object({ source: z.string(), paths: z.array(z.string()) }),
  run: async (context, { source, paths }) => importListed(context, await listFiles(paths), source),
});
