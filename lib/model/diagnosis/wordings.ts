// The words by which the stack's own messages say whose fault a failure is.
import type { Cause } from "./cause";

type Wording = { kind: Cause["kind"]; lead: string; patterns: RegExp[]; path?: RegExp; remedy?: string };

export const WARNING_LEAD = "This is a warning about the set-up";
const COMMAND_LINE = "The cause is in the command line or a setting";

/**
 * The ways in which the projects' own messages lay the blame. They are tried in order on a message's first sentence,
 * then on the whole, and last on the `path` of its source.
 * `lead` comes before that sentence in the summary. `remedy` is for one that gives no advice.
 */
export const WORDINGS: readonly Wording[] = [
  {
    kind: "application",
    lead: "The program breaks a rule of MPI",
    patterns: [/disallowed by the MPI standard|\berroneous (?:MPI )?program|\bis erroneous\b/i],
  },
  {
    kind: "setup",
    lead: "Open MPI and srun have no process manager in common",
    patterns: [/direct launched using "srun"/],
    remedy:
      "Start the job with mpirun inside the allocation, which needs none. To use srun, pass `--mpi=pmix` if `srun --mpi=list` offers it; if not, Slurm or Open MPI must be built again.",
  },
  {
    kind: "setup",
    lead: "The wrapper does not find the compiler that Open MPI was built with",
    patterns: [/(?:unable to|could not|not able to) find the specified compiler/i],
    remedy: "Install that compiler or load its module, or name another in OMPI_CC, OMPI_CXX or OMPI_FC.",
  },
  {
    kind: "setup",
    lead: "The installation lacks something",
    patterns: [
      /\b(?:not|n't) (?:been )?(?:built|compiled|configured) (?:with|for)|(?:built|compiled) without/i,
      /no underlying compiler/i,
    ],
    remedy: "Use a build that has it, or build again on a machine where configure finds it.",
  },
  {
    kind: "setup",
    lead: "A file system is too small",
    patterns: [/not enough space/i],
    remedy:
      "Make room in that file system, or make it larger. In a container, /dev/shm is small unless you set its size.",
  },
  {
    kind: "setup",
    // The launcher may have miscounted, so this does not say what the nodes have.
    lead: "The job asks for more than the launcher finds on its nodes",
    patterns: [
      /not enough slots|more (?:processes|cpus) than|already filled|no available cpus/i,
      /exceeds the (?:allocated|boundaries)|\bnode does not support|\bnon-?existent\b/i,
    ],
  },
  {
    kind: "setup",
    lead: "A limit of the system is too low",
    patterns: [
      /system limit (?:exceeded|on)|\bulimit\b|memlock limit|registering part of your physical memory/i,
    ],
    remedy: "Raise the limit on every node, also for the daemons of the scheduler and of ssh.",
  },
  {
    kind: "setup",
    lead: "The launcher cannot start the program",
    patterns: [
      /(?:could not|unable to|failed to|cannot|lacked permissions to) (?:find|access|change to|execute)\b.{0,40}(?:executable|working directory)/i,
    ],
    remedy:
      "Check that the path is spelt right, and that it exists with the right permissions on every node.",
  },
  {
    kind: "setup",
    lead: "UCX is asked for a transport or a device that it does not have on that node",
    patterns: [/(?:is|are) not available, please use/],
    remedy:
      "Correct UCX_TLS or UCX_NET_DEVICES, which your site or a module may have set. If the name is right, `ucx_info -d` on that node shows whether this build of UCX finds the adapter.",
  },
  {
    kind: "setup",
    lead: COMMAND_LINE,
    patterns: [/\b(?:host|rank|machine|app) ?file\b/i],
    remedy: "Check that file against the format in mpirun's man page.",
  },
  {
    kind: "setup",
    lead: COMMAND_LINE,
    patterns: [
      /\b(?:invalid|bad|illegal|unrecogni[sz]ed|unknown|unsupported|conflicting) (?:\w+ ){0,2}(?:value|option|directive|policy|qualifier|modifier|specification)s?\b/i,
      /\b(?:was|were) (?:specified|supplied|requested|given|provided)\b|\ba request (?:was made|for)\b/i,
      /\b(?:you|your job) (?:ha(?:ve|s) )?(?:requested|specified|attempted)\b/i,
      /\bplease (?:correct|revise|resolve)\b/i,
      /\bspecified (?:in|by|via) the \w+ MCA|\bwas set to a (?:value|path)|improperly specified/i,
      /\byou can override this\b/i,
      /mutually.exclusive|\bdeprecated\b|no longer (?:available|supported)|can only take/i,
    ],
    remedy:
      "Correct or remove that option or setting. If it is not on your command line, look in the environment and in the site's configuration files.",
  },
  {
    kind: "setup",
    lead: "The cause is in the installation or in the choice of components",
    patterns: [
      /\b(?:not|were) installed\b|\bLD_LIBRARY_PATH\b|\byour PATH\b|\bstopped checking at the first component/,
    ],
    remedy:
      "Check that it is installed on every node with all that it needs, and that the launcher and the program use the same installation.",
  },
  {
    kind: "setup",
    lead: "The cause is in the network or in the choice of transports",
    patterns: [/unable to reach each other|\bfirewall|\bno active ports|faulty hardware|\bfabric itself/i],
    remedy:
      "Check that the nodes reach each other over the network that you mean to use, and that your settings allow a transport for it.",
  },
  {
    kind: "setup",
    lead: "The cause is in how the node is set up",
    patterns: [/(?:system|network) administrator|\bsys admin/i],
  },
  {
    kind: "setup",
    lead: "The job cannot be placed on its nodes as asked",
    patterns: [],
    // This code only sets what was asked for against what was allocated.
    path: /\/help-(?:orte-|prte-)?(?:rmaps|ras-|rtc-base|hostfile|dash-host)/,
    remedy:
      "Check the number of processes, the hosts, and the mapping and binding options against what the job was allocated.",
  },
  {
    kind: "mpi",
    lead: "The library reports an error of its own",
    patterns: [
      /\b(?:be reported|report (?:this|it)\b.{0,30}) to the .{0,20}developers/i,
      /\bcontact (?:the|an?) .{0,20}developers?\b/i,
      /\b(?:a bug|an error) in (?:the )?(?:Open MPI|OMPI|PRR?TE|PMIx)/i,
    ],
  },
];
