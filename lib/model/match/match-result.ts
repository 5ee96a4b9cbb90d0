import { z } from "zod";
import { extractionSchema } from "@/lib/model/messages/extraction";
import { threadSchema } from "@/lib/model/threads/thread";

export const DEFAULT_MATCHES = 5;
export const MAX_PASTED_CHARACTERS = 10_000_000;
/** UTF-16 takes two bytes for each character. A larger file is refused without being read. */
export const MAX_PASTED_BYTES = 2 * MAX_PASTED_CHARACTERS;
/** `what` starts the sentence. */
export const overTheLimit = (what: string): string =>
  `${what} is over the limit of ${MAX_PASTED_CHARACTERS / 1e6} million characters. Give the part around the failure.`;

export const matchLimit = z.coerce.number().int().min(0).max(1000);

export const VERDICTS = ["same", "cross-post", "regression", "alike"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_LABELS: Record<Verdict, string> = {
  same: "Same problem",
  "cross-post": "Cross-post",
  regression: "A regression, or another bug",
  alike: "Alike",
};

const sides = z.object({ report: z.string().nullable(), thread: z.string().nullable() });

export const comparisonSchema = z.object({
  score: z.number().describe("From 0 to 1. It orders the answers, and is no probability"),
  confident: z.boolean().describe("A maintainer would call it the same problem"),
  reasons: z.array(z.string()).describe("Why it matched, the strongest first"),
  frames: z.array(sides).describe("The two traces aligned, innermost first. A shared frame has both sides"),
  errors: z.array(sides).describe("Error lines that are the same or alike, as printed"),
});
export type Comparison = z.output<typeof comparisonSchema>;

export const similarThreadSchema = threadSchema
  .extend(comparisonSchema.shape)
  .extend({
    verdict: z
      .enum(VERDICTS)
      .describe(
        "Only `same` is confident. regression: it fails alike, but the reporter's release has its fix. " +
          "cross-post: the reporter's own copy of this report",
      ),
    answer: z
      .object({ author: z.string().nullable(), text: z.string(), url: z.string().nullable() })
      .nullable()
      .describe("The start of the message that its outcome names as the answer, without quotes"),
    url: z.string().nullable().describe("The public address of that answer, or else of the thread"),
    reports: z
      .object({
        count: z.int().describe("With this one, and without cross-posts"),
        query: z.string().describe("Selects exactly those threads"),
        others: z.array(z.object({ id: z.int(), subject: z.string() })).describe("The most alike of them"),
      })
      .describe("The threads of its problem. This one has the best cure, and stands for them all"),
    remedy: z.object({
      workaround: z.string().nullable().describe("Recorded by a maintainer, in a thread of this problem"),
      reportedCures: z
        .array(z.string())
        .describe("Settings that a writer says made the problem go away; unconfirmed"),
      fixes: z.array(
        z.object({
          name: z.string(),
          url: z.string(),
          releases: z
            .array(z.string())
            .nullable()
            .describe("The first release of each series; null where unknown"),
        }),
      ),
    }),
  })
  .meta({ id: "SimilarThread" });
export type SimilarThread = z.output<typeof similarThreadSchema>;

export const matchResultSchema = z.object({
  threads: z.array(similarThreadSchema),
  signature: z.string().nullable(),
  recognised: extractionSchema,
});
export type MatchResult = z.output<typeof matchResultSchema>;
