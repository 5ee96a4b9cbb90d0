import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import type { ImportSummary } from "@/lib/model/import/import-summary";
import { defaultSourceName, sourceNameSchema } from "@/lib/model/import/request";
import { dateSchema } from "@/lib/model/import/shapes";
import { codeOf, messageOf, Problem } from "@/lib/platform/errors";
import { formatCount, formatNumber } from "@/lib/platform/format";
import { settings } from "@/lib/platform/settings";
import { hintAtReindex, readStats } from "./support/database";
import { report, warn } from "./support/output";
import { parsedBy } from "./support/program";
import { runAsJob } from "./support/run-as-job";

type Options = { source?: string; archiveBefore?: string };

type Outcome = ImportSummary & { archived?: number };

const STANDARD_INPUT = "standard input";
const MAX_SKIPPED_SHOWN = 10;

function describe({ read, added, duplicates, quarantined, skippedFiles, archived }: Outcome): string {
  const counts = `${formatNumber(added)} added, ${formatCount(duplicates, "duplicate")}, ${formatNumber(quarantined)} quarantined`;
  const unshown = skippedFiles.length - MAX_SKIPPED_SHOWN;
  return [
    ...skippedFiles.slice(0, MAX_SKIPPED_SHOWN).map(({ file, reason }) => `Skipped ${file}: ${reason}`),
    ...(unshown > 0 ? [`Skipped ${formatCount(unshown, "more file")}; --json lists them all.`] : []),
    `Read ${formatCount(read, "message")}: ${counts}.`,
    ...(archived === undefined ? [] : [`Archived ${formatCount(archived, "old thread")}.`]),
  ].join("\n");
}

/** Prints what an import did. Anything in quarantine makes it a partial failure. */
export function reportImport(summary: Outcome): void {
  for (const { file, reason } of summary.failures) warn(`${file}: ${reason}`);
  report(summary, describe);
  if (summary.quarantined > 0) process.exitCode = 1;
}

async function archiveBefore(before: string, source: string): Promise<number> {
  const { archiveJob } = await import("@/lib/features/sources/archive-job");
  return (await runAsJob(archiveJob, `Archive what is older than ${before}`, { before, source })).archived;
}

/** It is copied to the data folder first, so that it is read as a file is. */
async function spoolInput(dataDir: string): Promise<string> {
  const { prepareDataFolder } = await import("@/lib/store/db/data-folder");
  const { removeSpool, Spool, sweepSpools } = await import("@/lib/services/import/spool");
  await prepareDataFolder(dataDir);
  await sweepSpools(dataDir);
  const spool = new Spool(dataDir, { bytes: Infinity, files: 1 });
  try {
    await spool.add(STANDARD_INPUT, process.stdin);
    await spool.seal();
    return spool.name;
  } catch (error) {
    await removeSpool(dataDir, spool.name);
    throw codeOf(error)
      ? new Problem("failed", `Standard input cannot be read: ${messageOf(error)}.`)
      : error;
  }
}

async function importPaths(given: string[], name: string | undefined): Promise<ImportSummary> {
  const { importJob } = await import("@/lib/services/import/import-job");
  const { Redactions } = await import("@/lib/services/import/redactions");
  const { locate } = await import("@/lib/services/import/read-paths");
  const { dataDir } = settings();
  const paths = given.filter((path) => path !== "-");
  const located = await Promise.all(paths.map((path) => locate(resolve(path))));
  const spool = paths.length < given.length ? await spoolInput(dataDir) : undefined;
  const fromPaths = paths.length > 0 ? defaultSourceName(located.map((file) => file.name)) : STANDARD_INPUT;
  const source = new Redactions(dataDir).maskName(name ?? fromPaths ?? "import");
  const label = `Import ${(name ?? fromPaths) ? source : formatCount(given.length, "path")}`;
  return runAsJob(importJob, label, { source, isDefaultName: !name && !spool, paths, spool });
}

export const importCommand = new Command("import")
  .description("import files, folders and archives, finding each format by its content")
  .argument("<path...>", "files and folders; - is standard input")
  .option(
    "--source <name>",
    "the source to file them under (default: the name of the file or folder)",
    parsedBy(sourceNameSchema),
  )
  .option(
    "--archive-before <date>",
    "archive the source's untriaged threads that have had no mail since then",
    parsedBy(dateSchema),
  )
  .action(async (paths: string[], options: Options) => {
    // On a large machine V8 lets each heap grow fourfold between collections, and nearly all of an import's is garbage.
    setFlagsFromString("--heap-growing-percent=50");
    // The cores are busy already, so helpers that share a collection only wait for each other.
    setFlagsFromString("--no-parallel-scavenge");
    // Compiling deeply inlined code took a sixth of an import's CPU time, which was more than that code saved.
    setFlagsFromString("--max-inlined-bytecode-size-cumulative=120");
    const summary = await importPaths(paths, options.source);
    const { archiveBefore: before } = options;
    // An exit code is set by now only if the import was stopped.
    const archived = before && !process.exitCode ? await archiveBefore(before, summary.source) : undefined;
    reportImport({ ...summary, archived });
    hintAtReindex(await readStats());
  });
