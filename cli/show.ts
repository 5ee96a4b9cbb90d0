import { Command } from "commander";
import { parsedBy, type GlobalOptions } from "@/cli/support/options";
import { report } from "@/cli/support/output";
import { rowId } from "@/lib/api/params";
import { threadText } from "@/lib/threads/thread-text";

export const showCommand = new Command("show")
  .description("print one thread")
  .argument("<id>", "the thread's number", parsedBy(rowId))
  .action(async (id: number, _: unknown, command: Command) => {
    const { database } = await import("@/lib/db/database");
    const { loadThreadDetail } = await import("@/lib/threads/thread-detail");
    report(
      command.optsWithGlobals<GlobalOptions>(),
      await loadThreadDetail(await database(), id),
      threadText,
    );
  });
