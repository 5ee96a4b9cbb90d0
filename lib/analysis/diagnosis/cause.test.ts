// All the reports are invented. There is no clone, so each verdict rests on the report alone.
import { expect, test } from "vitest";
import { analyse } from "@/lib/analysis/extract/analyse";
import { summarise } from "@/lib/analysis/summary/summarise";
import { findCause } from "./cause";
import { readFacts } from "./facts";
import { adviceIn, gistOf } from "./help-text";
import { questionsFor } from "./questions";

function examined(body) {
  const analysis = analyse({ subject: null, list: null, body, attachments: [] });
  const messages = [{ subject: null, body, analysis, byReporter: true, date: null, url: null, author: null }];
  return {
    threadId: null,
    messages,
    summary: summarise(messages),
    traced: { messages: [], ambiguous: [], frames: [] },
  };
}

const causeOf = (body, settings = []) => findCause(readFacts(examined(body), settings));
const asked = (body) => questionsFor(readFacts(examined(body), []));

const help = (text) => `$ mpirun -np 4 ./app\n${"-".repeat(74)}\n${text}\n${"-".repeat(74)}\n`;
const fatal = (call, error) =>
  `[n1:7] *** An error occurred in ${call}\n[n1:7] *** on communicator MPI_COMM_WORLD\n[n1:7] *** ${error}\n`;
const crash = (...frames) =>
  [
    "[n1:7] *** Process received signal ***",
    "[n1:7] Signal: Segmentation fault (11)",
    ...["/lib/libc.so.6(+0x3c050)", ...frames, "/lib/libc.so.6(__libc_start_main+0x85)"].map(
      (frame, at) => `[n1:7] [ ${at}] ${frame}[0x7f00aa0${at}]`,
    ),
  ].join("\n");
const WARNING = help("WARNING: An invalid value was given for the width of the ring.\nIt will be ignored.");
const ABORT = help("MPI_ABORT was invoked on rank 2 in communicator MPI_COMM_WORLD\nwith errorcode 9.");
const OWN_SOURCE =
  "Open MPI 4.1.6 fails to build:\n\n../ompi/mca/coll/ring/ring.c:3:1: error: unknown type name 'depth'";

