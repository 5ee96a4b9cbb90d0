// What a report shows, read once for the cause, the advice and the questions.
import { subjectOf } from "@/lib/analysis/body/title";
import { kindOf } from "@/lib/analysis/signatures/clues";
import { PROJECT_OF_PRODUCT, projectOf } from "@/lib/analysis/summary/project";
import { SENDERS } from "@/lib/model/diagnosis/meanings";
import type { ExaminedReport, ReportMessage } from "@/lib/model/diagnosis/report";
import type { CheckedSetting } from "@/lib/model/source/traced";
import { projectOf as projectOfRepo } from "@/lib/model/upstream/projects";
import { anyOf, oneLine } from "@/lib/platform/text";
import { type Printed, printedErrors } from "./printed-errors";
import { ENDING_SIGNAL, type Trouble, troubleOf } from "./trouble";
import { lineAround } from "./verdict";

export type Facts = {
  report: ExaminedReport;
  errors: Printed[];
  settings: CheckedSetting[];
  subject: string;
  /** The reporter's first message. A later one may be about another attempt. */
  output: string;
  /** All that the reporter wrote, on one line. */
  said: string;
  /** The sentences of their first message, without its output, code and signature. */
  prose: string;
  /** The MPI, or the library where it is used alone. */
  project: string | null;
  trouble: Trouble;
  /** The MPI call that fails, by the trace or the error. */
  call: string | null;
  /** It works elsewhere, is called a bug, is traced to a line of the source, or is met on the main branch. The same mistake would fail under every release, so no user is blamed. */
  mayBeBug: boolean;
  /** It is said to work on one node, and the report is about several. */
  isBetweenNodes: boolean;
  /** Even a program that does nothing fails. */
  isTrivial: boolean;
  /** They run the project's main branch, or have tried it. */
  usesMain: boolean;
  /** The program that shows it is in the report, is attached or linked, or is a well-known one. */
  hasProgram: boolean;
  /** They pass MPI buffers that are in a GPU's memory. */
  usesGpuBuffers: boolean;
  /** They run Open MPI on Windows itself, and not in a layer that imitates Unix. */
  isOnWindows: boolean;
  /** They offer a change to the source. */
  hasPatch: boolean;
  /** The launcher's notice of a signal that was sent from outside, where nothing shows a crash. */
  killed: { line: string; signal: string } | null;
};

/** Of each end of a text. */
const CHARS_READ = 100_000;
const ends = (text: string) =>
  text.length > 2 * CHARS_READ ? `${text.slice(0, CHARS_READ)}\n${text.slice(-CHARS_READ)}` : text;

/** The first MPI call that a text names. */
export function callIn(text: string): string | null {
  const call = /\bP?MPI_(?!ERR)([A-Z][a-z]\w*)|\binternal_([A-Z]\w+)/.exec(text);
  return call && `MPI_${call[1] ?? call[2]}`;
}

const NO_TROUBLE = String.raw`(?<!not |n't |never )\b(?:work|run|pass)(?:s|es|ed|ing)?|\b(?:not (?:reproducible|happen|occur|seen)|no (?:problem|issue)s?|but not)`;
const WORKS_WITH_ANOTHER = new RegExp(
  String.raw`(?:${NO_TROUBLE}) (?:\w+ ){0,2}(?:with|under|using|on) (?:the |\w+'s )?(?:(?:an)?other MPI|(?<name>MPICH|MVAPICH|Intel ?MPI|Open ?MPI))`,
  "gi",
);
const NODE = String.raw`(?:\w+ )?(?:node|host|machine|computer|server)`;
const ONE_NODE = String.raw`(?:\b(?:single|one|1|same|local|only the)[ -]${NODE}\b|\blocally)`;
const WORKS = String.raw`(?<!not |n't )\b(?:work(?:s|ed|ing)?|fine|ok|correctly|well|no problems?|(?:not|doesn't) happen)\b`;
const WORKS_ON_ONE_NODE = new RegExp(`${ONE_NODE}[^.]{0,80}${WORKS}|${WORKS}[^.]{0,80}${ONE_NODE}`, "i");
export const SEVERAL_NODES = new RegExp(
  String.raw`\b(?:two|2|both|multiple|multi|several|more(?: than one)?|another|different|remote|across|second)[ -]${NODE}s?\b`,
  "i",
);

