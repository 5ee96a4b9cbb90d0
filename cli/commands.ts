import type { Command } from "commander";
import { extractCommand } from "@/cli/extract";
import { searchCommand } from "@/cli/search";
import { serveCommand } from "@/cli/serve";
import { userCommand } from "@/cli/user";

/** Each command imports what is heavy inside its action, so that every other one starts quickly. */
export const COMMANDS: Command[] = [
  serveCommand, //
  extractCommand,
  searchCommand,
  userCommand,
];
