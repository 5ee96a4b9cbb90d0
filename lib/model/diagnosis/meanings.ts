// What the errors of the layers under MPI mean. Libraries pass them on in lines of their own, in endless wordings.
// An entry blames nobody unless it has a `kind`.
import { type Known, SYSTEM_FAULTS } from "./faults";

const SAME_INSTALLATION =
  "Check that the launcher, the daemons on every node and the library that `ldd` shows for the program are all of one installation.";
export const CHECK_BUFFERS =
  "Check that each buffer is as large as its count and datatype say, and is not freed before its request completes.";

export const MEANINGS: readonly Known[] = [
  // The statuses of an InfiniBand completion
  {
    pattern: /\bRNR\b.{0,20}exceeded/i,
    summary: "The receiving process had no buffer ready, for longer than the InfiniBand adapter retries.",
    remedy: "Check whether that rank had died, or stays outside MPI for long while others send to it.",
  },
  {
    pattern: /retry (?:count.{0,50})?exceeded|RETRY_EXC_ERR|Endpoint timeout|unhandled timeout/i,
    summary:
      "A peer stopped answering over the network: either that process had died, or the link to it is faulty.",
    remedy:
      "Look for an earlier error from the other node. If there is none, test the link between the two without MPI (`ib_send_bw`), and see whether the same nodes are always involved.",
  },
  {
    pattern: /\b(?:local protection|remote access|local length)(?: error| on\b)/i,
    isOpen: true,
    summary:
      "The network adapter refused a transfer, because its memory was not registered or its length did not fit.",
    remedy: CHECK_BUFFERS,
  },
  {
    pattern: /ibv_create_ah\b.{0,300}(?:timed out|No such device|unreachable|Invalid argument)/i,
    summary:
      "The adapter finds no way to the other node's address, which under RoCE most often means a wrong GID or no route.",
    remedy:
      "Check that the address after `dgid` answers a ping over that adapter. If the nodes have several, name one that they share in UCX_NET_DEVICES, and its GID in UCX_IB_GID_INDEX.",
  },
  {
    pattern: /local QP operation/i,
    isOpen: true,
    summary:
      "The network adapter rejected a work request as malformed, which involves the library, the driver or the firmware.",
    remedy: "Check that the driver and the adapter's firmware are current, and the same on every node.",
  },
  // The nodes disagree about the network.
  {
    pattern: /selected pml \w+, but peer/,
    kind: "setup",
    summary:
      "The processes chose different messaging layers, so the nodes differ in their adapters, drivers or installations.",
    remedy: "Make the nodes alike, or have all of them use one that each has, as with `--mca pml ob1`.",
  },
  {
    pattern: /no active messages transport to/,
    summary: "UCX has no transport that reaches the other process: the line lists those that it considered.",
    remedy:
      "Check that UCX_TLS and UCX_NET_DEVICES, if set, leave one that works between nodes, and that `ucx_info -d` shows the same network on both.",
  },
  {
    pattern: /received unexpected process identifier/,
    kind: "setup",
    summary:
      "A TCP connection reached another process than it was meant for, as happens when the nodes each have an interface with the same address, such as docker0 or virbr0.",
    remedy: "Name the network that they really share, as in `--mca btl_tcp_if_include eth0`.",
  },
  // What UCX finds left over when a process ends
  {
    pattern: /unexpected tag-receive descriptor/,
    summary:
      "UCX finds at the end that a message was sent to this process and never received, which the MPI standard does not allow.",
    remedy: "Check that every send has a matching receive before MPI_Finalize.",
  },
  {
    pattern: /was not returned to mpool ucp_(?:requests|am_bufs)/,
    summary:
      "UCX finds at the end that an operation was never completed, most often because the program leaves a request or a message pending.",
    remedy:
      "Check that every non-blocking call is completed with MPI_Wait or MPI_Test, and every message received, before MPI_Finalize. `UCX_LOG_LEVEL=error` hides the warning.",
  },
  // libfabric
  {
    pattern: /(?:getinfo|addrinfo)\b.{0,100}(?:No data available|failure)|No data available.{0,60}getinfo/,
    summary: "libfabric finds no network provider that offers what is asked of it.",
    remedy:
      "`fi_info -l` lists the providers of your libfabric. Check that FI_PROVIDER, if it is set, names one of them.",
  },
  // errno
  {
    pattern: /\b(?:readv?|writev?|recv|send)\b.{0,30}Connection timed out/,
    summary:
      "A peer stopped answering on an open TCP connection: its node, or the link to it, has gone down.",
    remedy: "Look in that node's system log, and at the network's error counters.",
  },
  {
    pattern:
      /\b(?:connect(?:\(| to| failed)|connection\b).{0,100}(?:timed out|refused)|(?:tcp|TCP|sock).{0,120}Connection (?:timed out|refused)|connection failure|\bconnect\(\) to \S+ failed/,
    summary: "One process cannot open a TCP connection to another.",
    remedy:
      "Check that the other process is still alive, that no firewall blocks TCP between the nodes, and that each host name resolves to an address that the others can reach.",
  },
  {
    pattern: /gethostbyname failed|Name or service not known|nodename nor servname/,
    kind: "setup",
    summary: "A host name does not resolve to an address.",
    remedy:
      "Check that the name which `hostname` prints on each node is in DNS, or in /etc/hosts on all of them.",
  },
  {
    pattern: /\bBad address\b|\b(?:readv|writev) error \(|\bRead -1, expected \d+, errno = 14\b/,
    isOpen: true,
    summary: "The kernel was given a message buffer whose address or length is invalid.",
    remedy: `${CHECK_BUFFERS} With messages of 2 GB or more, a count or displacement may have overflowed.`,
  },
  {
    pattern: /(?:reg_mr|regist\w+|create_(?:qp|cq)|pin)\b.{0,200}Cannot allocate memory/i,
    kind: "setup",
    summary: "The network driver cannot lock more memory.",
    remedy:
      "Check that `ulimit -l` prints `unlimited` inside a job on every node, and not only in a login shell.",
  },
  {
    pattern: /Cannot allocate memory|\bout of memory|MPI_ERR_NO_MEM|bad_alloc|Unable to allocate/i,
    summary: "A request for memory is refused.",
    remedy: "Check the free memory and `ulimit -a` inside a job, and try fewer processes on each node.",
  },
  {
    pattern:
      /(?:mkdir|create|session)\b.{0,60}director.{0,300}(?:Permission denied|Read-only file|permissions|mkdir failed)/i,
    kind: "setup",
    summary: "A temporary folder cannot be made.",
    remedy: "Check that you can write there on every node, or set TMPDIR to a local folder where you can.",
  },
  {
    pattern: /(?:exec\w*|launch\w*) (?:of )?.{0,100}(?:No such file or directory|Exec format error)/,
    kind: "setup",
    summary: "The launcher cannot execute the program.",
    remedy: "Give its path, as in `./a.out`, and check that it exists on every node and was built for it.",
  },
  {
    pattern: /File locking failed/,
    kind: "setup",
    summary: "The file system does not grant the locks that MPI-IO needs.",
    remedy: "On NFS, check that lockd runs and mount with `noac`. On Lustre, mount with `flock`.",
  },
  {
    pattern:
      /\bbind\b.{0,300}(?:set_cpubind|setaffinity)|does not support binding|processor affinity.{0,40}(?:failed|not supported)/i,
    summary: "The system refuses to bind a process to the cores that were chosen for it.",
    remedy:
      "Check that the job may use those cores (a cpuset or a container may forbid them), and that all nodes have the same layout. Running without binding (`--bind-to none`) avoids it.",
  },
  {
    pattern:
      /hwloc.{0,20} (?:has encountered what looks like an error|received invalid information) from the operating/,
    kind: "setup",
    summary:
      "The BIOS or the kernel describes the node's caches or memory inconsistently, and hwloc skips that part.",
    remedy:
      "Jobs still run, though perhaps not bound as well as they could be. A newer BIOS or kernel mends it, and HWLOC_HIDE_ERRORS=1 hides the message.",
  },
  // Both ends of a connection must speak the same version of a protocol.
  {
    pattern:
      /unpack would read past|UNPACK-|(?:un)?pack (?:data )?mismatch|PACK-MISMATCH|invalid message type/i,
    summary:
      "A process cannot decode a message from its launcher, which most often means that they are of different versions.",
    remedy: SAME_INSTALLATION,
  },
  {
    // Open MPI returns this class whenever no one-sided component takes the window.
    pattern: /MPI_Win_(?:create|allocate)\w*.{0,200}MPI_ERR_WIN/,
    isOpen: true,
    summary:
      "Open MPI cannot set up the window, most often because none of its one-sided components can work with the transports in use.",
    remedy:
      "`ompi_info | grep osc` lists those components. Try each in turn with `--mca osc NAME`; adding `--mca osc_base_verbose 100` shows why one declines.",
  },
  {
    pattern: /Too many communicators/,
    summary:
      "The process has used up the communicators that the library allows. Each window and open file takes one too.",
    remedy:
      "Check that the program frees those that it makes in a loop, with MPI_Comm_free, MPI_Win_free or MPI_File_close.",
  },
  // What a launcher says of its daemons
  {
    pattern: /lost communication with|lifeline/,
    summary: "mpirun has lost its daemon on another node: that daemon died, or the connection to it broke.",
    remedy:
      "Look in that node's system log for a crash or a lack of memory, and check that no firewall is between the nodes.",
  },
  {
    pattern: /unable to reliably start|daemon .{0,40}(?:died|failed)/,
    summary: "mpirun's daemon on another node does not start, or dies.",
    remedy:
      "Check that every node finds the same installation, and can connect back to the first. Without a scheduler, `ssh NODE which mpirun` must work with no password.",
  },
  {
    pattern: /exiting improperly|without calling "?finalize/,
    summary: "A process ended without calling MPI_Finalize, and so the launcher ended the others.",
    remedy: "Look at what that rank printed last: it crashed, or left through an exit or a STOP.",
  },
  {
    pattern: /^(?:slurmstepd\S*|srun): (?:error|fatal): /,
    summary: "That error is Slurm's own, and not the MPI's.",
    remedy:
      "Check whether it also comes when `srun hostname` is run with the same options. If so, it is one for your Slurm administrator.",
  },
  // Many failures end in this, so it comes last.
  {
    pattern: /Connection reset by|Broken pipe/,
    summary:
      "The process at the other end of a connection has gone, so this error is the consequence of another.",
    remedy:
      "Look for an earlier error from that process, and in its node's system log for a crash or a lack of memory.",
  },
];

export const hasUsualCause = (error: string): boolean =>
  [...SYSTEM_FAULTS, ...MEANINGS].some(({ pattern, isOpen }) => !isOpen && pattern.test(error));

/** What other libraries print at start-up, and people take for the MPI's. It explains a report only if nothing else fails. */
export const BYSTANDERS: readonly Known[] = [
  {
    pattern: /no userspace device-specific driver found/,
    summary: "libibverbs lacks the driver for an adapter of that node, so nothing can use it through verbs.",
    remedy:
      "Install the driver: today it comes with rdma-core or ibverbs-providers. `ibv_devinfo` should then list the adapter.",
  },
  {
    pattern: /\bno (?:authorization )?protocol specified|Invalid MIT-MAGIC-COOKIE/i,
    kind: "setup",
    summary:
      "An X server turns away hwloc, which asks it about graphics cards at start-up. That does the job no harm.",
    remedy: "To be rid of the message, set `HWLOC_COMPONENTS=-gl` in the environment.",
  },
];

/** What the signals that end a process mean. */
export const SIGNALS: readonly (Known & { name: string })[] = [
  {
    name: "an illegal instruction",
    pattern: /Illegal instruction|\bSIGILL\b/i,
    isOpen: true, // The library picks some of its code by the CPU, and can pick wrongly.
    summary: "Most often the program, or one of its libraries, was compiled for a newer CPU than it runs on.",
    remedy: "Build it on the oldest of your nodes, or without options such as -march=native and -xHost.",
  },
  {
    name: "a bus error",
    pattern: /Invalid address alignment|BUS_ADRALN/,
    summary: "It reads or writes at a misaligned address, which some CPUs tolerate and this one does not.",
  },
  {
    name: "a bus error",
    pattern: /\bBus error|\bSIGBUS\b/i,
    summary:
      "On Linux that most often means that a mapped file has no room, or has changed under the process.",
    remedy:
      "Check the free space in /dev/shm and /tmp on that node, and that the program was not rebuilt while it ran.",
  },
  { name: "an arithmetic error", pattern: /Floating.point exception|\bSIGFPE\b/i, summary: "" },
  {
    name: "a segmentation fault",
    pattern: /\bseg(?:mentation)?[ -]?(?:fault|violation)|SEGV\b|signal:? 11\b/i,
    summary: "",
  },
];

/** The signals that a process never brings on itself, by their numbers, and who sends them. */
export const SENDERS: Record<string, string | undefined> = {
  1: "That signal is sent when the terminal or the login session closes, also to a job under nohup. Start long jobs through a scheduler, or in screen or tmux.",
  9: "The usual sender is the kernel or the scheduler, when memory runs out. Check dmesg on that node, and the job's accounting.",
  15: "The usual senders are the scheduler, when the job reaches a limit, and the launcher, when another process has failed. Check the job's accounting, and look for an earlier error.",
  24: "That signal is sent at the limit on CPU time. Check `ulimit -t` inside a job, and the limits of its queue.",
};
