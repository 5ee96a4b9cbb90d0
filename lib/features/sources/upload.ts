import { on } from "node:events";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { Busboy, type BusboyInstance } from "@fastify/busboy";
import type { Actor } from "@/lib/model/accounts/roles";
import type { Database } from "@/lib/store/db/database";
import { isProblem, messageOf, Problem } from "@/lib/platform/errors";
import { formatCount } from "@/lib/platform/format";
import { formatBytes } from "@/lib/platform/format";
import type { Job } from "@/lib/model/jobs/job";
import { startJob } from "@/lib/services/jobs/start-job";
import { importJob } from "@/lib/services/import/import-job";
import { Redactions } from "@/lib/services/import/redactions";
import { defaultSourceName, UPLOAD_LIMITS } from "@/lib/model/import/request";
import { removeSpool, Spool, uploadTooLarge } from "@/lib/services/import/spool";

/** The name of an uploaded file that came with none. */
const UNNAMED = "upload";
const LONGEST_FILE_NAME = 1000;

function formParser(contentType: string): BusboyInstance {
  try {
    return new Busboy({ headers: { "content-type": contentType }, preservePath: true });
  } catch {
    throw new Problem("invalid", "The form's Content-Type names no boundary.");
  }
}

async function spoolForm(spool: Spool, contentType: string, body: Readable): Promise<void> {
  const parser = formParser(contentType);
  const ended = new AbortController();
  const parts = on(parser, "file", { close: ["finish"], signal: ended.signal });
  // A part's stream does not end if the request breaks off in it.
  const open = new Set<Readable>();
  parser.on("file", (_, stream) =>
    open.add(stream.on("error", () => {}).on("end", () => open.delete(stream))),
  );
  const parsing = pipeline(body, parser).catch((error: unknown) => {
    for (const stream of open) stream.destroy(new Error(messageOf(error)));
    ended.abort(error);
  });
  try {
    for await (const [, stream, name] of parts as AsyncIterable<[string, Readable, string | undefined]>)
      await spool.add(name?.slice(-LONGEST_FILE_NAME) || UNNAMED, stream);
    await parsing;
    ended.signal.throwIfAborted();
  } finally {
    body.destroy();
  }
}

async function startImport(
  db: Database,
  actor: Actor,
  { source, isPasted = false }: { source?: string; isPasted?: boolean },
  fill: (spool: Spool) => Promise<void>,
): Promise<Job> {
  const spool = new Spool(db.dataDir);
  try {
    await fill(spool);
    if (spool.files.length === 0) throw new Problem("invalid", "The request holds no file.");
    await spool.seal();
    const given = source ?? defaultSourceName(spool.files.map((file) => file.name)) ?? UNNAMED;
    const name = new Redactions(db.dataDir).maskName(given);
    return await startJob(db, importJob, {
      actor,
      label: `Import ${given === UNNAMED ? formatCount(spool.files.length, "file") : name}`,
      input: { source: name, isDefaultName: !source && given !== UNNAMED, spool: spool.name, isPasted },
    });
  } catch (error) {
    await removeSpool(db.dataDir, spool.name);
    throw error;
  }
}

/** Streams a request's files to disk and starts their import: the parts of a form, or else the body as one file. */
export function importUpload(
  db: Database,
  actor: Actor,
  request: Request,
  named: { source?: string; name?: string },
): Promise<Job> {
  return startImport(db, actor, named, async (spool) => {
    if (Number(request.headers.get("content-length")) > UPLOAD_LIMITS.bytes)
      throw uploadTooLarge(formatBytes(UPLOAD_LIMITS.bytes));
    if (!request.body) return;
    const body = Readable.fromWeb(request.body as ReadableStream<Uint8Array>);
    const contentType = request.headers.get("content-type") ?? "";
    try {
      if (/^multipart\/form-data/i.test(contentType)) await spoolForm(spool, contentType, body);
      else await spool.add(named.name ?? UNNAMED, body);
    } catch (error) {
      if (isProblem(error)) throw error;
      throw new Problem(
        "invalid",
        `The upload broke off (${messageOf(error)}). Nothing was imported: send it again.`,
      );
    }
  });
}

export function importPasted(db: Database, actor: Actor, text: string, source = "pasted"): Promise<Job> {
  return startImport(db, actor, { source, isPasted: true }, (spool) =>
    spool.add("pasted text", [Buffer.from(text)]),
  );
}
