// What may have fixed a report, and what changed between a version that works and one that fails.
import { z } from "zod";
import { verdictSchema } from "./fix-table";
import { linkFactsSchema } from "./links";

export const fixReasonSchema = z.object({
  kind: z.enum(["cited", "cites-thread", "similar", "touches"]),
  text: z.string(),
  place: z
    .object({ thread: z.int(), message: z.int().optional(), line: z.int().optional() })
    .nullable()
    .describe("The thread, or the line, that shows it"),
});
export type FixReason = z.output<typeof fixReasonSchema>;

export const fixSchema = z
  .object({
    repo: z.string(),
    number: z.int().describe("Its PR on the main branch, where it has one"),
    title: z.string().describe("Empty if neither a clone nor GitHub has given it"),
    releases: z.array(z.string()).describe("The first release of each series that holds it"),
    reasons: z.array(z.string()).describe("The strongest first"),
    confident: z.boolean().describe("People said that it is the fix, and the reporter's release lacks it"),
    basis: z
      .enum(["linked", "said", "likely", "possible"])
      .describe(
        "`linked`: by a maintainer, to this thread or to the one that it duplicates. `said`: the thread or a commit says so. `likely`: inferred, and well ahead of the rest. `possible`: only worth a look",
      ),
    weak: z
      .boolean()
      .describe(
        "Only the search found it, on evidence that reports with no fix often have too. Show it on request",
      ),
    role: z.enum(["fix", "mitigates"]),
    reverted: z.boolean().describe("It was taken out again wherever it was merged"),
    state: linkFactsSchema.shape.state,
    verdict: verdictSchema.nullable().describe("Null without a clone, or without the reporter's version"),
  })
  .meta({ id: "Fix" });
export type Fix = z.output<typeof fixSchema>;

/** A fix that was pushed with no PR, as all were before 2014. */
export const fixCommitSchema = fixSchema.omit({ number: true }).extend({ commit: z.string() });
export type FixCommit = z.output<typeof fixCommitSchema>;

/** Whether people said that it is the fix. Any other is only a candidate. */
export const isStated = ({ basis, confident }: Pick<Fix, "basis" | "confident">): boolean =>
  basis === "linked" || confident;

/** The reporter's release has it, so it cannot be what would cure this report. */
export const isAlreadyIn = ({ verdict }: Pick<Fix, "verdict">): boolean => verdict?.outcome === "has-fix";

export const changesBetweenSchema = z.object({
  repo: z.string(),
  worksIn: z.string().describe("A release, such as v4.1.1"),
  failsIn: z.string(),
  total: z
    .int()
    .describe("The PRs that the later of the two has and the earlier lacks, anywhere in the source"),
  pulls: z
    .array(fixSchema.pick({ repo: true, number: true, title: true, reasons: true }))
    .describe("Those that change the code that the report points at, the closest first"),
});
export type ChangesBetween = z.output<typeof changesBetweenSchema>;

/** The part of a diagnosis that comes from the projects' history. */
export const foundFixesSchema = z.object({
  fixes: z.array(fixSchema).describe("Best first. Empty if nothing points at one"),
  fixCommits: z.array(fixCommitSchema).describe("Those with no PR, which people linked or cited"),
  changes: changesBetweenSchema
    .nullable()
    .describe("For a report that works in one release and fails in another"),
});
export type FoundFixes = z.output<typeof foundFixesSchema>;

export type AnyFix = Fix | FixCommit;

/** Best first, for every screen and the reply. A commit is there because people named it, so it goes before a guess. */
export function allFixes({ fixes, fixCommits }: Pick<FoundFixes, "fixes" | "fixCommits">): AnyFix[] {
  const rank = (fix: AnyFix) => (isStated(fix) ? 0 : fix.basis === "likely" ? 2 : 4) + Number(fix.reverted);
  return [...fixCommits, ...fixes].sort((a, b) => rank(a) - rank(b));
}
