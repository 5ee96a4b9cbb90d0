import { z } from "zod";

const fileAndReason = z.object({ file: z.string(), reason: z.string() });

export const importSummarySchema = z
  .object({
    read: z.int().describe("added + duplicates + quarantined. A file that cannot be read counts as one"),
    added: z.int(),
    duplicates: z.int(),
    quarantined: z.int(),
    skippedFiles: z.array(fileAndReason).describe("Files that hold no messages, which is no failure"),
    failures: z.array(fileAndReason).describe("Why things were quarantined: the first hundred"),
    source: z.string(),
    threadId: z.int().nullable().describe("The thread of the first message that was read"),
  })
  .meta({ id: "ImportSummary" });

export type ImportSummary = z.output<typeof importSummarySchema>;
