// The runs that narrow down a failure whose cause is open, one layer at a time.
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import { TAGGED_FRAMEWORKS, tagOfPath } from "@/lib/model/mpi/identifiers";
import { compareVersions } from "@/lib/model/mpi/version";
import { bypass } from "./bypass";
import { type Facts, HELLO_WORLD, SEVERAL_NODES } from "./facts";
import { isWarning } from "./printed-errors";
import type { Verdict } from "./verdict";

type Test = {
  applies: (facts: Facts, isExplained: boolean) => boolean;
  done: RegExp;
  text: string;
  setting?: string;
  /** It rests on more than the kind of trouble, so it is given beside any other advice. */
  isSpecific?: true;
};

/** A program that does nothing has only to be started, so its host file is the suspect. */
const spansNodes = ({ isBetweenNodes, isTrivial, trouble, said }: Facts) =>
  isBetweenNodes ||
  ((isTrivial || HELLO_WORLD.test(said)) && trouble === "hang" && /\s--?(?:host|machine)file\b/.test(said));

/** It is of a kind that a bad connection between nodes could cause. */
export const mayBeNetwork = ({ mayBeBug, trouble }: Facts): boolean =>
  !mayBeBug && /^(?:hang|launch|unclear|error|warning)$/.test(trouble);

const failsBetweenNodes = (facts: Facts) =>
  spansNodes(facts) && mayBeNetwork(facts) && facts.errors.every(isWarning);

const losesDaemon = ({ trouble, errors }: Facts) =>
  /^(?:launch|hang)$/.test(trouble) && errors.some(({ text }) => /daemon/.test(text));

/** Open MPI goes wrong in the middle of a run, in the framework that the report points at if one is given. */
const goesWrongIn =
  (framework?: RegExp) =>
  ({ project, trouble, report, call, isTrivial }: Facts) =>
    project === "openmpi" &&
    /^(?:crash|hang|wrong-result)$/.test(trouble) &&
    !isTrivial &&
    !/Init|Finalize/.test(call ?? "") &&
    (framework ?? /^/).test(report.summary.components[0]?.tag ?? "");

const STARTS_SLOWLY =
  /\b(?:start-?up|MPI_Init\S*) (?:\w+ )?(?:delay|slow|takes)|\b(?:slow|long (?:time )?)(?:to )? ?start/i;

/** The host reads a GPU's address as its own. */
const touchesGpuMemory = ({ usesGpuBuffers, trouble, errors }: Facts) =>
  usesGpuBuffers && (trouble === "crash" || /Bad address|errno = 14\b/.test(errors[0]?.text ?? ""));

const failsToConnect = ({ project, errors }: Facts) =>
  project === "openmpi" && /(?:btl|oob)_tcp.{0,200}\bconnect\b|\bTCP connect/i.test(errors[0]?.text ?? "");

const VERSION_ON_A_NODE = /(?:Open ?MPI|MPICH) v?(\d\.[\d.]+) on (?:\S+ ){1,3}?(?:node|host|machine)\b/gi;
const differByNode = (prose: string) =>
  new Set([...prose.matchAll(VERSION_ON_A_NODE)].map(([, version]) => version)).size > 1;

const NAME_AN_INTERFACE = {
  done: /if_(?:in|ex)clude/,
  text: "Open MPI tries every interface of a node, also those that lead nowhere. Name a subnet that all the nodes share, as in `--mca btl_tcp_if_include 10.0.0.0/24`, and give `oob_tcp_if_include` the same.",
};

function startsBadly(facts: Facts): boolean {
  const { trouble, call, isTrivial, said } = facts;
  if (spansNodes(facts)) return false;
  return trouble === "hang" ? (call?.startsWith("MPI_Init") ?? isTrivial) : STARTS_SLOWLY.test(said);
}

