// The pages of parameters and frames. Each row's figures are those of its query.
import { frameName } from "@/lib/model/mpi/aliases";
import { parameterNames } from "@/lib/analysis/search/fields/setting-fields";
import { compareRuns } from "@/lib/analysis/search/fields/version-fields";
import { isNoiseFrame } from "@/lib/model/mpi/noise";
import { queryTerm } from "@/lib/model/routes";
import type {
  FrameReport,
  IndexRequest,
  NameIndex,
  ParamReport,
  Summary,
} from "@/lib/model/search/browse-result";
import { NAMES_PER_PAGE } from "@/lib/model/search/browse-result";
import { OUTCOMES, RESOLUTIONS, STATUSES } from "@/lib/model/threads/vocabulary";
import { Problem } from "@/lib/platform/errors";
import { groupBy } from "@/lib/platform/group-by";
import { isoTime } from "@/lib/platform/time";
import { readTask } from "@/lib/store/db/read-task";
import { seriesFacet, withPlainSeries } from "@/lib/store/search/facets";
import { messagesByName } from "@/lib/store/search/report-reads";
import { Selector } from "@/lib/store/search/select-threads";

const MAX_VALUES = 50;
const MAX_OTHER_NAMES = 20;
const FIELD_OF = { param: "mca", frame: "frame" };

/** When a query's threads were seen, in which versions, and how they ended. */
function summarise(selector: Selector, query: string): Summary {
  const { table } = selector;
  const ids = selector.select(query).threads.ids();
  const [first, last] = table.span("startedAt", ids);
  const statusColumn = table.text("status");
  const statuses = statusColumn.tally(ids);
  const resolutions = table.text("resolution").tally(ids);
  const outcomes = [
    ...RESOLUTIONS.map((resolution) => ({
      status: "resolved" as const,
      resolution,
      count: resolutions.get(resolution) ?? 0,
      term: queryTerm("resolution", resolution),
    })),
    ...STATUSES.filter((status) => status !== "resolved").map((status) => ({
      status,
      resolution: null,
      count: statuses.get(status) ?? 0,
      term: queryTerm("status", status),
    })),
  ];
  const unresolved = ids.filter((id) => statusColumn.of(id)[0] !== "resolved");
  const endings = table.text("outcome").tally(unresolved);
  return {
    query,
    unresolved: OUTCOMES.filter((kind) => endings.has(kind)).map((kind) => ({
      outcome: kind,
      count: endings.get(kind) ?? 0,
      term: `-status:resolved ${queryTerm("outcome", kind)}`,
    })),
    threads: ids.length,
    firstSeenAt: isoTime(first),
    lastSeenAt: isoTime(last),
    versions: withPlainSeries(seriesFacet(table, ids).sort((a, b) => compareRuns(a.value, b.value))),
    outcomes: outcomes
      .filter(({ count }) => count > 0)
      .sort((a, b) => Number(!a.resolution) - Number(!b.resolution) || b.count - a.count),
  };
}

/** The keys of terms, those that are in the most threads first. */
function commonestKeys<Mentions extends { messages: number[] }>(
  { table }: Selector,
  terms: Mentions[],
  keyOf: (term: Mentions) => string,
): string[] {
  table.learnThreadsOf(terms.flatMap(({ messages }) => messages));
  const threadsOf = (group: Mentions[]) =>
    new Set(group.flatMap(({ messages }) => messages.map((id) => table.threadOf[id])));
  return Array.from(groupBy(terms, keyOf), ([key, group]) => ({ key, count: threadsOf(group).size }))
    .sort((a, b) => b.count - a.count)
    .map(({ key }) => key);
}

const mostThreadsFirst = (a: Summary, b: Summary) => b.threads - a.threads;

/** The parameters or frames that mail mentions. Unless it is asked for, a frame that every trace has is left out. */
export const nameIndexTask = readTask(
  "nameIndex",
  (sql, { kind, filter, offset }: IndexRequest & { kind: "param" | "frame" }): NameIndex => {
    const selector = new Selector(sql);
    const terms = messagesByName(sql, kind, `*${kind === "frame" ? frameName(filter) : filter}*`).filter(
      ({ name }) => filter || kind !== "frame" || !isNoiseFrame({ function: name }),
    );
    // A parameter has one row, under the first of its spellings that mail uses. A frame's name is canonical already.
    const used = new Set(terms.map(({ name }) => name));
    const rowOf = ({ name }: { name: string }) =>
      kind === "param"
        ? (parameterNames(name)
            .sort()
            .find((other) => used.has(other)) ?? name)
        : name;
    const names = commonestKeys(selector, terms, rowOf);
    const end = offset + NAMES_PER_PAGE;
    return {
      total: names.length,
      names: names
        .slice(offset, end)
        .map((name) => ({ name, ...summarise(selector, queryTerm(FIELD_OF[kind], name)) }))
        .sort(mostThreadsFirst),
      next: end < names.length ? end : null,
    };
  },
);

function termsFound(selector: Selector, query: string, missing: string) {
  const { threads, hits } = selector.select(query);
  if (threads.isEmpty) throw new Problem("not-found", missing);
  return hits.flatMap(({ terms = [] }) => Array.from(terms, ([id, term]) => ({ id, ...term })));
}

const othersThan = (name: string, names: string[]) =>
  [...new Set(names)].filter((other) => other !== name).slice(0, MAX_OTHER_NAMES);

export const paramReportTask = readTask("paramReport", (sql, { name }: { name: string }): ParamReport => {
  const missing = `No imported mail sets the parameter ${name}.`;
  if (!/^\w+$/.test(name)) throw new Problem("not-found", missing);
  const selector = new Selector(sql);
  const query = queryTerm("mca", name);
  const spellings = new Set(termsFound(selector, query, missing).map((term) => term.name.toLowerCase()));
  const terms = [...spellings].flatMap((spelling) => messagesByName(sql, "param", spelling));
  const values = commonestKeys(selector, terms, ({ value }) => value);
  return {
    name,
    otherNames: othersThan(name.toLowerCase(), [...spellings]),
    ...summarise(selector, query),
    valueCount: values.length,
    values: values.slice(0, MAX_VALUES).map((value) => {
      const curesQuery = queryTerm("helped", `${name}==${value}`);
      const cures = selector.select(curesQuery).threads.size;
      return { value, cures, curesQuery, ...summarise(selector, queryTerm("mca", `${name}==${value}`)) };
    }),
  };
});

/** `name` is the function as any trace prints it, mangled too. */
export const frameReportTask = readTask(
  "frameReport",
  (sql, { name: printed }: { name: string }): FrameReport => {
    const selector = new Selector(sql);
    const name =
      selector.terms("frame", { value: printed }).find(({ value }) => value === printed)?.name ??
      frameName(printed);
    const query = queryTerm("frame", name);
    const terms = termsFound(selector, query, `No imported stack trace has the function ${printed}.`);
    const spellings = terms.map(({ value }) => value);
    return { name, otherNames: othersThan(name, spellings), ...summarise(selector, query) };
  },
);
