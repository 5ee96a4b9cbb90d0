// What to ask of a reporter: only what the report lacks, and what helps with its kind of trouble.
import { framesBelowHandler } from "@/lib/analysis/signatures/clues";
import { PROJECT_OF_PRODUCT } from "@/lib/analysis/summary/project";
import { LIBRARIES } from "@/lib/model/diagnosis/areas";
import { reporterFindings } from "@/lib/model/messages/analysis";
import { PROJECT_SIGNS } from "@/lib/model/source/signs";
import type { Facts } from "./facts";
import type { Trouble } from "./trouble";

const MAX_QUESTIONS = 3;

const INFO_OUTPUT =
  /\b(?:Open MPI(?: repo revision)?|MCA \w+|Configure command line): |ompi:version:|\bompi_info\b/;
const COMMIT = /(?<![\w/])(?=[a-f]*\d)(?=\d*[a-f])g?[\da-f]{7,40}\b|\br\d{5}\b/;
const NAMES_A_COMMIT = new RegExp(
  String.raw`\b(?:[Cc]ommit|[Vv]ersion|[Rr]evision|[Hh]ash)\W{1,3}(?:${COMMIT.source})`,
);
const DESCRIBES_PROGRAM =
  /reproducer|\b(?:my|our|sample|small|short|little|tiny|simple) (?:[\w+]+ ){0,2}test\b|\b(?:test|sample|small|short|little|tiny|simple|example) (?:[\w+]+ ){0,2}(?:program|code|case)/i;
const CALLS_MPI = /\bMPI_(?!Init|INIT|ERR|ABORT)[A-Za-z_]+/;
const NAMES_COMPILER =
  /\b(?:gcc|gfortran|g\+\+|clang|icc|ifort|intel|pgi|pgcc|nvhpc|nvc|xlc|sun c|studio|xcode)\b\D{0,20}\d/i;
const NAMES_SYSTEM =
  /linux|ubuntu|centos|debian|red ?hat|rhel|suse|fedora|rocky|mac ?os|os ?x|leopard|solaris|bsd|cygwin|windows|\baix\b/i;
const NAMES_NETWORK =
  /infiniband|\bIB\b|ethernet|omni-?path|\bRoCE|\bEFA\b|\btcp\b|mlx\d|openib|(?:single|one|same) (?:node|host|machine)|laptop/i;
const NAMES_LAUNCH =
  /slurm|\bsrun\b|torque|\bpbs\b|\blsf\b|\bbsub\b|\bsge\b|grid ?engine|\b[rs]sh\b|\bqsub\b|\s--?(?:H|host|hostfile|machinefile)\s/i;
const GIVES_CONFIG_LOG =
  /https?:\S{1,200}config[\w.-]{0,40}\.log|(?:attach|enclos)\w*.{0,80}config\.log|config\.log.{0,60}(?:attach|enclos)/i;
