import { Command } from "commander";
import type { GlobalOptions } from "@/cli/support/options";
import { report } from "@/cli/support/output";
import { formatCount, formatNumber } from "@/lib/format";

export const statsCommand = new Command("stats")
  .description("count threads, messages, and what is in quarantine")
  .action(async (_: unknown, command: Command) => {
    const { hintAtReindex, readStats } = await import("@/cli/support/read-stats");
    const stats = await readStats();
    report(
      command.optsWithGlobals<GlobalOptions>(),
      stats,
      ({ threads, messages, quarantined }) =>
        `${formatCount(threads, "thread")}, ${formatCount(messages, "message")}, ${formatNumber(quarantined)} in quarantine`,
    );
    hintAtReindex(stats);
  });
