// What a maintainer does to known problems. Each request is one batch, with the changes that it makes to threads.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { targetedText } from "@/lib/analysis/threads/decisions";
import { mergeFields } from "@/lib/analysis/threads/known-problems";
import { BatchRequest, type RequestOptions } from "@/lib/features/triage/batch";
import type { Actor } from "@/lib/model/accounts/roles";
import type { DecisionValue } from "@/lib/model/threads/decision";
import {
  type newProblemSchema,
  type problemActionSchema,
  type ProblemFields,
  type problemRequestSchema,
  type ProblemResult,
  WRITTEN_FIELDS,
} from "@/lib/model/threads/known-problem";
import { linkKey, parseLinkTargets } from "@/lib/model/threads/link-target";
import { Problem } from "@/lib/platform/errors";
import { formatCount } from "@/lib/platform/format";
import type { Sql } from "@/lib/store/db/connection";
import type { Database } from "@/lib/store/db/database";
import {
  getProblem,
  isCurrent,
  listProblemChanges,
  problemHistory,
  problemsOfSignatures,
  reportIds,
  type StoredProblem,
  threadsWithSignatures,
} from "@/lib/store/threads/problems";
import { type DecidedThread, duplicateChain, findDecidedThreads } from "@/lib/store/threads/threads";
import type { ThreadTransaction } from "@/lib/store/threads/transaction";
import { choiceOf, getReports, getThreads, movedTo, place, within } from "./place-reports";

type Action = z.output<typeof problemActionSchema>;
type Written = Omit<Extract<Action, { kind: "edit" }>, "kind">;

const NEW_PROBLEM: ProblemFields = {
  title: "",
  removed: false,
  workaround: null,
  fixes: [],
  publicText: null,
  published: false,
  targets: [],
  mergedInto: null,
};

const inWords = (items: string[]) => new Intl.ListFormat("en").format(items);

function getCurrent(sql: Sql, id: number): StoredProblem {
  const problem = getProblem(sql, id);
  if (isCurrent(problem)) return problem;
  throw new Problem(
    "conflict",
    `Problem ${id} has been ${problem.removed ? "removed" : "merged into another"}.`,
  );
}

function withWritten<Fields extends ProblemFields>(before: Fields, written: Written): Fields {
  const { title = before.title, workaround = before.workaround, publicText = before.publicText } = written;
  const { published = before.published, fixes = before.fixes } = written;
  if (published && publicText === null)
    throw new Problem("invalid", "A published problem needs a public text. Write one, or do not publish it.");
  const keys = parseLinkTargets(fixes).map(linkKey);
  return { ...before, title, workaround, publicText, published, fixes: [...new Set(keys)] };
}

/** The history quotes no text, so that a redaction has only the fields to search. */
function edit(transaction: ThreadTransaction, before: StoredProblem, written: Written): void {
  const after = withWritten(before, written);
  const names = WRITTEN_FIELDS.flatMap(([field, name]) =>
    isDeepStrictEqual(before[field], after[field]) ? [] : name,
  );
  const done = names.length > 0 ? [`changed its ${inWords(names)}`] : [];
  if (before.published !== after.published)
    done.push(after.published ? "published it" : "withdrew it from the public");
  if (done.length > 0) transaction.changeProblem(before.id, after, done.join(", and "));
}

function create(
  transaction: ThreadTransaction,
  written: Written,
  reports: DecidedThread[],
  text: string,
): number {
  const key = randomUUID();
  const id = transaction.createProblem(key, withWritten(NEW_PROBLEM, written), text);
  place(transaction, reports, movedTo({ id, key }), `made it a report of the new problem ${id}`);
  return id;
}

function merge(transaction: ThreadTransaction, problem: StoredProblem, intoId: number): void {
  if (intoId === problem.id) throw new Problem("invalid", "A merge needs two different problems.");
  const kept = getCurrent(transaction.sql, intoId);
  const { fields, lost } = mergeFields(kept, problem);
  const text = [
    `merged problem ${problem.id} into problem ${kept.id}`,
    ...(lost.length > 0 ? [`left its ${inWords(lost)} on problem ${problem.id}`] : []),
    ...(problem.published ? [`so withdrew problem ${problem.id} from the public`] : []),
  ].join(", and ");
  transaction.changeProblem(problem.id, { mergedInto: kept.key }, text);
  transaction.changeProblem(kept.id, fields, text);
}

function split(transaction: ThreadTransaction, problem: StoredProblem, ids: number[], title: string): void {
  const { sql } = transaction;
  const leaving = getReports(sql, problem, ids);
  const leavingIds = new Set(leaving.map(({ thread }) => thread.id));
  const staying = findDecidedThreads(
    sql,
    reportIds(sql, problem.id).filter((id) => !leavingIds.has(id)),
  );
  if (staying.length === 0) throw new Problem("invalid", "A split must leave at least one report behind.");
  // Those that had only joined would otherwise follow their signature or their original to the new problem.
  const joined = staying.filter((thread) => !choiceOf(thread)?.problem);
  const claims = problemsOfSignatures(
    sql,
    joined.flatMap(({ thread }) => thread.signature ?? []),
  );
  const stays = ({ thread }: DecidedThread) =>
    within(problem, claims.get(thread.signature ?? "") === problem.id);
  place(transaction, joined, stays, `kept it in problem ${problem.id}`);
  const reports = formatCount(leaving.length, "report");
  const id = create(transaction, { title }, leaving, `split it off problem ${problem.id}, with ${reports}`);
  transaction.changeProblem(problem.id, {}, `split ${reports} into problem ${id}`);
}

