// Whose code a process dies in, from its trace and its signal.
import { framesBelowHandler, kindOf } from "@/lib/analysis/signatures/clues";
import { areaOf, LIBRARIES } from "@/lib/model/diagnosis/areas";
import { LOWER_LIBRARY } from "@/lib/model/diagnosis/faults";
import { sourceUrl } from "@/lib/model/diagnosis/labels";
import { SIGNALS } from "@/lib/model/diagnosis/meanings";
import type { Frame, Trace } from "@/lib/model/messages/analysis";
import { tagInName } from "@/lib/model/mpi/identifiers";
import { isStackLibrary, STACK_FUNCTION } from "@/lib/model/source/signs";
import { projectOf } from "@/lib/model/upstream/projects";
import type { Facts } from "./facts";
import { hedged, linked, paragraphs, remedy, usual, type Verdict, verdict } from "./verdict";

const HEAP_DAMAGE =
  /double free|(?:free|malloc|realloc|munmap_chunk)\(\): |corrupted (?:size|double)|glibc detected/;
const CHECK_HEAP =
  "That most often means that memory was overwritten or freed earlier. Running the program under Valgrind or AddressSanitizer should show where.";
/** Code that reads or writes the program's buffers, and so crashes on a bad one. */
const TOUCHES_BUFFER = /mem(?:cpy|move)|sndrcv|pack|copy|_op_|prepare_src|^_mm\d*_/i;
/** The program hands MPI nothing that it could crash on in these. */
const WITHOUT_PROGRAM =
  /^(?:P?MPI_Init|ompi_(?:mpi|rte)_init|(?:orte|opal|prte)_init|orterun|orte_daemon|prte$|prun|HYD)/;

/** Until 5.0, Open MPI held a copy of PMIx. */
const BUNDLED_PMIX = "/pmix/src/";
const LAUNCHER = /^(?:mpirun|mpiexec|orterun|orted|prte|hydra_)/;

const nameOf = (frame: Frame) => frame.demangled ?? frame.function;

function isOfStack(frame: Frame, { report }: Facts): boolean {
  return (
    [STACK_FUNCTION, WITHOUT_PROGRAM].some((pattern) => pattern.test(frame.function ?? "")) ||
    [frame.function, frame.file].some((name) => name && tagInName(name)?.includes("/")) ||
    isStackLibrary(frame.library ?? "") ||
    report.traced.frames.some((one) => one.function === frame.function)
  );
}

/** "f, in Open MPI's TCP transport, under MPI_Send", and a link to the line if the reporter's release is known. */
export function placeOf(frame: Frame, { report, call }: Facts) {
  const traced = report.traced.frames.find((one) => one.function === frame.function);
  const name = (nameOf(frame) ?? frame.library ?? "").replace(/^PMPI_/, "MPI_");
  const area = areaOf(traced?.path, frame.function, frame.file, frame.library)?.name;
  const owner = traced && (traced.path.includes(BUNDLED_PMIX) ? "PMIx" : projectOf(traced.repo).label);
  const isLinked = traced && !traced.assumed && !name.startsWith("MPI_");
  return {
    words: `${name}${area ? ` (part of ${area.replace(`${owner}'s`, "the")})` : ""}${call && !name.endsWith(call) ? `, under ${call}` : ""}`,
    owner,
    link: isLinked && `This is that function in your release:\n\n${linked(sourceUrl(traced))}`,
  };
}