test.each([
  [
    "setup",
    /too much memory/,
    `${fatal("MPI_Send", "MPI_ERR_OTHER: known error")}slurmstepd: error: Detected 2 oom-kill event(s) in StepId=9.0.`,
  ],
  [
    "unknown",
    /time limit/,
    "slurmstepd: error: *** JOB 9 ON n1 CANCELLED AT 2021-01-01T10:00:00 DUE TO TIME LIMIT ***",
  ],
  [
    "setup",
    /cannot find libmpi\.so\.40/,
    "./app: error while loading shared libraries: libmpi.so.40: cannot open shared object file: No such file or directory",
  ],
  [
    "setup",
    /limit of the system/,
    help(
      "The queue could not be made, since too little memory may be locked.\nPlease raise it with ulimit -l.",
    ),
  ],
  ["setup", /warning about the set-up: an invalid value/, WARNING],
  ["unknown", /hangs/, `The job hangs after an hour.\n\n${WARNING}`],
  ["unknown", /daemon/, help("A daemon died unexpectedly on signal 11.\nPerhaps LD_LIBRARY_PATH is wrong.")],
  ["unknown", /ring/, help("The ring has failed.\nThat is either a firewall, or a bug in Open MPI.")],
  ["setup", /each other's memory/, "[n1:7] Read -1, expected 4096, errno = 1"],
  [
    "unknown",
    /invalid value/,
    `It works fine with Open MPI 3.1.2, but fails with Open MPI 4.0.1:\n\n${help("An invalid value was given for the ring, so the job failed.")}`,
  ],
  [
    "application",
    /MPI_Barrier before MPI_Init/,
    "*** An error occurred in MPI_Barrier\n*** before MPI was initialized",
  ],
  ["setup", /alone as rank 0/, "$ mpirun -np 2 ./app\nHello from rank 0 of 1\nHello from rank 0 of 1"],
  ["application", /invalid rank to MPI_Isend/, fatal("MPI_Isend", "MPI_ERR_RANK: invalid rank")],
  [
    "unknown",
    /rejects the rank/,
    `It works fine with Open MPI 3.1.2, but fails with Open MPI 4.0.1:\n\n${fatal("MPI_Isend", "MPI_ERR_RANK: invalid rank")}`,
  ],
  [
    "unknown",
    /rejects the rank/,
    `The same code works fine with MPICH.\n\n${fatal("MPI_Isend", "MPI_ERR_RANK: invalid rank")}*** MPI_ERRORS_ARE_FATAL`,
  ],
  [
    "application",
    /invalid rank/,
    `It does not work with MPICH, and I run it with Open MPI.\n\n${fatal("MPI_Isend", "MPI_ERR_RANK: invalid rank")}*** MPI_ERRORS_ARE_FATAL`,
  ],
  [
    "unknown",
    /rejects one of its arguments/,
    fatal("MPI_Get_address", "MPI_ERR_ARG: invalid argument of some other kind"),
  ],
  ["application", /longer than the buffer/, fatal("MPI_Recv", "MPI_ERR_TRUNCATE: message truncated")],
  ["unknown", /in MPI_Bcast was longer/, fatal("MPI_Bcast", "MPI_ERR_TRUNCATE: message truncated")],
  [
    "application",
    /MPI_Barrier after MPI_Finalize/,
    "*** The MPI_Barrier() function was called after MPI_FINALIZE was invoked.",
  ],
  ["application", /MPI_Abort on rank 2/, ABORT],
  [
    "mpi",
    /inside Open MPI, in mca_pml_ob1_send/,
    `${crash("/lib/libmpi.so.40(mca_pml_ob1_send+0x1)")}\n${ABORT}`,
  ],
  ["application", /own code \(relax\)/, crash("./app(relax+0x1)", "./app(main+0x2)")],
  [
    "unknown",
    /crashes in my_sum, under MPI_Reduce/,
    crash("./app(my_sum+0x1)", "/lib/libmpi.so.40(PMPI_Reduce+0x2)", "./app(main+0x2)"),
  ],
  ["mpi", /inside .* in pml_ucx_put/, crash("./app(pml_ucx_put+0x1)", "./app(main+0x2)")],
  [
    "unknown",
    /crashes in malloc or free/,
    crash("/lib/libc.so.6(free+0x1)", "./app(relax+0x1)", "./app(main+0x2)"),
  ],
  ["unknown", /crashes in ibv_poll/, crash("/lib/libibverbs.so.1(ibv_poll+0x1)", "./app(main+0x2)")],
  [
    "mpi",
    /assertion .* in ring\.c/,
    "app: ../ompi/mca/pml/ob1/ring.c:12: push: Assertion `depth > 0' failed.",
  ],
  ["unknown", /first error/, "app: solver/ring.c:12: push: Assertion `depth > 0' failed."],
  [
    "unknown",
    /./,
    `${"-".repeat(74)}\nERROR: an invalid value was given for the time step.\n${"-".repeat(74)}`,
  ],
  [
    "unknown",
    /crashes in mca_pml_ob1_send/,
    crash(
      "/lib/libc.so.6(+0x16d9c4)",
      "/lib/libmpi.so.40(mca_pml_ob1_send+0x1)",
      "/lib/libmpi.so.40(PMPI_Send+0x2)",
    ),
  ],
  ["unknown", /crashes in MPI_Wait/, crash("/lib/libmpi.so.40(PMPI_Wait+0x2)", "./app(main+0x2)")],
  [
    "mpi",
    /under MPI_Init\. That points to a bug there\.$/,
    crash(
      "/lib/libc.so.6(memcpy+0x1)",
      "/lib/libmpi.so.40(ompi_ring_open+0x1)",
      "/lib/libmpi.so.40(MPI_Init+0x2)",
    ),
  ],
  [
    "unknown",
    /newer CPU/,
    "mpirun noticed that process rank 1 with PID 7 on node n1 exited on signal 4 (Illegal instruction).",
  ],
  ["mpi", /ring\.c is part of .*own source/, OWN_SOURCE],
  [
    "unknown",
    /needs ring\/ring\.h/,
    OWN_SOURCE.replace(/error: .*/, "fatal error: ring/ring.h: No such file or directory"),
  ],
  [
    "unknown",
    /^A build fails/,
    "I built Open MPI 4.1.6, and now my solver does not compile:\n\nring.c:3:1: error: unknown type name 'depth'",
  ],
  [
    "setup",
    /not linked with all the libraries/,
    "After installing Open MPI 4.1.6:\n\nring.f90:9: undefined reference to `mpi_send_'",
  ],
  ["setup", /does not find the MPI's headers/, "ring.c:1:10: fatal error: mpi.h: No such file or directory"],
  [
    "application",
    /same buffer .* MPI_Gather/,
    "Fatal error in PMPI_Gather: Invalid buffer pointer, error stack:\nPMPI_Gather(9): Buffers must not be aliased",
  ],
  ["unknown", /rejects the communicator/, fatal("MPI_Comm_rank", "MPI_ERR_COMM: invalid communicator")],
  [
    "unknown",
    /peer stopped answering/,
    "[n1:7:0] ib_ring.c:9 UCX ERROR Transport retry count exceeded on mlx5_0:1/IB",
  ],
  ["setup", /alone as rank 0/, "With mpirun, all the processes have rank 0."],
  ["unknown", /hangs/, `Hang in MPI_Abort\n\nThe job hangs after this:\n\n${ABORT}`],
  [
    "unknown",
    /misaligned/,
    "[n1:7] Signal: Bus error (10)\n[n1:7] Signal code: Invalid address alignment (1)",
  ],
  ["unknown", /library ring/, "I can't build Open MPI 4.1.6:\n\nld: cannot find -lring"],
  [
    "setup",
    /ssh cannot log in/,
    `ring: error: no key agent\nPermission denied (publickey).\n${help("ORTE was unable to reliably start one or more daemons.")}`,
  ],
])("%s: %s", (kind, summary, report) => {
  expect(causeOf(report)).toMatchObject({
    kind,
    summary: expect.stringMatching(new RegExp(summary, "i")),
  });
});

test("a run without the network's component keeps a way to other nodes, and the help's advice is given", () => {
  const output = `[n1:7] mtl_psm2.c:12 Error: cannot open the unit\n${help("PSM2 was unable to open a ring.\nPlease make sure that the link is up.")}`;
  const btl = { name: "btl", value: "self,vader", synonyms: [], absentComponents: [] };
  expect(causeOf(output, [btl]).advice).toMatchObject([
    { text: "Please make sure that the link is up." },
    { setting: "--mca pml ob1 --mca btl self,vader,tcp" },
  ]);
});

test("a help message reads the same however mail has spaced it", () => {
  const text =
    "The ring was too small, e.g. for\nthis job:\n\n  Host: n1\n  Depth: 4\n\nYou can widen it like this:\n\n    mpirun --wide\n\nPlease correct the problem and try again. Please file a bug report.";
  for (const mailed of [text, text.replaceAll("\n\n", "\n"), text.replaceAll("\n", "\n\n")]) {
    expect(gistOf(mailed)).toBe("The ring was too small, e.g. for this job (Depth: 4).");
    expect(adviceIn(mailed)).toEqual(["You can widen it like this: mpirun --wide"]);
  }
});

test.each([
  ["Open MPI 4.1.6 hangs on our cluster.\n\n$ mpirun -np 2 ./app", [/stuck processes/, /number of nodes/]],
  ["How do I choose the network?\n\nWe have two, and Open MPI takes the one that I do not want.", []],
  ["A wrong bound\n\nIn Open MPI, ompi/mca/coll/ring/ring.c counts one rank too many.", []],
  [
    "### If you are building from a git clone, paste its status\n\nPlease describe it, and attach a small program.\n\nIt crashes in MPI_Gather.",
    [/exact version/, /backtrace/, /a small program/],
  ],
  ["Open MPI 4.1.6 fails to build with the error in the attached screenshot.", [/as text/]],
  [
    "Open MPI 4.1.6 fails to build. The output is attached.\n\nconfigure: error: Cannot go on",
    [/config.log/],
  ],
  ["It crashes in MPI_Gather.", [/name and exact version/, /backtrace/, /a small program/]],
  [
    "My test crashes in MPI_Gather with Open MPI 4.1.6.\n\n$ mpirun -np 2 ./app",
    [/backtrace/, /source of your test/],
  ],
  [
    "Open MPI from git hangs in the attached program.\n\n$ mpirun -np 2 ./app",
    [/the commit/, /stuck processes/],
  ],
  [
    "With Open MPI 4.1.6, MPI_Init fails:\n\n$ mpirun -np 2 ./app\n[n1:7] PMIX ERROR: NOT-FOUND in file ring.c at line 9",
    [/ompi_info/],
  ],
  ["Open MPI 4.1.6 fails to build.\n\nring.c:3:1: error: unknown type name 'depth'", [/config.log/]],
  ["My solver does not compile with Open MPI 4.1.6 and gcc 12.", [/first error/, /command that compiles/]],
  [
    "Open MPI 4.1.6 gives wrong results in the attached program.\n\n$ mpirun -np 2 ./app",
    [/values that you expect/],
  ],
])("only what is lacking is asked of: %s", (report, wanted) => {
  expect(asked(report)).toEqual(wanted.map((one) => expect.stringMatching(one)));
});

test.each([
  "ompi_info says:\n\npackage:Open MPI Distribution\nompi:version:full:1.6.2\n\nOne node is left out.",
  "The module from both the openmpi-1.7.2 and openmpi-1.8rc2 tarballs does not seem to have interfaces.\n\nI use the trunk of gcc.",
])("a version that is given is not asked for: %s", (report) => {
  expect(asked(report).join()).not.toContain("version");
  expect(examined(report).summary.running).toMatchObject({ product: "openmpi" });
});

test("a version that does not seem to fail is one that works", () => {
  const { summary } = examined(
    "It hangs with Open MPI 4.1.6. The older Open MPI 4.0.2 does not seem to hang.",
  );
  expect(summary.worksIn).toMatchObject([{ version: "4.0.2" }]);
});

test("the parsable output of ompi_info is not asked for again", () => {
  expect(asked("ompi:version:full:1.6.2").join()).not.toContain("ompi_info");
});

test("what a warning says can happen is no symptom, and what the reporter sees is", () => {
  const warning = help("WARNING: The ring is small. This can cause jobs to\nrun unevenly, hang, or crash.");
  expect(examined(warning).summary.symptom).toBeNull();
  expect(examined("MPI says that it may cause delays, but our job hangs.").summary.symptom).toBe("hang");
});

test("a run without a component is proposed only where something fails", () => {
  const warning = "libibverbs: Warning: no userspace device-specific driver found for uverbs3";
  const bases = (words) =>
    causeOf(`With Open MPI 1.6.2 and btl openib ${words}.\n\n${warning}`).advice.map(({ basis }) => basis);
  expect(bases("one node uses another network")).toEqual(["remedy"]);
  expect(bases("the job hangs")).toEqual(["experiment"]);
});

test("the help's guess that a value was left out is given only to one who left it out", () => {
  const report = help(
    'Two ranks are unable to reach each other.\nThis is often the result of forgetting the "self" BTL.',
  );
  const advice = (value) =>
    causeOf(report, [{ name: "btl", value, synonyms: [], absentComponents: [] }]).advice;
  expect(advice("openib")).toMatchObject([{ basis: "help" }]);
  expect(advice("openib,self")).toMatchObject([{ basis: "remedy" }]);
});

test("a component that does not compile can be left out, unless they have tried that", () => {
  const option = "--enable-mca-no-build=coll-ring";
  expect(causeOf(OWN_SOURCE).advice).toMatchObject([{ setting: option }]);
  expect(causeOf(`${OWN_SOURCE}\n\nI have tried ${option} too.`).advice).toEqual([]);
});

test("a job that works on one node gets the tests of the network that the report has not made", () => {
  const tests = (more) =>
    causeOf(
      `With Open MPI 4.1.6 it works on a single node, and hangs on two nodes. ${more}\n\n${WARNING}`,
    ).advice.map(({ text }) => /hostname|firewall|interface/.exec(text)?.[0]);
  expect(tests("")).toEqual(["hostname", "firewall", "interface"]);
  expect(tests("The firewall is off, and mpirun -H a,b hostname is fine.")).toEqual(["interface"]);
});

test("one who writes of Open MPI is told that their output is another MPI's", () => {
  const output = "Fatal error in MPI_Send: Other MPI error, error stack:\nMPI_Send(9): the ring is shut";
  const advice = (words) => JSON.stringify(causeOf(`${words}\n\n${output}`).advice);
  expect(advice("I use Open MPI.")).toContain("not from Open MPI");
  expect(advice("I moved from Open MPI to MPICH.")).not.toContain("not from Open MPI");
});

test.each([
  [
    /that language's own library/,
    "It fails to link.\n\nring.cpp:(.text+0x8): undefined reference to `std::cout'",
  ],
  [
    /cannot find libring/,
    "Problem compiling my code\n\n./a: error while loading shared libraries: libring.so: cannot open shared object file",
  ],
  [
    /by signal 1\b/,
    "It crashes:\n\nmpirun noticed that process rank 3 on node n1 exited on signal 1 (Hangup).",
  ],
  [/srun does not offer/, "$ srun ./ring\nI am 0 of 1\nI am 0 of 1"],
  [
    /finds no ssh/,
    help('The parameter "plm_rsh_agent" was set to a path\nthat is not there:\n\n  plm_rsh_agent: ssh : rsh'),
  ],
  [
    /ring_open_ is no function of MPI/,
    "My solver fails to link.\n\nmain.f:(.text+0x8): undefined reference to `ring_open_'",
  ],
  [
    /Open MPI's own that was not compiled/,
    "I can't build Open MPI 4.1.6:\n\nlibmpi.so: undefined reference to `mca_coll_ring_open'",
  ],
  [
    /but this node cannot/,
    help("WARNING: a request was made to pin a rank. It was tried, but this node cannot."),
  ],
  [/failed to reach/, `The job hangs.\n\n${help("WARNING: The ring failed to reach a peer.")}`],
])("the cause is %s", (summary, report) => {
  expect(causeOf(report).summary).toMatch(summary);
});

test("a greeting is no hello-world program", () => {
  const opening = (words) => causeOf(`${words} crashes with a segmentation fault.`).opening;
  expect(opening("Hello,\n\nmy solver")).toBeNull();
  expect(opening("Even hello world")).toContain("trivial");
});

test("a constant is not the call that hangs", () => {
  expect(causeOf("With MPI_THREAD_MULTIPLE hangs occur.").summary).not.toContain("MPI_Thread");
});

test("UCX's shared-memory transport is not taken for a copy of the program's buffer", () => {
  expect(causeOf(crash("/lib/libuct.so.0(uct_mm_ep_connect+0x1)")).kind).toBe("mpi");
});

test("a crash with buffers on a GPU gets the check of the build first", () => {
  const [first] = causeOf("Open MPI 4.1.6 segfaults when I send a buffer from cudaMalloc.").advice;
  expect(first.text).toContain("support for your GPU");
});

test("no backtrace is asked of a process that was killed from outside", () => {
  const report = "It crashes:\n\nmpirun noticed that process rank 3 on node n1 exited on signal 9 (Killed).";
  expect(asked(report).join()).not.toContain("backtrace");
});

test("the MPI's version is asked for where only a library's is given", () => {
  const report =
    "UCX 1.14.1\n\n$ mpirun --mca pml ucx a\n[1700000000.1] [n1:7:0] ring.c:9 UCX ERROR failed to turn the ring";
  expect(asked(report).join()).toContain("version of Open MPI");
});

test.each([
  [
    "setup",
    /cannot find libring\.so\.2/,
    "ImportError: libring.so.2: cannot open shared object file: No such file or directory\n\nI use mpi4py.",
  ],
  [
    "setup",
    /cannot find libring/,
    "$ mpirun ./run.sh\n/opt/env/vars.sh: No such file or directory\n./a: error while loading shared libraries: libring.so: cannot open shared object file",
  ],
  [
    "setup",
    /own data files/,
    `[n1:7] ORTE_ERROR_LOG: Not found in file ring.c at line 9\n${help("Sorry!  You were supposed to get help about:\n    ring\nBut I couldn't open the help file:\n    /opt/help-ring.txt: No such file")}`,
  ],
  [
    "setup",
    /MPICH's or Intel MPI's/,
    "$ mpirun -mca pml ob1 a\n[mpiexec@n1] match_arg (args.c:9): unrecognized argument mca",
  ],
  [
    "unknown",
    /MPI's own library that needs pmpi_ring_/,
    "My solver fails to link.\n\n/opt/lib/libmpi_usempif08.so: undefined reference to `pmpi_ring_'",
  ],
  ["unknown", /rejects the communicator/, fatal("MPI_Bcast", "MPI_ERR_COMM: invalid communicator")],
  [
    "unknown",
    /signal 9/,
    `${help("Primary job  terminated normally, but 1 process returned\na non-zero exit code.")}mpirun noticed that process rank 3 on node n1 exited on signal 9 (Killed).`,
  ],
  [
    "unknown",
    /meant to fail/,
    "I cannot configure Open MPI 5.0.1. config.log has:\n\nconftest.F(3): error #5082: Syntax error",
  ],
  [
    "mpi",
    /ring_open\.c is part of/,
    "Open MPI 4.1.6 fails to build:\n\nbase/ring_open.c:3:1: error: unknown type name 'depth'",
  ],
  [
    "unknown",
    /rejects the rank/,
    `It is not reproducible with Intel MPI.\n\n${fatal("MPI_Isend", "MPI_ERR_RANK: invalid rank")}*** MPI_ERRORS_ARE_FATAL`,
  ],
  [
    "mpi",
    /inside .* in prte\b/,
    "mpirun crashes:\n\n#0  0x0000000000405100 in prte (argc=1) at prte.c:9\n#1  0x00007f00aa02 in __libc_start_main () from /lib64/libc.so.6",
  ],
  [
    "setup",
    /^The cause is in the command line/,
    help("Two deprecated options were given for the ring.\nPlease correct the command line and try again."),
  ],
  [
    "unknown",
    /invalid value/,
    `I built the latest main.\n\n${help("An invalid value was given for the ring, so the job failed.")}`,
  ],
  [
    "unknown",
    /wrong GID/,
    "[1700000000.1] [n1:7:0] ring.c:9 UCX ERROR ibv_create_ah(dlid=1) for connect on mlx5_1 failed: Connection timed out",
  ],
  [
    "setup",
    /reached another process/,
    "Two hosts say received unexpected process identifier\n\nWe run Open MPI on both, and nothing starts.",
  ],
  ["setup", /X server/, "$ mpirun -np 2 ./app\nNo protocol specified\nHello"],
  ["setup", /command line/, help("The ring has failed to close.\nPlease revise the conflict and try again.")],
  [
    "unknown",
    /ring/,
    help(
      "The ring has no hosts, and failed.\nThis can be caused by a lost job, or by an error in the Open MPI code.",
    ),
  ],
  [
    "unknown",
    /Slurm's own/,
    "$ srun ./app\nslurmstepd: error: task/ring: unable to add the task to its group",
  ],
  ["unknown", /set up the window/, fatal("MPI_Win_create", "MPI_ERR_WIN: invalid window")],
  [
    "unknown",
    /never received/,
    "[1700000000.1] [n1:7:0] tag_match.c:9 UCX  WARN  unexpected tag-receive descriptor 0x1 was not matched",
  ],
  ["unknown", /results are wrong/, `My test gets wrong results from MPI_Reduce.\n\n${ABORT}`],
  [
    "unknown",
    /no error/,
    "With one task, it runs twice:\n\n$ srun -n 1 ./a\nI am 0 of 1\ndone\n$ srun -n 1 ./a\nI am 0 of 1",
  ],
  [
    "mpi",
    /inside .* HYDU_fill\b.*bug there\.$/,
    "mpiexec of MPICH crashes:\n\nProgram received signal SIGSEGV, Segmentation fault.\nHYDU_fill (count=0) at lib/map.c:17",
  ],
])("%s: %s", (kind, summary, report) => {
  expect(causeOf(report)).toMatchObject({ kind, summary: expect.stringMatching(summary) });
});

test("a process that exits by itself is told of its own error, unless the stack printed one", () => {
  const exited = help("Primary job  terminated normally, but 1 process returned\na non-zero exit code.");
  expect(causeOf(`KeyError: 'the mesh'\n${exited}`)).toMatchObject({
    evidence: ["KeyError: 'the mesh'"],
    summary: expect.stringContaining("MPI itself reports no error"),
  });
  expect(causeOf(`[n1:7] PMIX ERROR: NOT-FOUND in file ring.c at line 9\n${exited}`).summary).toContain(
    "NOT-FOUND",
  );
});

test("an error with a usual cause gets no run without its component, unless another release works", () => {
  const error =
    "$ mpirun --mca pml ucx a\n[1700000000.1] [n1:7:0] ib_ring.c:9 UCX ERROR Transport retry count exceeded on mlx5_0:1/IB";
  const bases = (words) => causeOf(`${words}\n\n${error}`).advice.map(({ basis }) => basis);
  expect(bases("We use Open MPI 4.1.6.")).toEqual(["remedy"]);
  expect(bases("It works fine with Open MPI 4.0.2, but fails with Open MPI 4.1.6.")).toEqual([
    "remedy",
    "experiment",
  ]);
});

test("an error is quoted back only where it was chosen from several", () => {
  const [first, second] = ["push the ring", "close the ring"].map(
    (what, at) => `[n1:7] btl_tcp.c:${at + 1} Error: failed to ${what}`,
  );
  expect(causeOf(`${first}\n${first}`).opening).toBe("That error comes from Open MPI's TCP transport.");
  expect(causeOf(`${first}\n${second}`).opening).toContain(`> ${first}`);
});

test("a title that repeats the error is a subject, and the first line of a log is none", () => {
  const error = "ring_open() failed: Cannot allocate memory";
  const whole = `[1700000000.1] [n1:7:0] ring.c:9 UCX ERROR ${error}`;
  const lines = (body) => examined(body).summary.errors.map(({ zone, line }) => `${zone} ${line}`);
  expect(lines(`${error}\n\nMy MPI job does not get far, and I do not see why.\n\n${whole}`)).toEqual([
    "own 5",
  ]);
  expect(lines(`${error}\n\n${whole}`)[0]).toBe("own 1");
});

test("a help message under a command is read without the command", () => {
  const report =
    "$ mpirun -np 4 --mca pml ring --mca pml_base_verbose 10 ./a-program-with-a-long-name\nA requested component was not found, or was unable to be opened.\n\nFramework: pml\nComponent: ring";
  expect(examined(report).summary.errors[0].value).toMatch(/^A requested component/);
});

test("advice that says nothing, or that leans on another sentence, is left out", () => {
  const text =
    "The ring is shut.\nPlease resolve the conflict and try again. You must then build it again. If so, please say so. Please ask the help list. You can open it in this way:\nby setting ring_open to 1.";
  expect(adviceIn(text)).toEqual(["You can open it in this way: by setting ring_open to 1."]);
});

test("what a help message says that a job may do is no symptom", () => {
  const warning = help("WARNING: The ring was forked; your job may hang, crash, or\nstop.");
  expect(examined(warning).summary.symptom).toBeNull();
});

test("a warning that the job may now hang is not called harmless", () => {
  const { advice } = causeOf(
    help(
      "WARNING: Open MPI failed to TCP connect to a rank.\n\nThe job may now hang.\n\n  Message: connect() to 10.1.1.1:9 failed",
    ),
  );
  expect(advice.map(({ text }) => /firewall|btl_tcp_if_include|ignore/.exec(text)?.[0])).toEqual([
    "firewall",
    "btl_tcp_if_include",
  ]);
});

test("advice is not taken from a tool's list of compilers, nor given to one who has tried it", () => {
  const advice = (report) => JSON.stringify(causeOf(report).advice);
  const crash = "segfaults with MPICH 4.0.2.\n\n```\nMPICH FC: gfortran -O2\n```";
  expect(advice(`My program ${crash}`)).not.toContain("Fortran");
  expect(advice(`My Fortran program ${crash}`)).toContain("Fortran");
  const error = "[n1:7] PMIX ERROR: ERROR in file gds_ds12_lock.c at line 9";
  expect(advice(`It fails.\n\n${error}`)).toContain("gds=hash");
  expect(advice(`It fails, though with the hash component all is well.\n\n${error}`)).not.toContain(
    "gds=hash",
  );
});

test.each([
  [
    /different versions/,
    "It fails to launch. I have Open MPI 4.1.5 on the first node and Open MPI 4.1.0 on the other node.",
  ],
  [/no native Windows/, "Installing Open MPI 1.6.4 on Windows\n\nI have unpacked it, and nothing works."],
  [
    /If you want threads, use/,
    help(
      "There are not enough slots.\n\nIn all the above cases, if you want threads, use the --threads option.",
    ),
  ],
])("the advice is %s", (text, report) => {
  expect(causeOf(report).advice[0].text).toMatch(text);
});

test("the backtrace that is asked for is of what hangs", () => {
  expect(asked("With Open MPI 4.1.6, mpirun hangs after the last rank has ended.")[0]).toContain("of mpirun");
  expect(asked("With Open MPI 4.1.6, even hello world hangs in MPI_Barrier.")[0]).toContain(
    "stuck processes",
  );
});

test("a topic that a help file lacks is not blamed on the installation, as a file that is missing is", () => {
  const sorry = (why) => help(`Sorry!  You were supposed to get help about:\n    no-ring\n${why}`);
  const topic = sorry(
    "from the file:\n    help-ring.txt\nBut I couldn't find that topic in the file.  Sorry!",
  );
  expect(causeOf(topic)).toMatchObject({
    kind: "unknown",
    summary: expect.stringMatching(/help file lacks/),
  });
  const file = sorry(
    "But I couldn't open the help file:\n    /sw/share/help-ring.txt: No such file.  Sorry!",
  );
  expect(causeOf(file).kind).toBe("setup");
});

test.each(["", "  "])("a title may put words before its error, and end in %j", (spaces) => {
  const title = "Cannot run my solver: MPI_ERR_RANK: invalid rank";
  const body = `${title}${spaces}\n\nIt ends like this on our new cluster.\n\n${fatal("MPI_Send", "MPI_ERR_RANK: invalid rank")}`;
  expect(examined(body).messages[0].analysis.heading).toBe(title);
});

test("a component that does not fit its library's headers is not called a bug", () => {
  const failing = (name) =>
    `Open MPI 4.1.6 fails to build:\n\n../ompi/mca/coll/ring/ring.c:3:1: error: '${name}' has no member named 'depth'`;
  expect(causeOf(failing("ring_ops_t"))).toMatchObject({
    kind: "unknown",
    summary: expect.stringMatching(/older or newer/),
  });
  expect(causeOf(failing("mca_coll_ring_t")).kind).toBe("mpi");
});

test("config.log is not asked of one who shows the configure line, the compiler and the error", () => {
  expect(asked(OWN_SOURCE)).toEqual([expect.stringMatching(/config\.log/)]);
  expect(
    asked(`${OWN_SOURCE}\n\nThat is with gcc 13.2 and\n\n./configure --prefix=/sw --with-ucx=/sw/ucx`),
  ).toEqual([]);
});

test("an error's usual meaning is hedged where another release works", () => {
  const error = "[n1:7] ERROR: [[5,1],1] selected pml ob1, but peer [[5,1],0] on n2 selected pml ucx";
  expect(causeOf(error).opening).not.toMatch(/usually/);
  const compared = `It works with Open MPI 4.1.5 and fails with Open MPI 4.1.6:\n\n${error}`;
  expect(causeOf(compared).opening).toMatch(/usually means that the processes/);
});

test("a hello world that hangs gets the tests of the network only if it has a host file", () => {
  const advice = (options) =>
    causeOf(`My hello world hangs:\n\n$ mpirun ${options} ./hello`)
      .advice.map(({ text }) => text)
      .join();
  expect(advice("-np 2")).toMatch(/X server/);
  expect(advice("--hostfile hosts")).toMatch(/^Run the same command with `hostname`.*firewall is between/);
});

const stack = (call, ...entries) =>
  [`Fatal error in P${call}: Other MPI error, error stack:`, ...entries].join("\n");

test("an error stack that ends in the launcher's interface is not laid on the network", () => {
  const { opening, advice } = causeOf(
    stack("MPI_Init", "MPIDI_OFI_init_ring(80)...:", "MPIDU_table_make(20)..: PMI_Barrier failed: -1"),
  );
  expect(opening).toMatch(/PMI interface/);
  expect(advice.map(({ setting }) => setting)).not.toContain("FI_PROVIDER=tcp");
});

test("buffers that alias each other are the program's", () => {
  const report = stack(
    "MPI_Gather",
    "MPIR_Localcopy(34)...: memcpy arguments alias each other, dst=0x10 src=0x10 len=8",
  );
  expect(causeOf(report)).toMatchObject({
    kind: "application",
    summary: expect.stringMatching(/same buffer/),
  });
});

test.each([
  ["mpi", "ring->depth > 0"],
  ["unknown", "(fd->revents & POLLHUP) == 0"],
])("the fault is %s where the library asserts %s", (kind, condition) => {
  expect(causeOf(`Assertion failed in file src/mpid/ch3/ring.c at line 9: ${condition}`).kind).toBe(kind);
});

test("a call that hangs is read inside Markdown's quotes", () => {
  expect(causeOf("Any MPI program shows a hang in `MPI_Finalize`.").summary).toMatch(/in MPI_Finalize/);
});

test("one who points at a line of the library's source is not blamed", () => {
  const report = fatal("MPI_Send", "MPI_ERR_RANK: invalid rank");
  expect(causeOf(report).kind).toBe("application");
  const line = "https://github.com/open-mpi/ompi/blob/v4.1.6/ompi/mpi/c/ring.c#L30";
  expect(causeOf(`${report}\nThe test at ${line} is off by one.`).kind).toBe("unknown");
});

test("a firewall that the subject names is answered with the ports to open", () => {
  const body = "Open MPI 4.1.6 hangs unless we turn it off. What can we do?";
  expect(causeOf(`Running through a firewall\n\n${body}`)).toMatchObject({
    summary: expect.not.stringContaining("firewall"),
    advice: [{ text: expect.stringMatching(/If a firewall.*btl_tcp_port_range_v4/) }],
  });
  expect(causeOf(`A job hangs\n\n${body} There is no firewall.`).advice).toEqual([]);
});

test("an MPI_Init that fails is not taken for a call before MPI_Init", () => {
  const before = (call) => `*** The ${call}() function was called before MPI_INIT was invoked.`;
  expect([causeOf(before("MPI_Init")).kind, causeOf(before("MPI_Send")).kind]).toEqual([
    "unknown",
    "application",
  ]);
});

test("a function that the standard removed explains why an older release links", () => {
  const body =
    "It works with Open MPI 3.1.6 and fails with Open MPI 4.0.1:\n\nmain.c:(.text+0x1a): undefined reference to `MPI_Address'";
  expect(causeOf(body)).toMatchObject({
    kind: "application",
    summary: expect.stringContaining("uses MPI_Address"),
  });
});

test("a name of another library that a build misses is that library's, unless it is the one being built", () => {
  const build = (what, path) =>
    causeOf(`${what} fails to build:\n\n${path}:3:1: error: 'UCP_RING_DEPTH' undeclared`);
  expect(build("Open MPI 4.1.6", "../ompi/mca/osc/ucx/ring.c").summary).toContain("headers of the UCX");
  expect(build("UCX 1.15.0", "../src/ucp/core/ring.c").kind).toBe("mpi");
});

test("a warning that stops a build can be let through, and a commit stands for the version", () => {
  const body =
    "UCX commit 3fa91c2 fails to build:\n\n../src/uct/tcp/ring.c:3:1: error: 'p' may be used uninitialized [-Werror=maybe-uninitialized]";
  expect(causeOf(body).advice[0].text).toContain("`-Wno-error=maybe-uninitialized`");
  expect(asked(body).join()).not.toContain("version");
});

test("a component that is only spoken of is not left out for an error from elsewhere", () => {
  const body =
    "I am writing a transport after the openib BTL of Open MPI 1.10.2, and get this:\n\nmpicc: route/ring.c:97: ring_register: Assertion `0' failed.\nAborted (core dumped)";
  expect(causeOf(body).advice.filter(({ setting }) => setting)).toEqual([]);
});

test("a process that waits for a lock is stuck, and one that polls only waits", () => {
  const hang = (...names) =>
    causeOf(
      `Open MPI 4.1.6 hangs:\n\n${[...names, "mca_btl_sm_component_progress", "opal_progress", "PMPI_Send"].map((name, at) => `#${at}  0x00007f00aa0${at} in ${name} () from /usr/lib/libmpi.so.40`).join("\n")}`,
    ).opening;
  expect(hang()).toContain("only waiting");
  expect(hang("pthread_mutex_lock")).toContain("stuck in mca_btl_sm_component_progress");
});

test("a message in the reporter's quotes ends with them", () => {
  expect(gistOf('" All rings of this job are already filled " However it works on one node.')).toBe(
    "All rings of this job are already filled.",
  );
});

test("an installed header in a link error does not make it the library's build", () => {
  const body =
    "Our program does not link with Open MPI 1.6.3:\n\n/opt/mpi/include/openmpi/ompi/mpi/cxx/comm.h:25: undefined reference to `MPI::Comm::Comm()'";
  expect(causeOf(body).summary).toMatch(/^The program is not linked/);
});

test("output that is shown is not asked for", () => {
  const failure = "Binding fails with Open MPI 4.1.6.";
  expect(asked(failure).join()).toContain("all that it prints");
  expect(asked(`${failure} See the output below.`).join()).not.toContain("all that it prints");
});
