import type { ReadTask } from "@/lib/store/db/read-task";
import { frameReportTask, nameIndexTask, paramReportTask } from "@/lib/features/browse/browse-tasks";
import { explainTask, fitAdviceTask } from "@/lib/features/diagnose/diagnose";
import { matchReportTask } from "@/lib/features/match/match-tasks";
import { signaturesTask } from "@/lib/features/match/signatures-task";
import { overviewTask } from "@/lib/features/overview/overview-task";
import { planRedactionTask, redactionTask } from "@/lib/features/redact/redact-message";
import { removalTask } from "@/lib/features/sources/remove-source";
import { examineTask } from "@/lib/services/source/examine";
import { statsTask } from "@/lib/store/messages/stats";
import { completeTask, countsTask, searchTask, threadIdsTask } from "@/lib/store/search/search-tasks";
import { backlogTask } from "@/lib/store/sources/backlog";
import { sourcesTask } from "@/lib/store/sources/sources";

/** All that the pool of reading threads can run. */
export const READ_TASKS: ReadTask[] = [
  searchTask,
  threadIdsTask,
  countsTask,
  completeTask,
  matchReportTask,
  signaturesTask,
  overviewTask,
  statsTask,
  sourcesTask,
  redactionTask,
  removalTask,
  backlogTask,
  nameIndexTask,
  paramReportTask,
  frameReportTask,
  explainTask,
  fitAdviceTask,
  examineTask,
  planRedactionTask,
];
