import { Command, Option } from "commander";
import { parsedBy, type GlobalOptions } from "@/cli/support/options";
import { report, warn } from "@/cli/support/output";
import { Problem } from "@/lib/errors";
import { formatCount, formatDay, formatNumber } from "@/lib/format";
import { faultOf } from "@/lib/search/query/query-error";
import {
  countSchema,
  DEFAULT_LIMIT,
  DIRECTIONS,
  SORTS,
  type SearchRequest,
} from "@/lib/search/search-request";
import type { FoundThread, SearchResult } from "@/lib/search/search-result";

type Options = GlobalOptions & Omit<SearchRequest, "q" | "facets">;

function describeThread({ id, status, resolution, lastActivityAt, subject, match }: FoundThread): string {
  const day = lastActivityAt ? formatDay(lastActivityAt) : "undated";
  const row = `${String(id).padStart(6)}  ${day.padEnd(10)}  ${(resolution ?? status).padEnd(11)}  ${subject}`;
  return match && match.zone !== "subject" ? `${row}\n        ${match.text}` : row;
}

function describe({ total, threads }: SearchResult): string {
  const shown = threads.length < total ? `${formatNumber(threads.length)} of ` : "";
  return [...threads.map(describeThread), `${shown}${formatCount(total, "thread")}`].join("\n");
}

/** Adds the query to a fault's message, with the faulty part underlined. */
function pointedAt(query: string, error: unknown): unknown {
  const fault = faultOf(error);
  if (!fault) return error;
  const from = Math.max(0, fault.start - 40);
  const shown = query.slice(from, from + 100).replace(/\s/g, " ");
  const pointer = "^".repeat(Math.min(fault.end - fault.start, 60));
  return new Problem(
    "invalid",
    `${fault.message}\n  ${shown}\n  ${" ".repeat(fault.start - from)}${pointer}`,
  );
}

export const searchCommand = new Command("search")
  .description("search threads; an empty query matches all")
  .argument("[query...]", 'as in the search box, such as "frame:ucp_* -mca:pml=ob1"')
  .option(
    "--limit <number>",
    "the most threads to print; 0 has no limit",
    parsedBy(countSchema),
    DEFAULT_LIMIT,
  )
  .option("--offset <number>", "how many threads to pass over", parsedBy(countSchema))
  .addOption(new Option("--sort <order>", "default: relevance with words, otherwise activity").choices(SORTS))
  .addOption(new Option("--direction <way>", "of a column's order").choices(DIRECTIONS))
  // A query may start with a dash, and `-h…` may be one.
  .helpOption("--help")
  .allowUnknownOption()
  .action(async (terms: string[], _: unknown, command: Command) => {
    const { limit, offset, sort, direction, json } = command.optsWithGlobals<Options>();
    const unknown = terms.length > 1 && terms.find((term) => /^--\S+$/.test(term));
    if (unknown)
      throw new Problem("invalid", `Unknown option ${unknown}. To search for it, quote the whole query.`);
    const q = terms.join(" ");
    const [{ database }, { localActor }, { searchThreads }] = await Promise.all([
      import("@/lib/db/database"),
      import("@/lib/auth/access"),
      import("@/lib/search/search-threads"),
    ]);
    const request = { q, limit, offset, sort, direction };
    const result = await searchThreads(await database(), localActor(), request).catch((error: unknown) => {
      throw pointedAt(q, error);
    });
    result.notes.forEach(warn);
    report({ json }, result, describe);
  });