const CONSTANT = /^(?:thread_|comm_(?:world|self)|in_place|any_|(?:replace|no_op|sum|max|min)$)/i;

/** "It hangs in MPI_Bcast", or "MPI_Init never returns". */
function waitsIn(said: string): string | null {
  const match =
    /\b(?:hang|stuck|block|deadlock|freez)\w* (?:\w+ ){0,2}(?:in|at|inside|on|during) (?:the |a |first )*[`"']{0,3}MPI(?:_|::)([a-z]\w+)|\bMPI_([a-z]\w+)(?:\(\))?[`"']{0,3} (?:seems to )?(?:hang|never returns|deadlock|blocks)/i.exec(
      said,
    );
  const name = match?.[1] ?? match?.[2];
  return name && !CONSTANT.test(name)
    ? `MPI_${name.charAt(0).toUpperCase()}${name.slice(1).toLowerCase()}`
    : null;
}

function killedIn(output: string): Facts["killed"] {
  const match = ENDING_SIGNAL.exec(output);
  const signal = match?.[1] ?? "";
  return match && SENDERS[signal] ? { line: lineAround(output, match.index), signal } : null;
}

const OFFERS_PATCH =
  /(?:---|\*\*\*) \S+\.(?:[ch]|m4|am|in)\b.{0,200}(?:\+\+\+|---) \S+\.\w|\b(?:attach\w+|following) (?:\w+ ){0,2}patch\b|\bpatch (?:is )?(?:attached|below)/i;