const LAUNCHER_HANGS = /\bmpi(?:run|exec) (?:\w+ )?hang|\bhang\w* (?:\w+ )?in mpi(?:run|exec)/i;
const SHOWS_A_PICTURE = /screen ?shot|snapshot of|\bpicture\b|!\[image\]/i;
const SHOWS_COMMAND =
  /\b(?:mpirun|mpiexec|srun|aprun|jsrun|prterun|prun)\S{0,20} +(?:[-./$]|\w+ [-<])|[$%#>] \.\/\w|\w\$ mpi/;
const SHOWS_OUTPUT =
  /\battach|enclosed|```|\boutput (?:is )?(?:below|above)|following output|\b(?:output|prints|get|gives|says|reads|tells me)\b[^.]{0,20}(?::| ")/i;

/** Each question, or false where the report answers it. */
function lacking(facts: Facts) {
  const { report, errors, subject, said, prose, project, trouble, call, usesMain, hasProgram, killed } =
    facts;
  const { running, trace } = report.summary;
  const findings = reporterFindings(report.messages);
  const has = (kind: string, name?: string) =>
    findings.some((one) => one.kind === kind && (name ?? one.name) === one.name);
  const library = LIBRARIES[project ?? ""];
  const hasVersion =
    (running !== null &&
      (project === null || running.product === project || PROJECT_OF_PRODUCT.has(running.product))) ||
    has("version", project ?? "") ||
    /\d\.\d+\.\d/.test(subject) ||
    NAMES_A_COMMIT.test(said);
  const release =
    trouble === "build"
      ? `the version of ${library?.name ?? "the library"} that you are building`
      : library
        ? `your exact version of ${library.name} (\`${library.info}\` prints it)`
        : "the name and exact version of your MPI library";
  const shown = [errors[0]?.text, trace?.frames.map((frame) => frame.function).join(" ")].join(" ");
  const program =
    !hasProgram &&
    (DESCRIBES_PROGRAM.test(said) ? "the source of your test" : "a small program that shows the problem");
  const stopsInConfigure = /\bconfigure: error|\bconftest\./.test(said);
  const showsTheBuild =
    !stopsInConfigure && errors.length > 0 && has("configure") && NAMES_COMPILER.test(said);
  const stacks = "(`gdb -batch -p PID -ex 'thread apply all bt'`)";
  const isMpi = !/^(?:ucx|libfabric)$/.test(project ?? "");
  return {
    version: !hasVersion && (usesMain ? !COMMIT.test(said) && "the commit that you built" : release),
    ucx:
      project !== "ucx" &&
      PROJECT_SIGNS["openucx/ucx"]?.output.test(shown) &&
      !has("version", "ucx") &&
      "your version of UCX (`ucx_info -v` prints it)",
    asText:
      errors.length === 0 &&
      !trace &&
      /\berror/i.test(prose) &&
      SHOWS_A_PICTURE.test(said) &&
      "the error as text, with the lines before it, in place of the picture",
    program,
    caller: (call ? !/Init/.test(call) : CALLS_MPI.test(said)) && program,
    command:
      !has("command") &&
      !SHOWS_COMMAND.test(said) &&
      // With the program, or the library's own function that crashes, there is enough to begin.
      !(hasProgram && !/^(?:launch|init)$/.test(trouble)) &&
      !(trouble === "crash" && report.traced.frames.length > 0) &&
      "the full command line that you run",
    info:
      hasVersion &&
      project === "openmpi" &&
      !has("configure") &&
      !INFO_OUTPUT.test(said) &&
      "the output of `ompi_info`, which shows how it was built",
    output:
      errors.length === 0 &&
      !trace &&
      /\b(?:errors?|fail\w*|messages? (?:says|about))\b/i.test(prose) &&
      !SHOWS_OUTPUT.test(said) &&
      !(hasProgram && trouble === "unclear") &&
      "all that it prints when it fails",
    buildError:
      errors.length === 0 &&
      !/\berror:|\battach/i.test(said) &&
      "the first error that the build prints, with the lines before it",
    buildLog:
      !showsTheBuild &&
      !(stopsInConfigure ? GIVES_CONFIG_LOG : /config[\w.-]{0,40}[. ]log|\battach/).test(prose) &&
      `config.log${stopsInConfigure ? "" : " and the output of `make V=1`"}, compressed`,
    compiler:
      !NAMES_COMPILER.test(said) &&
      `your compiler and its version${NAMES_SYSTEM.test(said) ? "" : ", and the operating system"}`,
    compileLine:
      !stopsInConfigure &&
      !hasProgram &&
      !/ -[oc] |\bmpi(?:cc|cxx|c\+\+|fort|f90|f77) +\S+\.\w/.test(said) &&
      "the command that compiles or links the program",
    backtrace:
      !killed &&
      !/\b(?:back|stack)[ -]?trace/i.test(prose) &&
      !errors.some(({ text }) => /\bassert/i.test(text)) &&
      !(trace && framesBelowHandler(trace).some((frame) => frame.function)) &&
      "a backtrace of the crash (`ulimit -c unlimited`, then `gdb PROGRAM CORE -batch -ex bt`), if possible from a build with -g",
    stacks:
      trace && trace.format !== "mpich"
        ? isMpi && `the same backtrace from some of the other processes, to see what they are doing`
        : `a backtrace of ${!call && LAUNCHER_HANGS.test(`${subject} ${prose}`) ? "mpirun, and of any process that is still there" : "two of the stuck processes"} ${stacks}`,
    network:
      /\b(?:nodes|hosts|machines|cluster|hostfile)\b/i.test(said) &&
      !has("hardware") &&
      !NAMES_NETWORK.test(said) &&
      `the ${/\b(?:\d+|two|three|four|both) (?:\w+ )?(?:nodes|hosts|machines)/i.test(said) ? "network between the nodes" : "number of nodes, and the network between them"}`,
    scheduler:
      !NAMES_LAUNCH.test(said) && "how the nodes are given to the job: by a host file, or by which scheduler",
    expected:
      !facts.mayBeBug &&
      !/expect|should (?:be|get|print)|instead of/i.test(said) &&
      "the values that you expect, and those that you get",
    timings:
      !/\d ?(?:[mun]?s|sec\w*|[MG][Bb](?:ps|\/s))\b|\(us\)/.test(said) &&
      "the timings that you compare, with the message sizes",
  };
}

/** config.log has the configure line and the compiler. */
const NEEDS: Record<Trouble, (keyof ReturnType<typeof lacking>)[]> = {
  build: ["buildError", "buildLog"],
  "program-build": ["buildError", "compileLine", "compiler"],
  launch: ["command", "output", "scheduler"],
  init: ["command", "ucx", "info"],
  crash: ["backtrace", "ucx", "caller", "command"],
  hang: ["stacks", "caller", "command", "network"],
  leak: ["program", "command"],
  "wrong-result": ["program", "expected", "command"],
  performance: ["timings", "command", "network"],
  error: ["ucx", "caller", "command"],
  warning: ["ucx", "command"],
  unclear: ["output", "caller", "command"],
  source: [],
  question: [],
};

export function questionsFor(facts: Facts): string[] {
  const needs = facts.hasPatch ? [] : NEEDS[facts.trouble];
  if (needs.length === 0) return [];
  const questions = lacking(facts);
  return [questions.version, questions.asText, ...needs.map((need) => questions[need])]
    .filter((question) => typeof question === "string")
    .slice(0, MAX_QUESTIONS);
}
