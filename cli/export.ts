import { once } from "node:events";
import { Command, Option } from "commander";
import type { GlobalOptions } from "@/cli/support/options";
import { DIRECTIONS, SORTS, type Direction, type Sort } from "@/lib/search/search-request";
import { EXPORT_FORMATS, type ExportFormat } from "@/lib/threads/export-formats";

type Options = GlobalOptions & { format?: ExportFormat; sort?: Sort; direction?: Direction };

export const exportCommand = new Command("export")
  .description("write every thread that matches a query to standard output")
  .argument("[query...]", "as for search; an empty query matches all")
  .addOption(new Option("--format <format>", "default: csv, or json with --json").choices(EXPORT_FORMATS))
  .addOption(new Option("--sort <order>", "default: relevance with words, else activity").choices(SORTS))
  .addOption(new Option("--direction <way>", "of a column's order").choices(DIRECTIONS))
  // A query may start with a dash, and `-h…` may be one.
  .helpOption("--help")
  .allowUnknownOption()
  .action(async (terms: string[], _: unknown, command: Command) => {
    const { json, format = "csv", sort, direction } = command.optsWithGlobals<Options>();
    const { database } = await import("@/lib/db/database");
    const { localActor } = await import("@/lib/auth/access");
    const { exportThreads } = await import("@/lib/threads/export");
    const request = { q: terms.join(" "), sort, direction, format: json ? "json" : format };
    for await (const chunk of await exportThreads(await database(), localActor(), request))
      if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
  });
