import { Command } from "commander";
import { matchLimit, type SimilarThread } from "@/lib/model/match/match-result";
import { loadDatabase } from "./support/database";
import { forEachFile, report } from "./support/output";
import { parsedBy } from "./support/program";

function describeThread(thread: SimilarThread): string {
  const { id, subject, status, resolution, verdict, reasons, remedy, reports, outcome, answer } = thread;
  const lines = [
    ...(answer
      ? [`${outcome.kind === "solved" ? "Solved" : "Answered"}: ${answer.text.replace(/\s+/g, " ")}`]
      : []),
    ...reasons,
    ...(reports.count > 1 ? [`Reported ${reports.count} times: ${reports.query}`] : []),
    ...(remedy.workaround
      ? [`Workaround: ${remedy.workaround}`]
      : remedy.reportedCures.map((cure) => `Said to help: ${cure}`)),
    ...remedy.fixes.map(
      ({ name, releases }) => `Fix: ${name}${releases?.length ? `, first in ${releases.join(", ")}` : ""}`,
    ),
  ];
  return [`  ${verdict.padEnd(5)} #${id} [${resolution ?? status}] ${subject}`, ...lines].join("\n        ");
}

const HEADLINES: Record<SimilarThread["verdict"], string> = {
  same: "seen before",
  "cross-post": "a cross-post",
  regression: "a regression, or another bug: this release has the fix of a thread like it",
  alike: "nothing similar enough to call the same problem; the nearest are",
};

function describe({ file, threads }: { file: string; threads: SimilarThread[] }): string {
  const headline = threads[0] ? HEADLINES[threads[0].verdict] : "nothing similar";
  return [`${file}: ${headline}`, ...threads.map(describeThread)].join("\n");
}

export const similarCommand = new Command("similar")
  .description("rank past threads against a report or a log")
  .argument("<files...>", "each a mail or a log; - is standard input")
  .option(
    "--limit <number>",
    "threads for each file (default: 5; 0 for all that are alike)",
    parsedBy(matchLimit),
  )
  .action(async (files: string[], options: { limit?: number }) => {
    const db = await loadDatabase();
    const { readReportBytes } = await import("@/cli/support/read-report");
    const { matchFile } = await import("@/lib/features/match/similar-threads");
    await forEachFile(files, async (file) =>
      report({ file, ...(await matchFile(db, await readReportBytes(file), options.limit)) }, describe),
    );
  });
