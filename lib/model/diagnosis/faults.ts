// How output says whose fault a failure is. Every pattern is matched against text whose spaces are single.
import type { Cause } from "./cause";

export type Known = {
  pattern: RegExp;
  kind?: Cause["kind"];
  /** `$1` and `$2` are the pattern's groups. */
  summary: string;
  remedy?: string;
  /** A bug in the library causes it as often as anything else does. */
  isOpen?: true;
  /** It explains by itself why an older release works. */
  isOfRelease?: true;
};

const RAISE_MEMORY = "Ask for more memory for the job, or spread its processes over more nodes.";

/** What a scheduler says when it ends a job. It says so last, and all the errors before follow from it. */
export const ENDED_FROM_OUTSIDE: readonly Known[] = [
  {
    pattern:
      /\b(?:slurmstepd|srun)\b.{0,120}(?:oom[-_ ]kill|Out Of Memory|exceeded .{0,20}memory limit)|oom[-_ ]kill events?\b/i,
    kind: "setup",
    summary: "Slurm killed the job for using too much memory.",
    remedy: "Ask Slurm for more memory (--mem or --mem-per-cpu), or spread the processes over more nodes.",
  },
  {
    pattern: /job killed: p?v?mem|TERM_MEMLIMIT/, // PBS and LSF
    kind: "setup",
    summary: "The scheduler killed the job for using too much memory.",
    remedy: RAISE_MEMORY,
  },
  {
    pattern: /Out of memory: Kill/,
    kind: "setup",
    summary: "The node ran out of memory, and the kernel killed a process.",
    remedy: "Run fewer processes on each node, or use nodes with more memory.",
  },
  {
    // A job that hangs ends this way too, so nobody is blamed.
    pattern: /CANCELLED AT .{0,40}DUE TO TIME LIMIT|job killed: walltime|TERM_RUNLIMIT/,
    kind: "unknown",
    summary: "The scheduler ended the job at its time limit.",
    remedy: "If the job was still making progress, ask for more time. If not, it hung before that.",
  },
  {
    pattern: /CANCELLED AT .{0,40}DUE TO (?:NODE FAILURE|PREEMPTION)/,
    kind: "setup",
    summary: "Slurm cancelled the job because a node failed or was needed for another job.",
    remedy: "Submit it again, and tell your administrator if it recurs.",
  },
];

/** Whatever fails before this does so for the same reason. */
export const BROKEN_INSTALLATION: readonly Known[] = [
  {
    pattern: /couldn't open the help file|Cannot open configuration file \S+wrapper-data/,
    kind: "setup",
    summary: "Open MPI cannot find its own data files, so its installation is incomplete or has been moved.",
    remedy:
      "If it was moved, set OPAL_PREFIX to where it is now. If not, unset OPAL_PREFIX, or run `make install` again with an empty folder as the prefix.",
  },
  {
    pattern: /couldn't find that topic in the file/,
    summary:
      "Open MPI asks for a help text that its help file lacks. Either that file is of another release, or this release was shipped without the text.",
    remedy: "The name of the topic is all that is left of the message, and says what went wrong first.",
    isOpen: true,
  },
];

