// Which repositories may hold a report's fix.
import { PROJECT_OF_PRODUCT, projectOf as projectOfReport } from "@/lib/analysis/summary/project";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { OPEN_MPI } from "@/lib/model/mpi/components";
import { mayConcern, projectOf } from "@/lib/model/upstream/projects";
import type { Clue } from "./clues";
import { failingVersion } from "./reporter-release";

const ODDS = {
  /** A library that the report names, and shows no line or frame of. */
  namedLibrary: -2.5,
  /** A library that is in the subject, or in the output but not at the failure. */
  nearLibrary: -0.85,
};

const ABOUT_MPI = /(?<![a-z])(?:open|lib|[opi])?mpi|\b(?:mca|btl|opal|orte|osc|shmem)(?![a-z])/i;
const MAX_TOPIC_CHARS = 100_000;

/** The MPI that the reporter runs. With no version of one, the list, the words and the output still show it. */
function mpiOf({ messages, summary, traced }: ExaminedReport): string | undefined {
  const project = PROJECT_OF_PRODUCT.get(summary.running?.product ?? "") ?? projectOfReport(messages, traced);
  if (project === OPEN_MPI) return "openmpi";
  if (project && PROJECT_OF_PRODUCT.has(project)) return project;
  return [...traced.messages, ...traced.frames].map(({ repo }) => projectOf(repo)).find(({ isMpi }) => isMpi)
    ?.product;
}

/** The log odds that the fix is in this repository, against the likeliest. Null if it is not worth searching. */
export function repoOdds(repo: string, report: ExaminedReport, clues: Clue[]): number | null {
  const { summary, traced } = report;
  const { isMpi, product } = projectOf(repo);
  const mpi = mpiOf(report);
  if (!mayConcern(repo, summary.running?.product) || !mayConcern(repo, mpi)) return null;
  const isAtFailure = [traced.frames[0], traced.messages[0]].some((one) => one?.repo === repo);
  if (summary.running?.product === product || isAtFailure) return 0;
  const named = clues.filter(({ text }) =>
    text
      .toLowerCase()
      .split(/[^a-z]+/)
      .includes(product),
  );
  if (
    [...traced.frames, ...traced.messages].some((one) => one.repo === repo) ||
    named.some(({ kind }) => kind === "subject")
  )
    return ODDS.nearLibrary;
  const isAboutMpi = report.messages.some(({ subject, body }) =>
    ABOUT_MPI.test(`${subject} ${body.slice(0, MAX_TOPIC_CHARS)}`),
  );
  if (isMpi && !isAboutMpi && !summary.running) return null;
  // Most reports that name no MPI library are about Open MPI.
  if (isMpi) return named.length > 0 || product === (mpi ?? "openmpi") ? 0 : null;
  return named.length > 0 || failingVersion(report, product) ? ODDS.namedLibrary : null;
}
