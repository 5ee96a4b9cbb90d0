#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { COMMANDS } from "@/cli/commands";
import type { GlobalOptions } from "@/cli/support/options";
import { warn } from "@/cli/support/output";
import { codeOf, isProblem } from "@/lib/errors";
import { description, version } from "@/package.json";

const program = new Command("mpi-triage")
  .description(description)
  .version(version, "--version")
  .option("--data <dir>", "the data folder (default: MPI_TRIAGE_DATA, or your user data directory)")
  .option("--json", "print JSON alone on standard output")
  .configureHelp({ showGlobalOptions: true })
  .hook("preAction", () => {
    const { data } = program.opts<GlobalOptions>();
    // Through the environment, so that workers and Next see it too.
    if (data !== undefined) process.env.MPI_TRIAGE_DATA = data;
  });

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().configureHelp({ showGlobalOptions: true });
  command.commands.forEach(throwInsteadOfExiting);
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (!isProblem(error)) throw error;
  warn(error.message);
  return error.exitCode;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") throw error;
  process.exit();
});

for (const command of COMMANDS) program.addCommand(command);
throwInsteadOfExiting(program);
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