/** Errors that the system, the shell or ssh words, and that no MPI's source explains. */
export const SYSTEM_FAULTS: readonly Known[] = [
  {
    pattern: /\b(?:orted|prted|hydra_pmi_proxy): error while loading shared libraries: ([\w.+-]+):/,
    kind: "setup",
    summary: "The MPI's daemon cannot load $1 on a remote node.",
    remedy:
      "The daemon starts in a non-interactive shell, before `-x` takes effect. Check that `ssh NODE printenv LD_LIBRARY_PATH` shows the library's folder, and that the node has the library.",
  },
  {
    pattern: /Library not loaded: (\S+)/, // macOS
    kind: "setup",
    summary: "The loader cannot find $1.",
    remedy: "If the MPI has been upgraded or moved, build again whatever refers to that library.",
  },
  {
    pattern: /(?:error while loading shared libraries|Error): ([\w.+-]+): cannot open/,
    kind: "setup",
    summary: "The loader cannot find $1.",
    remedy:
      "Add its folder to LD_LIBRARY_PATH on every node, or run `ldconfig` as root if it is in a system folder such as /usr/local/lib. If the MPI now has another version of that library, build the program again.",
  },
  {
    pattern: /version [`']?([A-Z][\w.]+)'? not (?:defined in file|found \(required by)/,
    kind: "setup",
    summary:
      "A library that is loaded lacks the symbols of $1, so it is not the one that the MPI was built with.",
    remedy:
      "Run `ldd` on the program on a node where it fails, and compare with the machine on which it was built.",
  },
  {
    pattern: /\b(orted|prted|hydra_pmi_proxy): (?:command not found|not found|No such file)/i,
    kind: "setup",
    summary: "The MPI's daemon, $1, is not found on the remote node.",
    remedy: "Install the same MPI at the same path on every node, and start mpirun by its full path.",
  },
  {
    pattern: /\b(mpi(?:run|exec|cc|cxx|c\+\+|fort|f77|f90)): (?:[Cc]ommand )?not found/,
    kind: "setup",
    summary: "The shell does not find $1.",
    remedy:
      "Add the MPI's bin folder to PATH, or load its module. Distributions put the compilers in a development package.",
  },
  {
    // Hydra's counterpart of Open MPI's help message
    pattern: /execvp error on file (\S+) \(No such file/,
    kind: "setup",
    summary: "The launcher cannot find the program $1.",
    remedy: "Give its path, and check that it exists on every node.",
  },
  {
    pattern:
      /\[mpiexec(?:@| at ).{0,200}unrecognized argument (mca|allow-run-as-root|oversubscribe|use-hwthread-cpus|x)\b/,
    kind: "setup",
    summary: "The launcher that runs is MPICH's or Intel MPI's, and `$1` is an option of Open MPI's.",
    remedy:
      "See with `which mpirun` where it comes from, and put the bin folder of the MPI that you mean first in PATH.",
  },
  {
    pattern: /Host key verification failed|Permission denied \((?:publickey|gssapi|password|keyboard)/,
    kind: "setup",
    summary: "ssh cannot log in to another node without asking.",
    remedy:
      "Check that `ssh NODE true` works with no password or question, and from each node to each other: in a job of several nodes, the launcher's daemons start one another.",
  },
  {
    // The help message takes the default for a value that somebody set.
    pattern: /\bplm_[rs]sh_agent: ssh : rsh\b/,
    kind: "setup",
    summary: "mpirun finds no ssh, which it looks for even when the job has one node.",
    remedy: "Install an ssh client. Container images often lack one.",
  },
  {
    pattern: /ssh: (?:Could not resolve hostname|connect to host) ([\w.-]+)/,
    kind: "setup",
    summary: "ssh cannot reach the host $1.",
    remedy: "Check the names in your host list, and that ssh reaches each of them.",
  },
  {
    pattern: /\bconnect\b.{0,100}(No route to host|Network is unreachable)/,
    kind: "setup",
    summary: "One node cannot open a TCP connection to another ($1).",
    remedy:
      "Check that no firewall blocks TCP between the nodes, and that the MPI uses an interface that they all share.",
  },
  {
    // Each release loads whatever plugins it finds in its folder.
    pattern: /(?:unable to open|filename) \S*?(mca_\w+)(?:.{0,300}undefined symbol| has bad prefix)/i,
    kind: "setup",
    summary:
      "The plugin $1 does not fit the libraries that load it, most often because one version was installed over another.",
    remedy:
      "Remove the installation completely, and install again into an empty folder. If it happens only under Python, R or Java with an Open MPI before 3.0, have that load libmpi with RTLD_GLOBAL instead.",
  },
  {
    pattern: /unable to open \S*?(mca_\w+).{0,200}?([\w.+-]{1,80}): cannot open shared object/,
    kind: "setup",
    summary: "The plugin $1 was built with $2, which this node lacks.",
    remedy:
      "Install that library, or build the MPI again against the version that you have now. If you do not use the plugin, the line is harmless.",
  },
  {
    // EPERM from process_vm_readv, which the line gives only as a number
    pattern: /\bRead -1, expected \S+, errno = ?1\b/,
    kind: "setup",
    summary: "The kernel forbids the processes to read each other's memory, as it does in most containers.",
    remedy:
      "Allow ptrace (in Docker, `--cap-add=SYS_PTRACE`), or before Open MPI 5 run with `--mca btl_vader_single_copy_mechanism none`.",
  },
  {
    // The same under UCX, whose line names the call or the file
    pattern:
      /process_vm_(?:read|write)v.{0,200}Operation not permitted|open\(file_name=\/proc\/\d+\/fd.{0,40}Permission denied/,
    kind: "setup",
    summary:
      "The kernel forbids the processes to reach each other's memory, as it does when each runs in a container or user namespace of its own.",
    remedy:
      "Start all the ranks of a node in one container, with ptrace allowed. If you cannot, set `UCX_POSIX_USE_PROC_LINK=n` and `UCX_TLS=^cma`.",
  },
  {
    pattern: /RLIMIT_MEMLOCK is \d+|Please set max locked memory/i, // libibverbs and UCX
    kind: "setup",
    summary: "The limit on locked memory is too low for the network.",
    remedy: "Raise it (ulimit -l unlimited) on every node, also for the daemons of the scheduler and of ssh.",
  },
  {
    pattern:
      /(?:undefined symbol: |Symbol not found: _?|Symbol [`'](?=\w+' has different size))((?:ompi|opal|orte|prte|pmix|PMIx|mca|uc[pst])_\w+)/,
    kind: "unknown", // A release can be linked wrongly too.
    summary:
      "The libraries that are loaded disagree about $1, most often because files of two installations are mixed.",
    remedy:
      "Check with `ldd` (`otool -L` on macOS) that the program and mpirun load all their MPI libraries from one installation.",
  },
  {
    pattern: /No space left on device|Disk quota exceeded/,
    kind: "unknown", // Drivers return it for their own tables too, and a leak fills /dev/shm.
    summary: "A write finds no room, most likely because a file system or a quota is full.",
    remedy: "Check the free space in /dev/shm, in the temporary folder and where the job writes.",
  },
  {
    pattern: /MPI_ERR_NO_SUCH_FILE|File does not exist/,
    kind: "unknown", // The name may be the program's or the user's.
    summary: "MPI cannot find a file that the program opens.",
    remedy: "Check that the file, or for a new one its folder, exists under that name on every node.",
  },
  {
    pattern: /Too many open files|system limit on number of (?:pipes|files|network connections)/,
    kind: "unknown", // The library may be leaking them.
    summary: "A process has reached its limit on open files.",
    remedy: "Raise the limit (ulimit -n) on every node.",
  },
];