/** The program, and not the greeting. */
export const HELLO_WORLD = /hello\W{0,2}(?:world|program|example)|hello_|_hello|\/hello|hello\.[cf]/i;
const TRIVIAL = anyOf(
  [
    HELLO_WORLD,
    /\b(?:any|every) (?:MPI )?(?:program|job)\b/,
    /\bmpi(?:run|exec) (?:-np? \d+ )?hostname\W{1,3}(?:also )?(?:hang|fail|crash|segfault)/,
  ],
  "i",
);
const MAIN_BRANCH =
  /\b(?:from git|git (?:clone|checkout)|(?:today's|latest|current|on|MTT|with|both) `?(?:master|main|trunk)\b(?! node| of)|nightly|(?:master|main) branch)/i;

const GIVES_PROGRAM = anyOf(
  [
    // Its code
    /#include|\bMPI_Init ?\(|\buse mpi|\bimport mpi|from mpi4py|\bcall mpi_\w+ ?\(|\bMPI_\w+ ?\([^;]{10,200}\);/,
    /``` ?(?:c|cpp|c\+\+|fortran|f90|python|java)\s/,
    /(?:code|program|reproducer) (?:below|follows)|following (?:\w+ ){0,2}(?:code|program|test)/,
    // Where it is
    /\battach\w*[^.]{0,60}\b(?:code|program|test|sample|example|reproducer)|\b(?:code|program|test|sample|example|reproducer)\b[^.]{0,60}\battach/,
    /gist\.github|https:\S{1,200}\.(?:c|cpp|f90|py)\b(?<!\/(?:mca|src)\/\S*)/,
    // The usual benchmarks and tests
    /\bosu[_ ]|\bIMB\b|\bring_c\b|\bcpi\b|netpipe|test ?suite|\btests?\/\w+\/|make check/,
    /\b(?:any|every|all) (?:MPI )?(?:program|test)/,
    HELLO_WORLD,
  ],
  "i",
);
const GPU_BUFFERS =
  /\b(?:cuda[ -]aware|cudaMalloc|CuPy|hipMalloc|OpenACC|GPU ?Direct|(?:GPU|device) (?:buffer|memory|pointer)|(?:device|host)[ -]to[ -]device)/i;
/** The writer holds the library to its docs, or to what it did before. */
const CALLS_IT_A_BUG =
  /\bnot (?:\w+ ){0,2}as (?:intended|documented|described)|\bused to work|\bnot (?:conform|compliant)|\b(?:looks|seems) (?:like|to be) a (?:bug|regression)/i;

const LINKS_TO_THE_SOURCE =
  /github\.com\/(?:open-mpi|openpmix|openucx|ofiwg|pmodels)\/[\w-]+\/blob\/\S{1,300}\.[ch]#L\d/;

/** A tracker's form speaks of git clones, attached programs and errors, and none of that is the reporter's. */
const FORM_LINE =
  /^\W{0,6}(?:What version of|Describe how|If you are building|Please describe|Note\W+If you include|A clear and concise).*|^#{1,4} (?=[A-Z]).*/gm;

function proseOf({ body, analysis }: ReportMessage): string {
  const lines = body.slice(0, CHARS_READ).split("\n");
  const own = analysis.segments.flatMap(({ kind, start, end }) =>
    kind === "prose" ? lines.slice(start - 1, end) : [],
  );
  return oneLine(own.join("\n").replace(FORM_LINE, ""));
}

export function readFacts(report: ExaminedReport, settings: CheckedSetting[]): Facts {
  const { messages, summary, traced } = report;
  const errors = printedErrors(report);
  const own = messages.filter(({ byReporter }) => byReporter);
  const body = own[0]?.body ?? "";
  const subject = (messages[0] ? subjectOf(messages[0]) : "").replace(/^(?:\s*\[[^\]]*\])+/, "");
  const output = [ends(body), ...errors.slice(0, 1).map(({ text }) => text)].join("\n");
  const said = oneLine(
    ends([subject, ...own.map((one) => ends(one.body).replace(FORM_LINE, ""))].join("\n")),
  );
  const running = summary.running?.product;
  const project =
    PROJECT_OF_PRODUCT.get(running ?? "") ??
    (output.includes("MPI_ERRORS_ARE_FATAL") ? "openmpi" : projectOf(messages, traced)) ??
    running ??
    errors.map(({ source }) => source && projectOfRepo(source.repo)).find((one) => one?.isMpi)?.product ??
    null;
  const worksWithAnother = [...said.matchAll(WORKS_WITH_ANOTHER)].some(({ groups }) => {
    const name = groups?.name?.replace(" ", "").toLowerCase();
    return name === undefined || (project !== null && name !== project);
  });
  const calls = summary.frames.flatMap(({ function: name }) => callIn(name ?? "") ?? []);
  const prose = own[0] ? proseOf(own[0]) : "";
  const trouble = troubleOf(report, errors, { subject, output, prose });
  const usesMain = MAIN_BRANCH.test(said);
  const failedCall = /(?:error occurred|Fatal error) in (\w+)/.exec(output)?.[1];
  return {
    report,
    errors,
    settings,
    subject,
    output,
    said,
    prose,
    project,
    trouble,
    call: calls.at(-1) ?? callIn(failedCall ?? "") ?? (trouble === "hang" ? waitsIn(said) : null),
    mayBeBug:
      summary.worksIn.length > 0 ||
      worksWithAnother ||
      usesMain ||
      /\b(?:bug|regression|broken)\b/i.test(subject) ||
      CALLS_IT_A_BUG.test(prose) ||
      LINKS_TO_THE_SOURCE.test(said),
    isBetweenNodes: WORKS_ON_ONE_NODE.test(said) && SEVERAL_NODES.test(said),
    isTrivial:
      TRIVIAL.test(said) &&
      calls.every((name) => /Init|Finalize/.test(name)) &&
      !/hello[^.]{0,60}\b(?:works?|fine|ok)\b/i.test(said),
    usesMain,
    hasProgram: GIVES_PROGRAM.test(said),
    usesGpuBuffers: GPU_BUFFERS.test(said),
    isOnWindows:
      project === "openmpi" &&
      /\b(?:on|under|for) (?:MS )?Windows\b/.test(`${subject} ${prose}`) &&
      !/cygwin|\bWSL|subsystem|linux|ubuntu/i.test(said),
    hasPatch: OFFERS_PATCH.test(said),
    killed:
      summary.trace || errors.some(({ error }) => kindOf(error) === "crash")
        ? null
        : killedIn(`${output}\n${subject}`),
  };
}