function fromTrace(trace: Trace, facts: Facts, evidence: string): Verdict | null {
  const { report, call, project, output } = facts;
  const frames = framesBelowHandler(trace);
  const [innermost] = frames;
  if (!innermost) return null;
  const has = (pattern: RegExp, among = trace.frames) =>
    among.some((frame) => pattern.test(frame.function ?? ""));
  const isBelow = (frame: Frame) => LOWER_LIBRARY.test(frame.library ?? "");
  const top = trace.frames.slice(0, trace.frames.indexOf(innermost) + 1);
  const named = frames.find(nameOf) ?? innermost;
  const { owner, link, ...place } = placeOf(named, facts);
  const words = named === innermost ? place.words : `a function that is called from ${place.words}`;
  const told = (kind: Verdict["kind"], summary: string, advice?: string | false) =>
    verdict(
      kind,
      summary,
      evidence,
      remedy(advice),
      paragraphs(hedged(summary, kind, "trace"), kind === "mpi" && link),
    );
  const isWithoutProgram =
    has(WITHOUT_PROGRAM) || trace.frames.some(({ library }) => LAUNCHER.test(library ?? ""));

  // Valgrind also objects to what drivers and shared memory do rightly, and the process runs on.
  if (trace.format === "valgrind") return told("unknown", `Valgrind objects to an access in ${words}.`);
  // Whoever damaged the heap did so earlier.
  if (
    !isWithoutProgram &&
    (has(/^_*(?:GI_+|libc_|int_)*(?:[mc]alloc|realloc|c?free)\b|memory_\w+_(?:free|malloc)/, top) ||
      HEAP_DAMAGE.test(output))
  )
    return told(
      "unknown",
      `${HEAP_DAMAGE.test(output) ? "The C library finds the heap damaged" : "A process crashes in malloc or free"}, in a call from ${place.words}.`,
      CHECK_HEAP,
    );
  // A frame with no library may be a static MPI's.
  const isPlaced = innermost.library !== undefined || innermost.file !== undefined;
  if (
    isPlaced &&
    !isWithoutProgram &&
    has(/^(?:main|MAIN_+|_*libc_start\w+)$/) &&
    !trace.frames.some((frame) => isOfStack(frame, facts) || isBelow(frame)) &&
    report.summary.worksIn.length === 0
  )
    return told(
      "application",
      `The crash is in the program's own code (${nameOf(innermost) ?? innermost.library}), with no MPI call on the stack.`,
      "Build it with -g and run it under a debugger, AddressSanitizer or Valgrind to find the line.",
    );
  const seen = `A process crashes in ${words}.`;
  if (!isOfStack(innermost, facts)) return told("unknown", seen);
  // A stripped libc does not name its memcpy, which then stands under the signal handler's frame.
  const isCopy =
    has(TOUCHES_BUFFER, [...top, ...frames.slice(0, 2)]) ||
    top.filter(({ library }) => /^libc[.-]/.test(library ?? "")).length >
      Number(!top.some(({ library }) => /pthread|ucs/.test(library ?? "")));
  if (!isWithoutProgram && isCopy)
    return usual(
      told(
        "unknown",
        seen,
        `It is copying data there, so check first that the buffers given to ${call ?? "MPI"} are as large as the counts and datatypes say, and still allocated. Valgrind or AddressSanitizer would show one that is not.`,
      ),
    );
  if (!isWithoutProgram && /^p?mpi_/i.test(nameOf(innermost) ?? "mpi_"))
    return told(
      "unknown",
      seen,
      call !== null &&
        !facts.mayBeBug &&
        `A crash at the very start of a call most often comes from an invalid handle or pointer. Check the arguments of ${call}, and that the program and all its libraries were compiled with the headers of the MPI that they run with.`,
    );
  const library = owner ?? LIBRARIES[project ?? ""]?.name ?? "the MPI library";
  const unless = isWithoutProgram ? "" : ", unless the program damaged its memory earlier";
  return told("mpi", `The crash is inside ${library}, in ${words}. That points to a bug there${unless}.`);
}

export function crashCause(facts: Facts): Verdict {
  const { report, errors, output, said } = facts;
  const { trace } = report.summary;
  const crash = errors.find(
    ({ error }) => kindOf(error) === "crash" || /signal|sig[a-z]{3}/i.test(error.name),
  );
  const evidence = crash?.error.value ?? "";
  // The signal's code says more than its name, and is printed on the next line.
  const at = output.indexOf(evidence);
  const shown = evidence ? `${evidence} ${at < 0 ? "" : output.slice(at, at + 200)}` : said;
  const signal = SIGNALS.find(({ pattern }) => pattern.test(shown));
  const dies = `A process ${signal ? `dies of ${signal.name}` : "crashes"}`;
  // These signals say more than the place at which they strike.
  if (signal?.summary)
    return {
      ...verdict("unknown", `${dies}. ${signal.summary}`, evidence, remedy(signal.remedy)),
      isUsual: signal.remedy !== undefined && !(signal.isOpen && report.traced.frames.length > 0),
    };
  const placed = trace && fromTrace(trace, facts, evidence);
  if (placed) return placed;
  if (HEAP_DAMAGE.test(output))
    return verdict(
      "unknown",
      "The C library finds the heap damaged.",
      evidence,
      remedy(!/valgrind|sanitizer/i.test(said) && CHECK_HEAP),
    );
  const opening = facts.isTrivial
    ? "Since even a trivial program crashes, the cause is in the library or its installation, and not in your code."
    : null;
  return verdict("unknown", `${dies}, and the report does not show in whose code.`, evidence, [], opening);
}