const A_RANK =
  "Print it just before the call: it must be from 0 to one less than the size of that communicator.";

/** The error classes that the MPI standard gives to a wrong argument, as Open MPI and MPICH print them. */
export const ARGUMENT_ERRORS: readonly {
  pattern: RegExp;
  argument: string;
  remedy: string;
  isOpen?: true;
}[] = [
  { pattern: /MPI_ERR_RANK|\bInvalid rank\b/, argument: "rank", remedy: A_RANK },
  { pattern: /MPI_ERR_ROOT|\bInvalid root\b/, argument: "root", remedy: A_RANK },
  {
    pattern: /MPI_ERR_TYPE|\bInvalid datatype\b/,
    argument: "datatype",
    remedy:
      "Check that it has been committed and not yet freed. If it is a predefined one, check that the program was compiled with the headers of the MPI that it runs with.",
  },
  {
    pattern: /MPI_ERR_COUNT|\bInvalid count\b|\bNegative count\b/,
    argument: "count",
    remedy: "Print it just before the call. It must not be negative, as an int becomes from 2^31 on.",
  },
  {
    pattern: /MPI_ERR_TAG|\bInvalid tag\b/,
    argument: "tag",
    remedy:
      "Print it just before the call: it must be from 0 to the attribute MPI_TAG_UB, which depends on the network and can be as low as 32767.",
  },
  {
    pattern: /MPI_ERR_COMM\b|\bInvalid communicator\b/,
    argument: "communicator",
    isOpen: true, // MPI_COMM_WORLD has another value in each MPI.
    remedy:
      "There are two usual causes. In your own code, it may be MPI_COMM_NULL on that rank, or not yet made. In a program that works elsewhere, it or a library such as ScaLAPACK was built with another MPI than it runs with: compare `ldd` on it with `which mpirun`.",
  },
  {
    pattern: /MPI_ERR_GROUP|\bInvalid group\b/,
    argument: "group",
    remedy: "Check that it has been made by then, and not yet freed.",
  },
  {
    pattern: /MPI_ERR_OP\b|\bInvalid MPI_Op\b/,
    argument: "operation",
    remedy: "Check that the standard defines that operation for the datatype that is passed with it.",
  },
  {
    pattern: /MPI_ERR_REQUEST|\bInvalid MPI_Request\b/,
    argument: "request",
    remedy:
      "Check the count, and that on every rank each of those requests has been started or set to MPI_REQUEST_NULL.",
  },
];

/** The component of each PMIx framework that every build has. A launcher asks for its own choice through the environment. */
export const PMIX_FALLBACKS: Record<string, string | undefined> = { psec: "native", gds: "hash" };

/** Libraries that an MPI runs on. A crash in one of them is not the program's. */
export const LOWER_LIBRARY =
  /^(?:lib(?:ibverbs|mlx|rdmacm|psm|mxm|hcoll|ucc|sharp|nccl|cuda|nvidia|amdhip|hsa|hwloc|event|numa|pmi|slurm|xpmem|efa|cxi|dat|dapl|nl)|ld-)/;
