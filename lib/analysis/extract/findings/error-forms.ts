// The shapes of the lines that programs print when they fail, and of the lines that only look like them.
import { anyOf, oneOf } from "@/lib/platform/text";
import { SYSTEM_ERRORS } from "@/lib/model/mpi/system-errors";
import { phrases } from "./finder";

/** Errors on any list. */
export const CERTAIN = phrases([
  // Compilers, linkers and builds
  /\.\w{1,3}(?::\d+(?::\d+)?|\(\d+\)): (?:fatal |catastrophic )?(?:error|Fehler|erreur)\b/,
  /^"?\S+", (?:line [\d.]+|Line = \d+, Column = \d+): (?![Ww]arning|WARNING|.{0,12}\([WI]\))|^PG(?:C|F90)-[SF]-\d/, // Sun's, IBM's and PGI's
  /^(?:configure(?::\d+)?|collect2|g?cc|g\+\+|clang|ld): (?:fatal )?error: /,
  /\b(?:undefined reference to|multiple definition of) [`'"]|\bld: (?:cannot find|library not found)|\bfinal link failed: /,
  /^(?:\S*\/)?ld(?:\.\w+)?: (?!.*(?:warning|skipping|[Ii]n function))\S.{15}/, // a linker says nothing when all is well
  /\berror (?:LNK|C)\d{4}: |^Undefined symbols for architecture|^g?make(?:\[\d+\])?: \*\*\* (?!Waiting)/,
  // Loaders
  /\bundefined symbol: \w|error while loading shared libraries|cannot open shared object file/,
  /^dyld\S*: .{0,40}(?:Library not loaded|Symbol not found)|\b(?:relocation|symbol lookup) error: |^ld(?:\.so\.1: \S+)?: fatal: /,
  // The C library
  /^corrupted (?:size vs|double-linked)/,
  /^Assertion failed: |\b[Aa]ssertion [`'"(].{1,200} failed|^(?:free|malloc|realloc|munmap_chunk)\(\): |^double free or/,
  /\*\*\* (?:glibc detected|Error in `|error for object|stack smashing|buffer overflow|caught \w+)/,
  // valgrind and the sanitizers
  /^(?:==\d+== ?)?Invalid (?:read|write) of size|^==\d+== ?(?:ERROR: |.{1,60}are definitely lost)/,
  /^==\d+== ?(?:Invalid free|Conditional jump|Use of uninit|Syscall param|Mismatched free)/,
  // Debuggers, shells and the runtimes of languages
  /^(?:Program|Thread [\d.]+ \S+) (?:received|terminated with) signal (?:SIG(?!INT|TRAP)|\d+, )/,
  /^(?:Segmentation [Ff]ault|Bus [Ee]rror|Illegal [Ii]nstruction|Floating point exception|Abort trap)(?:: \d+| \(core dumped\))?$/,
  /\bsignal (?:SEGV|BUS) \(.{1,80}\) in /,
  /^forrtl: |^Fortran runtime error|^terminate called |^Fatal Python error/,
  /^[A-Z][A-Za-z]{1,40}Error: \S/, // the last line of a Python traceback
  /^Exception in thread "|^# SIG(?:SEGV|BUS|ILL|FPE) \(0x/,
  // The kernel
  /^(?:BUG|kernel BUG|Kernel panic)\b[:\s]|^general protection fault/,
]);

/** Errors where a message is about MPI. */
export const OF_THE_STACK = phrases([
  // Any program
  /^(?:\W{0,4}|\S+: )(?:ERROR|FATAL|WARNING|Error|Warning|Fatal [Ee]rror|error)(?: in \w+)?!? ?:.{8}/,
  /^(?:ERROR|FATAL|WARNING)!+ \w.{8}/,
  /^\[(?:warn|err)\] \w/, // libevent
  /^\S+:\d+ terminated with signal \d+ at PC=/, // PSM's handler
  /^[\w.]{1,60}(?:Error|Exception): |^Error in [\w.]+\(.{0,200}\) :/,
  /^\w+\(\) .{0,60}failed[:\s]|^\w+ failed: [A-Z]|^(?:INTERNAL ERROR: |Error (?!in )[a-z]+ing )/,
  // As perror ends a line, and in lower case as Go and Tcl do
  String.raw`: (?:${SYSTEM_ERRORS.flatMap((text) => [text, text.toLowerCase()]).join("|")})(?: \(\d+\))?$`,
  // Open MPI and its libraries
  /\b(?:UCX|UCC|MXM) (?:ERROR|WARN|FATAL)|\b(?:ORTE|PRTE|OPAL|PMIX|OMPI)[_ ]ERROR(?:_LOG)?:/,
  /^(?:\*\*\* )?An error occurred in MPI_|^\*\*\* (?:An error occurred|MPI_ERR|The MPI_)/,
  /\bMPI_ERR_[A-Z_]+: |^\s*--> Returned .{1,200} instead of/,
  /\bRead -1, expected|^File locking failed in ADIOI|^\w+ has detected an attempt to run as root/,
  /^\W{0,2}hwloc (?:\S+ )?(?:has encountered|received invalid)|^Signal: [A-Z]|^signal \(\d+\): /,
  /^(?:mpirun|mpiexec|orterun|prterun) (?:noticed that|has exited|was unable|detected that)/,
  // MPICH and the MPIs that are built on it
  /Fatal error in \w+:|^Abort\(\d+\)|^Assertion failed in file|^Attempting to use an MPI routine/,
  /BAD TERMINATION|KILLED BY SIGNAL|TERMINATED WITH THE EXIT STRING|application called MPI_Abort/,
  /^[Rr]ank \d+ in job \d+|^\d+ - \w+ ?:|\bp4_error: |^"?\w+_[\w.-]+ \(\w+ \d+\): /,
  // ssh and shells
  /^Host key verification failed|^ssh: (?:connect|Could not)|Permission denied \(/,
  /^(?:ba)?sh: (?:line \d+: )?\S+ (?:command )?not found|^\S+: [Cc]ommand not found/,
  /^Permission denied, please|^Connection to \S+ closed by/,
  /^\S+: line \d+: \d+ (?:Segmentation|Bus error|Illegal)/,
  // Schedulers
  /^=>> PBS: job killed|^TERM_(?:MEM|RUN)LIMIT/,
]);

/** A subject is the writer's wording, but for what follows one of these. */
export const IN_A_SUBJECT =
  /\b(?:(?:ORTE|PRTE|OPAL|PMIX|OMPI)[_ ]ERROR(?:_LOG)?: |UCX +ERROR |undefined symbol: |error while loading shared libraries: |(?<=^|\] )(?:Fatal )?Error: (?=.{25}))[^"]{8,}/;

/** How a program starts a line. */
export const SPEAKER = new RegExp(
  String.raw`^\s*(?:${
    anyOf([
      /\[[\w.-]+:[\w\s:]+|[\w.-]+(?::\d+){1,3}\]/, // [host:pid], also where a paste lost its bracket
      /\[[\w.-]+\]\[|\[\[\w+,?\w*\]/, // ORTE's names of processes
      /\[cli_\d+|\[[\w:]+@[\w.-]+\] [A-Za-z]\w+ \(/, // MPICH's clients, and Hydra
      /\[[\w./]+\.c:\d|[\w./]+\.[ch]:\d+\s/, // a place in the source
      /[\w.-]+\.\d{2,7}[A-Za-z_]{3}/, // PSM's host.pid
      /libfabric:\d+:/,
      /(?:srun|slurmstepd\S*|prterun|mpirun\w*|mpiexec\S*|lib\w+|mlx[45]\w*(?: \S+)?): /,
      /(?:[a-z\d]+_\w+(?:\(\d*\)\.*)?|P?MPI\w+\(\d+\)\.*): /, // a function
    ]).source
  })`,
);

/** Among output, these words make a line an error even if it has no known form. */
const FAILURES = oneOf(String.raw`
  error fatal failed failure can\s?not can't could\s?n[o']t unable\sto no\ssuch invalid unresolved
  not\s(?:found|recognized|supported|available|permitted|allowed|enough|(?:a\s)?valid) does\snot\sexist
  denied refused rejected exceeded timed\sout truncated insufficient incompatible unsupported unrecogni[sz]ed
  mismatch out\sof\smemory too\smany giving\sup closed\sby core\sdumped
`);
export const FAILURE_WORDS = new RegExp(
  String.raw`(?<![\w/.-])${FAILURES}(?![\w/=(-]|\.\w)|\w-(?:Fatal|Error)-`,
  "i",
);

/** Every error holds one of these, and only the lines that do are read. */
export const TROUBLE = anyOf(
  [
    new RegExp(FAILURES),
    /Fehler|erreur|fail|warn|abort|assert|signal|\bBUG|(?<!de)fault|panic|killed|terminated/,
    /unable|not loaded|undefined|expected|timed? ?out|unreachable|truncat|corrupted|illegal inst|lifeline/,
    // The forms above that have no such word
    /\(synd | err \(|\*\*\*|--> Returned|==\d+==|forrtl|terminate called|BAD TERMINATION|\(\): |double free|multiple def/,
    /ld: |\d - MPI|ssh: |\d\)\.*: (?=[a-z]+ )|run as root|TERM_|\[err\]|Exception|# +SIG|Attempting to use|has exited|detected that/,
    /: (?:No |Bad |Address al|Argument l|Device or|File [nt]|Function not|Name or|Operation not|Inappropriate)/,
    /: (?:Read-only|Resource t|Stale|Text file)|",\s+line [\d=]|-[SF]-\d/,
  ],
  "gi",
);

/** Programs put who is speaking first, and it is seldom a plain word: a path, a name in code, or a number in brackets. */
export const UNKNOWN_SPEAKER =
  /^(?=\S*[\w\])][:\]] )\S*(?:[/_([\]]|\w\.\w|[a-z]\d|[a-z]-[a-z])|^[a-z]+-(?:Fatal|Error)-/;

/** With such a word, and no failure. */
export const NO_FAILURE = anyOf(
  [
    /^(?:[$%>]|\S*[$#] |mpi(?:run|exec) -)/, // commands
    /^(?:checking |-- )/, // probes that are meant to fail
    /^(?:if\b|return\b|!)|"[,)]/, // code
    /\b(?:no|0|without) (?:errors?|fail)|(?:errors?|failed|failures?)\s*[:=]\s*0\b|\bTest +#|tests? failed|^\[ FAILED \]/, // tallies
    /\b(?:error|message|output|log)s?\s?:$|\?(?: |$)/, // what introduces output, or asks
    /\b(?:gives?|gets?|got|sees?|prints?) the following\b/,
    /^(?:the|this|these|here|below)\b[^:]*\b(?:is|are|was|were|follow(?:s|ing)|below|this|like|reads|says) ?:$/, // the same, as a sentence
  ],
  "i",
);

/** What components print of their own selection when they are asked to be verbose. */
export const VERBOSE =
  /\bmca: ?base:(?! ?component_(?:find|repository))|\bmca:rmaps\b|\bselect: |\b(?:DEBUG|DIAG|INFO|TRACE)\b|<(?:info|debug)>/;

/** With a word of trouble, and there whether anything fails or not. */
export const HARMLESS = anyOf([
  /[-=]{5} [\w ]{1,30}(?: [-=]{5}|$)/, // a heading between rules
  /\ba \w+ error detector$|\bcounts of detected and suppressed errors/, // valgrind
  /^sol_thread_fetch_registers: |^RTC: /, // gdb and dbx on Solaris, in every session
  /_mtu: /, // ibv_devinfo, of a port that is down
  /\bvirus(?:es)?\b|intended (?:recipient|for the use)/, // an employer's disclaimer
]);

/** The lines of Open MPI's handlers that say nothing of the error. */
export const HANDLER_LINE =
  /\*\*\* (?:End of|Process rec|on (?:comm|a NULL|win)|reported by|MPI_ERRORS_ARE_FATAL|and )/;

/** Words that people write and programs do not. */
export const PROSE = /\b(?:[Ii]|[Ww]e|I'm|I've|[Mm]y|[Oo]ur|[Yy]ou|seems|think|in fact|anyone|someone)\s/;

/** A message seldom has three of these, and a sentence that was indented or fenced mostly has. */
const SMALL_WORDS = /\b(?:the|this|that|which|it|its|would|then|instead|but|just|also|so|when|where)\b/gi;

export const isSentence = (line: string) =>
  /^(?:[*-]|\d\d?\.) /.test(line) || (line.match(SMALL_WORDS)?.length ?? 0) >= 3;

export const SOURCE_CODE = anyOf([
  /(?:printf|perror|cout|cat|stop|print|opal_output)\s*[(<]|%[sd]\b|[;{]$/,
  /^(?:(?:call|CALL) \w+ ?\(|(?:integer|INTEGER|int|throw)\b|(?:write|WRITE) ?\(|\})/,
  /^\s*(?:\/\/|\/\*|#(?! SIG| \w+\(\): )|[+-]\s)/, // comments and patches, and not the logs that start alike
  /<\/(?:span|font|p|div)>/,
]);

/** "I get this error:", above output that is neither indented nor fenced. */
export const INTRODUCTION =
  /\b(?:errors?|messages?|output|fails|failed|get|got|following|below|says|with|see|gives|prints|returns|tells?|reports|shows|this)\b[^:]{0,60}:$/i;
/** A shell's prompt, or a launcher's command after any prompt. What follows it is output. */
export const COMMAND = /^(?:\[[^\]]{1,80}\] ?|\S*(?: \S*)?)[$#%] \S|^(?:\S+ ){0,3}\S*mpi(?:run|exec) +-/;
/** A line of MPICH's error stack. */
export const STACK_ENTRY = /^\s*\w+\(\d+\)\.*:/;
