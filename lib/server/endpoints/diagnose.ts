// What is known of one report or thread: its cause, similar threads, fixes and a reply.
import { z } from "zod";
import { diagnoseText, diagnoseThread } from "@/lib/features/diagnose/diagnose";
import { fixSuggestionSchema, suggestFixes } from "@/lib/features/diagnose/suggest-fixes";
import { threadUpstream, threadUpstreamSchema } from "@/lib/features/diagnose/thread-upstream";
import { matchText, similarThreads } from "@/lib/features/match/similar-threads";
import { choicesSchema } from "@/lib/model/diagnosis/choices";
import { diagnosisSchema } from "@/lib/model/diagnosis/diagnosis";
import { matchLimit, matchResultSchema, similarThreadSchema } from "@/lib/model/match/match-result";
import { sourceExcerptSchema, sourcePlaceSchema } from "@/lib/model/source/traced";
import { endpoint } from "@/lib/server/api/endpoint";
import { sourceExcerpt } from "@/lib/services/source/excerpt";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";

export const diagnoseEndpoints = [
  endpoint("POST /diagnose", "viewer", {
    summary: "The cause, the fix and a reply for a pasted report or log. Nothing is stored",
    body: z.object({ text: z.string(), ...choicesSchema.shape }),
    answer: diagnosisSchema,
    handle: ({ db, body: { text, ...choices } }) => diagnoseText(db, text, choices),
  }),
  endpoint("GET /threads/{id}/diagnosis", "viewer", {
    summary: "The cause, the fix and a reply for a thread",
    answer: diagnosisSchema,
    handle: ({ db, params }) => diagnoseThread(db, params.id),
  }),
  endpoint("GET /source", "viewer", {
    summary: "The source around a line that a diagnosis names",
    query: sourcePlaceSchema.extend({ line: z.coerce.number().int().min(1) }),
    answer: sourceExcerptSchema,
    handle: ({ db, query }) => sourceExcerpt(db, query),
  }),
  endpoint("POST /match", "viewer", {
    summary: "Rank past threads against a pasted report or log. Nothing is stored",
    body: z.object({ text: z.string(), limit: matchLimit.optional() }),
    answer: matchResultSchema,
    handle: ({ db, body }) => matchText(db, body.text, body.limit),
  }),
  endpoint("GET /threads/{id}/similar", "viewer", {
    summary: "Rank other threads against this one's report",
    query: z.object({ limit: matchLimit.optional() }),
    answer: z.object({ threads: z.array(similarThreadSchema) }),
    handle: async ({ db, params, query }) => ({ threads: await similarThreads(db, params.id, query.limit) }),
  }),
  endpoint("GET /threads/{id}/upstream", "viewer", {
    summary: "A thread's links with their titles, states and releases, against the reporter's version",
    answer: threadUpstreamSchema,
    handle: async ({ db, params, request }) =>
      threadUpstream(
        db,
        loadThreadDetail(db, params.id),
        `http://${request.headers.get("host") ?? "127.0.0.1"}`,
      ),
  }),
  endpoint("GET /threads/{id}/suggested-fixes", "viewer", {
    summary: "What may have fixed a thread, best first, each with its reasons",
    answer: z.object({ suggestions: z.array(fixSuggestionSchema) }),
    handle: async ({ db, params }) => ({ suggestions: await suggestFixes(db, params.id) }),
  }),
  endpoint("GET /threads/{id}/reply", "viewer", {
    summary: "Drafts an answer to the reporter. Nothing is sent",
    answer: z.object({ text: z.string() }),
    handle: async ({ db, params }) => ({ text: (await diagnoseThread(db, params.id)).reply }),
  }),
];
