// Times a decision on every thread, its undo, an export and the overview. Usage: npm run bench -- triage [THREADS]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { localActor } from "@/lib/auth/access";
import { openDatabase } from "@/lib/db/database";
import { importFiles } from "@/lib/import/import-files";
import { loadOverview } from "@/lib/overview/load-overview";
import { startReadPool } from "@/lib/search/read-pool";
import { exportThreads } from "@/lib/threads/export";
import { decide } from "@/lib/triage/decide";
import { undo } from "@/lib/triage/undo";

const threads = Number(process.argv[2] ?? 30_000);
const COMPONENTS = ["pml ucx", "btl tcp,self", "btl openib,self", "mtl ofi", "mtl psm2"];

/** An invented report and its reply, six hours after the last. */
function thread(index: number): string {
  const head = (hours: number, from: string) =>
    `From x Mon Mar  4 10:00:00 2019\nFrom: ${from}@example.org\nSubject: Report ${index}\n` +
    `Date: ${new Date(Date.UTC(2005, 0, 1, index * 6 + hours)).toUTCString()}\nMessage-ID: <${from}${index}@example.org>\n`;
  const command = `mpirun --mca ${COMPONENTS[index % COMPONENTS.length]} ./run${index}`;
  return (
    `${head(0, "reporter")}\nIt hangs with Open MPI ${1 + (index % 4)}.${index % 3}.1:\n\n$ ${command}\n\n` +
    `${head(1 + (index % 50), "helper")}In-Reply-To: <reporter${index}@example.org>\n\nWhich network?\n\n`
  );
}

async function measure<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
  await sleep(5);
  const figures = {
    ms,
    cpuMs: (user + system) / 1000,
    longestStallMs: stalls.max / 1e6,
    rssMB: process.memoryUsage.rss() / 2 ** 20,
  };
  console.log(
    name.padEnd(20),
    Object.entries(figures)
      .map(([key, value]) => `${key} ${Math.round(value)}`)
      .join("  "),
  );
  return result;
}

const folder = mkdtempSync(join(tmpdir(), "mpi-triage-bench-"));
const db = await openDatabase(folder);
const stopPool = startReadPool(db);
try {
  const content = Buffer.from(Array.from({ length: threads }, (_, index) => thread(index)).join(""));
  await importFiles(db, [{ name: "invented.mbox", content }], { source: "bench" });
  const actor = localActor();
  console.log(`${(await loadOverview(db, actor, "")).totals.all.count} threads`);
  const { batchId } = await measure("archive them all", () =>
    decide(db, actor, { query: "", actions: [{ kind: "archive" }] }),
  );
  await measure("undo that", () => undo(db, actor, batchId ?? 0));
  await measure("tag one", () => decide(db, actor, { threads: [{ id: 1 }], actions: [{ kind: "accept" }] }));
  await measure("overview", () => loadOverview(db, actor, ""));
  await measure("overview of a word", () => loadOverview(db, actor, "hangs"));
  await measure("export as CSV", async () => {
    for await (const chunk of await exportThreads(db, actor, { format: "csv" })) Buffer.from(chunk);
  });
} finally {
  await stopPool();
  await db.close();
  rmSync(folder, { recursive: true, force: true });
}
