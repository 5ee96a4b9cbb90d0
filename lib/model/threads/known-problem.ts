// A known problem gathers the reports of one fault, with what cured it and a text for the public.
import { z } from "zod";
import { productVersionSchema } from "@/lib/model/messages/extraction";
import {
  action,
  id,
  linkSchema,
  MAX_LISTED_THREADS,
  MAX_NOTE_LENGTH,
  MAX_TITLE_LENGTH,
  MAX_WORKAROUND_LENGTH,
  seriesSchema,
  targetShape,
  typedLine,
  typedText,
} from "./action";
import { historyEntrySchema } from "./history-entry";
import { seriesTargetSchema, threadSchema } from "./thread";

export const PROBLEMS_PER_PAGE = 30;
/** A problem's page lists so many reports. A search finds them all. */
export const REPORTS_SHOWN = 200;

export const problemHref = (id: number): string => `/problems/${id}`;

/** What maintainers decide about a problem. The rest follows from its reports. */
export const problemFieldsSchema = z.object({
  title: z.string(),
  workaround: z.string().nullable(),
  /** Each as `owner/repo#N` or `owner/repo@HASH`. */
  fixes: z.array(z.string()),
  publicText: z.string().nullable(),
  published: z.boolean(),
  targets: z.array(seriesTargetSchema),
  /** The key of the problem that has taken its reports. */
  mergedInto: z.string().nullable(),
  removed: z.boolean(),
});
export type ProblemFields = z.output<typeof problemFieldsSchema>;

/** Those that people write, each with what the history calls it. */
export const WRITTEN_FIELDS = [
  ["title", "title"],
  ["workaround", "workaround"],
  ["fixes", "fixes"],
  ["publicText", "public text"],
] as const;

export const changedFieldsSchema = problemFieldsSchema.partial();

const threads = z.array(id).min(1, "Choose at least one report.").max(MAX_LISTED_THREADS);
const title = typedLine("A title", MAX_TITLE_LENGTH);

const written = z.strictObject({
  title,
  workaround: typedText("A workaround", MAX_WORKAROUND_LENGTH).nullable(),
  fixes: z.array(linkSchema).max(20).describe("Beside those that are linked to its reports"),
  publicText: typedText("A public text", MAX_NOTE_LENGTH).nullable(),
  published: z.boolean().describe("Anyone may read its title and its public text"),
});

export const newProblemSchema = written.partial().extend({
  title,
  signature: z.string().min(1).optional().describe("Its reports are the threads that have this signature"),
  threads: threads.optional().describe("Its reports are these, with their originals and duplicates"),
});

export const problemActionSchema = z
  .discriminatedUnion("kind", [
    action("edit", "Changes the fields that are given", written.partial().shape),
    action("add", "Makes these threads its reports", { threads }),
    action("take-out", "Takes these reports out, and keeps them from joining again", { threads }),
    action("drop-signature", "Stops reports from joining by this signature", { signature: z.string() }),
    action("merge", "Gives its reports to another problem", { into: id }),
    action("split", "Moves these reports to a new problem", { threads, title }),
    action("target", "Targets a series, and says whether it blocks its next release", targetShape),
    action("untarget", "Removes a target", { series: seriesSchema }),
    action("remove", "Removes the problem. Its threads stay", {}),
  ])
  .meta({ id: "ProblemAction" });
export type ProblemAction = z.input<typeof problemActionSchema>;

export const problemRequestSchema = z.strictObject({
  action: problemActionSchema,
  revision: z
    .int()
    .min(0)
    .optional()
    .describe("As you last saw it. If it has changed since, the answer is 409"),
});

export const problemResultSchema = z.object({
  batchId: z.int().nullable().describe("What to undo; null where nothing changed"),
  id: z.int().describe("The problem; after a merge the one that stays, and after a split the new one"),
});
export type ProblemResult = z.output<typeof problemResultSchema>;

const time = z.iso.datetime().nullable();

export const knownProblemSchema = problemFieldsSchema
  .pick({ title: true, workaround: true, publicText: true, published: true, targets: true })
  .extend({
    id: z.int(),
    revision: z.int(),
    query: z.string().describe("Selects its reports"),
    count: z.int(),
    unresolved: z.int(),
    firstSeen: time,
    lastSeen: time,
    versions: z.array(productVersionSchema.extend({ count: z.int(), query: z.string() })),
    cures: z
      .array(z.object({ text: z.string(), inferred: z.boolean(), threads: z.array(z.int()) }))
      .describe("Its reports' workarounds and the settings that solved them, the most frequent first"),
    fixes: z.array(
      z.object({
        key: z.string().describe("`owner/repo#N` or `owner/repo@HASH`"),
        url: z.string(),
        title: z.string().nullable(),
        releases: z
          .array(z.string())
          .nullable()
          .describe("The first of each series; null if no clone holds it"),
        reverted: z.boolean().describe("It was taken out again wherever it was merged"),
        isIssue: z.boolean().describe("It tracks the problem, and is no fix"),
        own: z.boolean().describe("Linked to the problem itself, and not only to a report"),
      }),
    ),
    regressions: z
      .array(z.object({ threadId: z.int(), version: z.string(), fix: z.string(), inferred: z.boolean() }))
      .describe("Reports on a release that has the fix. With any, the problem has regressed"),
  })
  .meta({ id: "KnownProblem" });
export type KnownProblem = z.output<typeof knownProblemSchema>;

export const joinedBySchema = z.enum(["maintainer", "duplicate", "signature"]);
export type JoinedBy = z.output<typeof joinedBySchema>;

export const problemDetailSchema = knownProblemSchema
  .extend({
    mergedInto: z.int().nullable(),
    removed: z.boolean(),
    signatures: z.array(z.string()).describe("A new report that has one of them joins"),
    reports: z
      .array(
        threadSchema
          .pick({ id: true, subject: true, status: true, resolution: true, startedAt: true })
          .extend({
            ...threadSchema.pick({ version: true, versionOrigin: true }).shape,
            joinedBy: joinedBySchema,
          }),
      )
      .describe(`The newest ${REPORTS_SHOWN}`),
    history: z.array(historyEntrySchema.omit({ threadId: true, kind: true })).describe("Oldest first"),
  })
  .meta({ id: "ProblemDetail" });
export type ProblemDetail = z.output<typeof problemDetailSchema>;

export const problemQuerySchema = z.object({
  q: z.string().optional().describe("Only problems with a report that matches, or with this in their title"),
  offset: z.coerce.number().int().min(0).optional(),
});
export type ProblemQuery = z.output<typeof problemQuerySchema>;

export const problemListSchema = z.object({
  total: z.int(),
  problems: z.array(knownProblemSchema).describe(`The last seen first, ${PROBLEMS_PER_PAGE} at a time`),
});
export type ProblemList = z.output<typeof problemListSchema>;

/** All that the public may see of a problem. */
export type PublishedProblem = { id: number; title: string; text: string };
