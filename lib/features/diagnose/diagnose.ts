// The one diagnosis. The command, the API, the pages and the reply all take it from here, so they never disagree.
import { findCause } from "@/lib/analysis/diagnosis/cause";
import { readFacts } from "@/lib/analysis/diagnosis/facts";
import { manualAdvice } from "@/lib/analysis/diagnosis/manual";
import { withMissingName } from "@/lib/analysis/diagnosis/missing-names";
import { fittedToRelease } from "@/lib/analysis/diagnosis/passed-on";
import { settingsInErrors } from "@/lib/analysis/diagnosis/setting-advice";
import { draftReply } from "@/lib/analysis/diagnosis/reply";
import { withHistory } from "@/lib/analysis/diagnosis/with-history";
import { questionsFor } from "@/lib/analysis/diagnosis/questions";
import { releaseAdvice, type Suspect, suspectOf } from "@/lib/analysis/diagnosis/release-advice";
import { checkSetting } from "@/lib/analysis/source/settings/check-setting";
import { concernedRepos } from "@/lib/analysis/source/trace/releases";
import { versionsOf } from "@/lib/analysis/source/trace/trace-report";
import { type Advice, isPassedOn } from "@/lib/model/diagnosis/cause";
import type { Choices } from "@/lib/model/diagnosis/choices";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import type { ExaminedReport, ExaminedThread } from "@/lib/model/diagnosis/report";
import type { ProductVersion } from "@/lib/model/messages/summary";
import type { ThreadDetail } from "@/lib/model/threads/detail";
import { runRead } from "@/lib/services/read-pool/run-read";
import { examineText, examineThread } from "@/lib/services/source/examine";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import type { Sql } from "@/lib/store/db/connection";
import type { Database } from "@/lib/store/db/database";
import { readTask } from "@/lib/store/db/read-task";
import { sourceIndex } from "@/lib/store/source/read-index";
import { loadChanges, loadIndex } from "@/lib/store/upstream/indexes";
import { type FromArchive, searchArchive } from "./archive";
import { findFixes } from "./find-fixes";

/** A pasted `ompi_info` can set two thousand. */
const MAX_SETTINGS = 100;

/** What the report and the source say between them. */
function explain(sql: Sql, report: ExaminedReport) {
  const index = sourceIndex(sql);
  const { messages, summary } = report;
  const versions = versionsOf(messages, summary.running);
  const check = (setting: { name: string; value: string }) => checkSetting(index, setting, versions);
  const settings = summary.settings.slice(0, MAX_SETTINGS).map(check);
  const facts = readFacts(report, [...settings, ...settingsInErrors(summary).map(check)]);
  const verdict = withMissingName(findCause(facts), index, versions);
  const { opening, isUsual, ...cause } = verdict;
  const repos = concernedRepos(report, versions);
  const error = facts.errors.find(({ error }) => cause.evidence.includes(error.value));
  const manual = error ? manualAdvice(index, error, repos, versions) : [];
  const [first] = facts.errors;
  return {
    error: first ? (first.error.block ?? first.error.value) : null,
    settings,
    cause: { ...cause, advice: [...cause.advice, ...manual] },
    reading: {
      opening,
      isUsual,
      questions: questionsFor(facts),
      trouble: facts.trouble,
      hasPatch: facts.hasPatch,
    },
    suspect: suspectOf(facts, verdict, index.releases),
    missingClones: repos.filter((repo) => !index.releases.some((release) => release.repo === repo)),
  };
}

export const explainTask = readTask("explain", explain);

type PassedOn = { advice: Advice[]; own: number | null; versions: ProductVersion[] };

export const fitAdviceTask = readTask("fit-advice", (sql, { advice, own, versions }: PassedOn) =>
  advice.flatMap((one) => (isPassedOn(one, own) ? fittedToRelease(one, sourceIndex(sql), versions) : one)),
);

const bare = ({ product, version }: ProductVersion) => ({ product, version });

async function upgradeAdvice(db: Database, suspect: Suspect) {
  const history = await loadIndex(db, suspect.repo);
  return history ? releaseAdvice(suspect, history, await loadChanges(db, suspect.repo)) : [];
}

async function diagnose(
  db: Database,
  report: ExaminedThread,
  thread: ThreadDetail | null,
  { threads, problem, earlier, context }: FromArchive,
): Promise<Diagnosis> {
  const { summary, traced } = report;
  const { reading, error, suspect, ...explained } = await runRead(db, explainTask, report);
  if (suspect) explained.cause.advice.push(...(await upgradeAdvice(db, suspect)));
  const found = await findFixes(db, report, context);
  // Where the output says what is wrong, a change that merely touches the same code is noise.
  if (explained.cause.kind === "setup" || explained.cause.kind === "application")
    found.fixes = found.fixes.filter(({ basis }) => basis !== "possible");
  // Whoever offers a patch is past the answer that others were given.
  const pointed = earlier && reading.hasPatch ? { ...earlier, answer: null } : earlier;
  const history = { report, thread, threads, problem, earlier: pointed, ...found };
  const cause = withHistory(explained.cause, history);
  if (summary.running && cause.advice.some((one) => isPassedOn(one, report.threadId))) {
    const versions = versionsOf(report.messages, summary.running);
    cause.advice = await runRead(db, fitAdviceTask, { advice: cause.advice, own: report.threadId, versions });
  }
  return {
    running: summary.running && bare(summary.running),
    worksIn: summary.worksIn.map(bare),
    failure: {
      error,
      frames: summary.frames.flatMap((frame) => frame.demangled ?? frame.function ?? []),
      signature: summary.signature,
    },
    ...explained,
    cause,
    ...traced,
    components: summary.components.map(({ tag, evidence }) => ({
      tag,
      evidence: evidence.map(({ reason }) => reason),
    })),
    ...found,
    problem,
    threads,
    reply: draftReply(history, reading, cause),
  };
}

/** A pasted mail or log. Nothing is stored. */
export async function diagnoseText(db: Database, text: string, choices?: Choices): Promise<Diagnosis> {
  const report = await examineText(db, text);
  return diagnose(db, report, null, await searchArchive(db, report, null, choices));
}

export async function diagnoseThread(db: Database, id: number): Promise<Diagnosis> {
  const thread = loadThreadDetail(db, id);
  const report = await examineThread(db, thread);
  return diagnose(db, report, thread, await searchArchive(db, report, thread));
}

/** For the public: from the source and its history alone, with nothing from the archive or from decisions. */
export const diagnoseAlone = (db: Database, report: ExaminedThread): Promise<Diagnosis> =>
  diagnose(db, report, null, { threads: [], problem: null, earlier: null, context: {} });