/** What maintainers try first for each kind of trouble. `done` shows that the reporter has thought of it. */
const TESTS: readonly Test[] = [
  {
    applies: touchesGpuMemory,
    done: /with_cuda_support/,
    text: "If the buffers are in GPU memory, check that the MPI, and UCX if it uses that, were built with support for your GPU and find its libraries at run time. Without that they read such a buffer as host memory, and fail like this.",
    isSpecific: true,
  },
  {
    applies: ({ trouble, prose }) =>
      /^(?:launch|init|hang|error|unclear)$/.test(trouble) && differByNode(prose),
    done: /same version/i,
    text: "Your nodes have different versions. Install the same one on all of them: the processes of one job need that to understand each other.",
    isSpecific: true,
  },
  {
    applies: ({ project, subject, trouble }) =>
      project === "openmpi" && trouble !== "performance" && /firewall|iptables/i.test(subject),
    done: /btl_tcp_port/,
    text: "Open MPI connects on TCP ports that it picks at random. If a firewall is in the way, allow all TCP traffic between the nodes, or confine both the messages (`btl_tcp_port_min_v4` and `btl_tcp_port_range_v4`) and the launcher, whose port settings start with `oob_tcp_`.",
    isSpecific: true,
  },
  {
    applies: (facts) => failsBetweenNodes(facts) || losesDaemon(facts),
    done: /\b(?:mpirun|mpiexec)\b.{0,200} (?:\/bin\/)?(?:hostname|uptime|date|true)\b/,
    text: "Run the same command with `hostname` in place of your program. If that fails too, the trouble is in starting the processes, and not in MPI or the program.",
  },
  {
    applies: (facts) => losesDaemon(facts) && facts.project === "openmpi",
    done: /plm_base_verbose|debug-daemons/,
    text: "Adding `--mca plm_base_verbose 10` shows how mpirun starts its daemons, and where that stops.",
  },
  {
    applies: failsBetweenNodes,
    done: /firewall|iptables/i,
    text: "Check that no firewall is between the nodes: MPI connects on TCP ports that it picks at random.",
  },
  {
    applies: (facts) => facts.project === "openmpi" && failsBetweenNodes(facts) && !failsToConnect(facts),
    ...NAME_AN_INTERFACE,
  },
  { applies: failsToConnect, isSpecific: true, ...NAME_AN_INTERFACE },
  {
    applies: startsBadly,
    done: /\/etc\/hosts|\bDNS\b/,
    text: "Check that the name which `hostname` prints resolves at once.",
  },
  {
    applies: (facts) => startsBadly(facts) && !/mac ?os|os ?x|cygwin|windows/i.test(facts.said),
    done: /HWLOC_/,
    text: "Start-up can also wait for an X server, which `HWLOC_COMPONENTS=-gl` in the environment rules out.",
  },
  {
    applies: startsBadly,
    done: /firewall|\bVPN\b/i,
    text: "Try once with any VPN and firewall off: start-up connects over TCP even on one machine.",
  },
  {
    applies: ({ project, trouble, said, report: { summary } }) =>
      project === "openmpi" &&
      /^(?:performance|unclear)$/.test(trouble) &&
      compareVersions(summary.running?.version ?? "1.8", "1.8") >= 0 &&
      /_NUM_THREAD|\bOpenMP\b|\bcpu (?:load|utili|usage)/i.test(said),
    done: /bind-to[ -]none|\bpe=\d/i,
    text: "Since 1.8, mpirun binds each process by default. Its threads then share those cores, and so do separate jobs on one node. To see whether that is it, run once without binding.",
    setting: "--bind-to none",
  },
  {
    applies: ({ trouble, said, prose, report, mayBeBug }) =>
      trouble === "crash" &&
      !mayBeBug &&
      !report.summary.trace?.frames.some((frame) => frame.function) &&
      (said.includes("forrtl") || /\bfortran/i.test(prose)),
    done: /ulimit -s|-f?check|bounds/,
    text: "In Fortran, first rule out the two usual causes: compile with -g and bounds checking, and raise the limit on the stack (`ulimit -s unlimited`) on every node.",
  },
  {
    applies: ({ trouble, project, said }) =>
      trouble === "performance" && project === "openmpi" && SEVERAL_NODES.test(said),
    done: /\bosu_|\bIMB\b|netpipe|ping-?pong/i,
    text: "Run a ping-pong benchmark such as osu_latency between two nodes. If its figures are those of Ethernet, the fast network is not being used.",
  },
  {
    applies: goesWrongIn(/^coll$/),
    // The basic ones have no non-blocking forms.
    done: /tuned|coll basic|(?<![a-z])I(?:all[grt]|bcast|reduce|gather|scatter|barrier)/i,
    text: "To see whether one of the collective algorithms is at fault, run once with the basic ones.",
    setting: "--mca coll basic,libnbc,self,inter",
  },
  {
    applies: (facts) => goesWrongIn(/^io$/)(facts) && !facts.report.summary.running?.version.startsWith("1."),
    done: /romio|ompio/i,
    text: "Open MPI has two implementations of MPI-IO. To see whether only the default one fails, run once with the other.",
    setting: "--mca io ^ompio",
  },
  {
    applies: (facts) =>
      goesWrongIn(/^(?:|pml|pml\/ob1|btl)$/)(facts) &&
      /\bMPI_I?(?:[sS]end|[rR]ecv|Wait)|infiniband/i.test(facts.said),
    done: /\btcp\b/i,
    text: "To see whether it depends on the transport, run once over TCP alone.",
    setting: "--mca pml ob1 --mca btl tcp,self",
  },
  {
    applies: ({ trouble, prose }) => trouble === "init" && /singularity|apptainer|shifter/i.test(prose),
    done: /same version/i,
    text: "The launcher on the host and the MPI in the container must understand each other's PMIx. Check that the two are of the same version, or start mpirun inside the container to test one node.",
  },
  {
    applies: ({ trouble, said }) => trouble === "init" && /\bsrun\b/.test(said),
    done: /--mpi[= ]/,
    text: "Under srun, the MPI must be built for the process manager that Slurm uses. `srun --mpi=list` shows the choices; try `--mpi=pmix` or `--mpi=pmi2`.",
  },
  {
    applies: ({ trouble, said, mayBeBug, isTrivial }, isExplained) =>
      (trouble === "init" || (trouble === "crash" && isTrivial)) &&
      !(mayBeBug || isExplained) &&
      !/\bsrun\b|\.exe\b|singularity|apptainer|shifter/i.test(said),
    done: /\bldd\b|\bwhich mpi|(?:works|runs) (?:fine |well )?(?:with|when|if)\b|\bworks (?:fine|well)\b/,
    text: "A common cause is that two installations are mixed. Check that `which mpirun` and `ldd` on the program show the same one, on every node, and that it was not installed over an older version.",
  },
  {
    applies: ({ trouble, project, report }) =>
      trouble === "performance" && project === "openmpi" && report.summary.components.length === 0,
    done: /bind|affinity|\bpinn/i,
    text: "Check with `--report-bindings` where the processes run: sharing a core, or being far from their memory or adapter, often explains a difference in speed.",
  },
  {
    applies: ({ trouble, project, said }) =>
      trouble === "leak" && project === "openmpi" && /valgrind|definitely lost/i.test(said),
    done: /\.supp\b|suppression/,
    text: "Open MPI does not free all that it allocates once at start-up, and installs share/openmpi/openmpi-valgrind.supp for such reports. A leak matters if it grows with the number of calls.",
  },
];

