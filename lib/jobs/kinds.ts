import type { JobKind } from "./define-job";

/** Every kind of job by its name, one a line. A job's thread loads only the kind that it runs. */
export const JOB_KINDS: Record<string, () => Promise<JobKind>> = {
  import: async () => (await import("@/lib/import/import-job")).importJob,
  retry: async () => (await import("@/lib/import/quarantine")).retryJob,
  reindex: async () => (await import("@/lib/import/reindex")).reindexJob,
  archive: async () => (await import("@/lib/import/archive-job")).archiveJob,
  "remove-source": async () => (await import("@/lib/import/remove-source")).removeSourceJob,
  redact: async () => (await import("@/lib/redact/redact-job")).redactJob,
  samples: async () => (await import("@/lib/samples/samples")).samplesJob,
  sync: async () => (await import("@/lib/follow/sync-job")).syncJob,
  upstream: async () => (await import("@/lib/upstream/upstream-job")).upstreamJob,
};
