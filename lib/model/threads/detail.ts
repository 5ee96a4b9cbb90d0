import { z } from "zod";
import { extractionSchema, frameSchema } from "@/lib/model/messages/extraction";
import { citingThreadSchema } from "@/lib/model/messages/issue";
import { threadSchema } from "@/lib/model/threads/thread";
import { historyEntrySchema, noteSchema } from "@/lib/model/threads/history-entry";

const place = {
  message: z.int().describe("The `id` of the message that shows it best"),
  zone: z.enum(["subject", "own", "quote", "attachment"]),
  line: z.int().describe("From 1, in the body or the attachment. The subject is line 0"),
  attachment: z.int().optional().describe("The attachment's index"),
};

export const traceSchema = z.object({
  ...place,
  endLine: z.int(),
  format: z.string(),
  frames: z.array(frameSchema),
  count: z.int(),
});

export const findingSchema = z.object({
  ...place,
  kind: z.string(),
  name: z.string(),
  value: z.string(),
  stance: z.enum(["uses", "proposes", "cures"]).optional(),
  linkKind: z.enum(["pull", "issue"]).optional().describe("What a link's address says that it is"),
  count: z.int(),
});

export const versionSchema = z.object({ ...place, product: z.string(), version: z.string() });

const summarySchema = z.object({
  trace: traceSchema.nullable().describe("The trace of the failure"),
  frames: z.array(frameSchema).describe("Its significant frames, innermost first"),
  errors: z.array(findingSchema).describe("The first is the cause, as far as the report shows it"),
  running: versionSchema.nullable().describe("The line that `version` is inferred from"),
  worksIn: z.array(versionSchema),
  command: findingSchema.nullable().describe("Of the failing run"),
  settings: z.array(findingSchema).describe("Of the failing run"),
  helped: z.array(findingSchema).describe("Settings that are said to make the problem go away"),
});

const messageSchema = z
  .object({
    id: z.int(),
    messageId: z.string().nullable().describe("The Message-ID, without angle brackets"),
    author: z.string().nullable().describe("The display name, or the address where there is none"),
    authorAddress: z.string().nullable(),
    byReporter: z.boolean(),
    date: z.iso.datetime().nullable(),
    dayOnly: z.boolean().describe("The source gives the day, and no time"),
    subject: z.string().nullable(),
    list: z.string().nullable(),
    url: z.string().nullable().describe("Its address in a public archive"),
    cutShort: z.boolean().describe("Only the start of the body is known"),
    acceptedAnswer: z.boolean(),
    redacted: z.boolean(),
    body: z.string(),
    segments: z
      .array(z.object({ kind: z.enum(["prose", "log", "quote", "footer"]), start: z.int(), end: z.int() }))
      .describe("Runs of the body's lines, from 1, with `end` included"),
    attachments: z.array(z.object({ filename: z.string(), contentType: z.string(), size: z.int() })),
    originals: z
      .array(z.object({ id: z.int(), format: z.string(), source: z.string(), file: z.string() }))
      .describe("The copies that were imported, first the one that is shown"),
  })
  .meta({ id: "Message" });

/** What is known of the thread that another duplicates. */
const duplicatedSchema = threadSchema.pick({
  id: true,
  subject: true,
  status: true,
  resolution: true,
  fixedIn: true,
  workaround: true,
  links: true,
  commits: true,
});

export const evidenceSchema = z.object({ ...place, reason: z.string() });
const suggestionSchema = z.object({ tag: z.string(), evidence: z.array(evidenceSchema) });

export const threadDetailSchema = threadSchema
  .extend({
    messages: z.array(messageSchema).describe("Oldest first"),
    summary: summarySchema.describe("What the thread is about, chosen from all that was extracted"),
    extracted: extractionSchema,
    traces: z.array(traceSchema).describe("The traces of `extracted`, with their places"),
    findings: z.array(findingSchema).describe("The rest of `extracted`, with places"),
    suggestions: z.array(suggestionSchema).describe("`suggestedComponents`, with their evidence"),
    rejectedComponents: z.array(z.string()),
    missingPosts: z.int().describe("Posts that the forum counts in this topic, and that were not imported"),
    workaroundMessage: z.int().nullable().describe("The message that the workaround was picked from"),
    duplicated: duplicatedSchema.nullable().describe("Where `duplicateOf` leads in the end, with its fix"),
    duplicates: z.array(threadSchema.pick({ id: true, subject: true })).describe("Duplicates of this thread"),
    citations: z.array(citingThreadSchema).describe("Issues and list threads that it cites, or that cite it"),
    notes: z.array(noteSchema).describe("Oldest first"),
    history: z.array(historyEntrySchema).describe("Oldest first"),
  })
  .meta({ id: "ThreadDetail" });

export const threadPreviewSchema = z
  .object({
    thread: threadSchema,
    versions: extractionSchema.shape.versions,
    command: z.string().nullable(),
    params: extractionSchema.shape.params,
    frames: z.array(frameSchema).describe("The first significant frames of the failure's trace"),
    errors: z.array(z.string()),
    links: extractionSchema.shape.links.describe("PRs and issues that the thread cites"),
    suggestions: z.array(suggestionSchema),
    excerpt: z.string().describe("The first lines of the report's own words"),
    lastReply: z
      .object({ author: z.string().nullable(), date: z.iso.datetime().nullable(), excerpt: z.string() })
      .nullable(),
    duplicated: duplicatedSchema.nullable(),
    notes: z.array(noteSchema),
  })
  .meta({ id: "ThreadPreview" });

export type DetailMessage = z.output<typeof messageSchema>;
export type ThreadDetail = z.output<typeof threadDetailSchema>;
export type ThreadPreview = z.output<typeof threadPreviewSchema>;