/** A framework says why it chose or refused each of its components. */
function verbosely({ errors: [first], project, trouble, said }: Facts): Advice[] {
  const named = /\b(?:component|[Ff]ramework:) ([a-z]+)\b/.exec(first?.text ?? "")?.[1];
  const [framework = ""] = (named ?? tagOfPath(first?.source?.path ?? ""))?.split("/") ?? [];
  if (
    project !== "openmpi" ||
    !/^(?:error|init)$/.test(trouble) ||
    !TAGGED_FRAMEWORKS.includes(framework) ||
    said.includes("_verbose")
  )
    return [];
  const text = `To see what the ${framework} components do before it fails, run once with this, and send us what it prints.`;
  return [newAdvice("experiment", text, { setting: `--mca ${framework}_base_verbose 100` })];
}

const MAX_TESTS = 3;

/** For a failure whose cause is open: the runs that would narrow it down, but for those that the report has made. */
export function narrowingDown(facts: Facts, { advice, isUsual }: Verdict): Advice[] {
  const { trouble, errors, said } = facts;
  const open = TESTS.filter(({ applies, done }) => applies(facts, advice.length > 0) && !done.test(said));
  // A run without a component can confirm nothing unless something fails with it.
  const fails = /^(?:error|init)$/.test(trouble)
    ? !errors.every(isWarning)
    : /^(?:crash|hang|leak|wrong-result|performance)$/.test(trouble);
  const without = fails && !isUsual ? bypass(facts) : null;
  // A suspect, or the error's own meaning, says more than what is usual for its phase.
  const room = without || isUsual ? 0 : advice.length === 0 ? MAX_TESTS : Number(trouble !== "crash");
  const tests = open
    .filter(({ isSpecific }, at) => isSpecific ?? at < room)
    .map(({ text, setting = null }) => newAdvice("experiment", text, { setting }));
  if (without) return [...tests, without];
  return tests.length + advice.length > 0 || !fails || isUsual ? tests : verbosely(facts);
}
