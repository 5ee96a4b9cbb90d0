import { z } from "zod";
import { isIssueAddress, parseLinkTarget } from "@/lib/model/threads/link-target";

const MAX_CHOICES = 50;

const change = z
  .string()
  .refine(
    (text) => parseLinkTarget(text) && !isIssueAddress(text),
    "Must be a PR or a commit, as in open-mpi/ompi#6976",
  );

/** What a maintainer decides of a paste, as they would of a thread. It shapes one answer, and is not stored. */
export const choicesSchema = z.object({
  fix: change.optional().describe("The PR or commit that fixes it"),
  dismissed: z.array(change).max(MAX_CHOICES).optional().describe("Those that do not"),
  sameAs: z.int().optional().describe("The thread that has the same problem"),
  unlike: z.array(z.int()).max(MAX_CHOICES).optional().describe("Threads that only seem to"),
});
export type Choices = z.output<typeof choicesSchema>;
