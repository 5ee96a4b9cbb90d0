import { Command } from "commander";
import type { GlobalOptions } from "@/cli/support/options";
import { report } from "@/cli/support/output";
import { formatBytes } from "@/lib/format";
import { settings } from "@/lib/settings";

export const backupCommand = new Command("backup")
  .description("save everything to one file, also while serving or importing")
  .argument("<file>", "the file to write")
  .option("--force", "replace the file if it exists")
  .action(async (file: string, _: unknown, command: Command) => {
    const options = command.optsWithGlobals<GlobalOptions & { force?: boolean }>();
    const { backUp } = await import("@/lib/db/backup");
    report(
      options,
      backUp(settings().dataDir, file, options),
      ({ bytes }) => `Saved ${file} (${formatBytes(bytes)}).`,
    );
  });