function apply(transaction: ThreadTransaction, problem: StoredProblem, action: Action): void {
  const { sql } = transaction;
  const { id } = problem;
  function placeAll(verb: string, threads: DecidedThread[], choice: DecisionValue<"problem">, text: string) {
    const count = place(transaction, threads, () => choice, text);
    if (count > 0) transaction.changeProblem(id, {}, `${verb} ${formatCount(count, "report")}`);
  }
  switch (action.kind) {
    case "edit":
      return edit(transaction, problem, action);
    case "add":
      return placeAll(
        "added",
        getThreads(sql, action.threads),
        within(problem),
        `made it a report of problem ${id}`,
      );
    case "take-out": {
      const outside = { problem: null, number: id, attracts: false };
      return placeAll(
        "took out",
        getReports(sql, problem, action.threads),
        outside,
        `took it out of problem ${id}`,
      );
    }
    case "drop-signature": {
      const attracting = findDecidedThreads(sql, threadsWithSignatures(sql, [action.signature])).filter(
        (report) => report.thread.problemId === id && choiceOf(report)?.attracts,
      );
      const text = `stopped reports from joining problem ${id} by its signature`;
      return placeAll("dropped the signature of", attracting, within(problem, false), text);
    }
    case "merge":
      return merge(transaction, problem, action.into);
    case "split":
      return split(transaction, problem, action.threads, action.title);
    case "target": {
      const { series, repo, blocker } = action;
      if (problem.targets.some((target) => isDeepStrictEqual(target, { series, repo, blocker }))) return;
      const targets = [
        ...problem.targets.filter((target) => target.series !== series),
        { series, repo, blocker },
      ];
      return transaction.changeProblem(id, { targets }, targetedText(action));
    }
    case "untarget": {
      const targets = problem.targets.filter(({ series }) => series !== action.series);
      if (targets.length === problem.targets.length) return;
      return transaction.changeProblem(id, { targets }, `removed the target ${action.series}`);
    }
    case "remove":
      return transaction.changeProblem(id, { removed: true }, "removed it");
  }
}

/** The answer is read from the batch, so that a repeated request gets the same one. */
async function asBatch(
  batch: BatchRequest,
  db: Database,
  id: number,
  work: (transaction: ThreadTransaction) => void,
): Promise<ProblemResult> {
  await batch.write([{}], work);
  const { batchId } = batch.progress();
  const made = listProblemChanges(db.sql, batchId ?? 0).find(({ before }) => before.removed);
  return { batchId, id: made?.problemId ?? id };
}

export function createProblem(
  db: Database,
  actor: Actor,
  request: z.output<typeof newProblemSchema>,
  options: RequestOptions = {},
): Promise<ProblemResult> {
  const { signature, threads = [], ...written } = request;
  return asBatch(new BatchRequest(db, actor, request, options), db, 0, (transaction) => {
    const { sql } = transaction;
    const signed = signature ? findDecidedThreads(sql, threadsWithSignatures(sql, [signature])) : [];
    const claimedBy = signature && problemsOfSignatures(sql, [signature]).get(signature);
    if (claimedBy) throw new Problem("conflict", `Problem ${claimedBy} has this signature already.`);
    if (signature && signed.length === 0) throw new Problem("not-found", "No thread has this signature.");
    const named = getThreads(sql, threads).map(({ thread }) => thread.id);
    // Only a thread that is named leaves the problem that it is in.
    const originals = named.flatMap((id) => duplicateChain(sql, id).ids);
    const related = [...signed, ...findDecidedThreads(sql, originals)];
    const free = related.flatMap(({ thread }) => (thread.problemId === null ? thread.id : []));
    const reports = getThreads(sql, [...named, ...free]);
    const from = reports.length > 0 ? ` from ${formatCount(reports.length, "report")}` : "";
    create(transaction, written, reports, `wrote it${from}${written.published ? ", and published it" : ""}`);
  });
}

export function changeProblem(
  db: Database,
  actor: Actor,
  id: number,
  { action, revision }: z.output<typeof problemRequestSchema>,
  options: RequestOptions = {},
): Promise<ProblemResult> {
  const batch = new BatchRequest(db, actor, { problem: id, action }, options);
  return asBatch(batch, db, action.kind === "merge" ? action.into : id, (transaction) => {
    const problem = getCurrent(transaction.sql, id);
    if (revision !== undefined && revision !== problem.revision) {
      const last = problemHistory(transaction.sql, id).at(-1);
      const what = last ? `: ${last.actor} ${last.text}` : "";
      throw new Problem(
        "conflict",
        `Problem ${id} has changed since you loaded it${what}. Look, then try again.`,
      );
    }
    apply(transaction, problem, action);
  });
}
