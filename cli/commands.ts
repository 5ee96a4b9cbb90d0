import type { Command } from "commander";
import { exportCommand } from "@/cli/export";
import { extractCommand } from "@/cli/extract";
import { searchCommand } from "@/cli/search";
import { importCommand } from "@/cli/import";
import { backupCommand } from "@/cli/backup";
import { decisionsCommand } from "@/cli/decisions";
import { redactCommand } from "@/cli/redact";
import { restoreCommand } from "@/cli/restore";
import { reindexCommand } from "@/cli/reindex";
import { serveCommand } from "@/cli/serve";
import { showCommand } from "@/cli/show";
import { statsCommand } from "@/cli/stats";
import { syncCommand } from "@/cli/sync";
import { upstreamCommand } from "@/cli/upstream";
import { similarCommand } from "@/cli/similar";
import { userCommand } from "@/cli/user";

/** Each command imports what is heavy inside its action, so that every other one starts quickly. */
export const COMMANDS: Command[] = [
  serveCommand, //
  importCommand,
  syncCommand,
  statsCommand,
  reindexCommand,
  extractCommand,
  searchCommand,
  showCommand,
  exportCommand,
  similarCommand,
  userCommand,
  backupCommand,
  restoreCommand,
  decisionsCommand,
  redactCommand,
  upstreamCommand,
];
