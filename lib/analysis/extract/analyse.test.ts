import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { mergeFindings, mergeTraces } from "@/lib/analysis/summary/merge";
import { summarise } from "@/lib/analysis/summary/summarise";
import { asAttachment } from "@/lib/analysis/readers/parse-original";
import { analyseBody, threadOf } from "./testing/analyse-body";

const FRAMES = [
  "#0  0x00007f01 in raise () from /lib64/libc.so.6",
  "#1  0x00007f02 in _ZN4grid4Halo4swapEv () from /sw/libgrid.so",
  "#2  0x00007f03 in PMPI_Wait () from /sw/libmpi.so.40",
  "#3  0x00007f04 in main () at run.c:9",
];
const quote = (lines) => lines.map((line) => `> ${line}`).join("\n");
const attached = (filename, bytes) => ({
  attachments: [{ filename, contentType: "application/octet-stream", bytes }],
});
const ofKind = (analysis, kind) => analysis.findings.filter((finding) => finding.kind === kind);

test("a finding knows its zone and line", () => {
  const body =
    "> mpirun --mca pml ucx ./a\n\nI ran\nmpirun --mca pml ob1 ./a\n-- \nmpirun --mca btl self ./signature";
  expect(ofKind(analyseBody(body, { subject: "--mca mtl ofi fails" }), "param")).toMatchObject([
    { value: "ofi", zone: "subject", line: 0 },
    { value: "ucx", zone: "quote", line: 1 },
    { value: "ob1", zone: "own", line: 4 },
  ]);
});

test.each([
  ["It hangs with --mca pml ucx but works with --mca pml ob1.", ["uses", "cures"]],
  ["It works with --mca pml ob1 and crashes with --mca pml ucx.", ["cures", "uses"]],
  ["Can you try --mca pml ob1?", ["proposes"]],
  ["A workaround might be to add --mca pml ob1 to the command.", ["proposes"]],
  ["When I try --mca pml ob1 it dies.", ["uses"]],
  ["I added --mca btl ^openib. That fixed it.", ["cures"]],
  ["Adding --mca btl ^openib did not help.", ["uses"]],
  ["As a workaround:\n\n  export OMPI_MCA_osc=pt2pt\n", ["cures"]],
  ["You can set\n\n  --mca btl_vader_single_copy_mechanism none\n\nor allow the call.", ["proposes"]],
  ["$ mpirun --mca pml ucx ./a.out\nall ranks fail", ["uses"]],
])("stances in %j", (body, stances) => {
  expect(ofKind(analyseBody(body), "param").map(({ stance }) => stance)).toEqual(stances);
});

test("a gzipped config.log gives its configure line and its last error, and not its probes", async () => {
  const log = [
    "This file contains any messages produced by compilers while",
    "It was created by Open MPI configure 4.1.6, which was",
    "  $ ./configure --with-ucx=/sw/ucx",
    "conftest.c:11:10: fatal error: ac_nonexistent.h: No such file or directory",
    "configure:9120: error: UCX support requested but not found.  Aborting",
  ].join("\n");
  const analysis = analyseBody("See the log.", {
    attachments: [await asAttachment("config.log.gz", gzipSync(log))],
  });
  const place = { zone: "attachment", attachment: 0 };
  expect(ofKind(analysis, "configure")).toMatchObject([
    { name: "--with-ucx", value: "/sw/ucx", line: 3, ...place },
  ]);
  expect(ofKind(analysis, "version")).toMatchObject([{ name: "openmpi", value: "4.1.6" }]);
  expect(ofKind(analysis, "error").map(({ name }) => name)).toEqual([
    "configure: error: UCX support requested but not found. Aborting",
  ]);
});

test("an attachment can be all that puts a mail on topic", () => {
  const log = attached("run.log", Buffer.from("mpirun --mca pml ucx ./a"));
  expect(ofKind(analyseBody("See the log.", { ...log, list: "cluster-help" }), "param")).toMatchObject([
    { name: "pml", value: "ucx" },
  ]);
});

test.each([
  ["That runs. Thanks!", "cures"],
  ["That did not help.", "proposes"],
])("a proposal quoted above %j %s", (answer, stance) => {
  const thread = threadOf(["Try --mca osc sm, or another window.", `> Try --mca osc sm\n\n${answer}`]);
  expect(mergeFindings(thread).filter(({ kind }) => kind === "param")).toMatchObject([{ stance }]);
});

test.each([
  ["Under Open MPI 4.1.2 the model works for small grids, but:\n\nit dies", "uses"],
  ["Open MPI 4.1.2 works on this machine, but 5.0.1 does not.", "cures"],
])("in %j the first version %s", (body, stance) => {
  expect(ofKind(analyseBody(body), "version")[0]).toMatchObject({ value: "4.1.2", stance });
});

test.each(["", "> "])("the code in a patch is not read, and what follows it is (quoted by %j)", (marks) => {
  const patch = [
    "+++ b/run.sh",
    "@@ -1,2 +1,2 @@",
    "",
    "-mpirun --mca pml ob1 ./a",
    "+mpirun --mca pml cm ./a",
  ];
  const body = [...patch, "  mpirun --mca pml ucx ./a"].map((line) => marks + line).join("\n");
  expect(ofKind(analyseBody(body), "param")).toMatchObject([{ value: "ucx", line: 6 }]);
});

test("source code and binary attachments are not read", () => {
  const text = "mpirun --mca pml ucx ./a";
  for (const [name, content] of [
    ["test.c", text],
    ["core", `\x7fELF\x02\x01\x01${"\0".repeat(64)}${text}`],
  ])
    expect(analyseBody("", attached(name, Buffer.from(content))).findings).toEqual([]);
});

test("a huge log gives an answer of bounded size", () => {
  const entry = (n) => `[n1:7] step_${n} failed in file${n}.c:3\n#0  0x7f01 in f${n} () at a.c:1\n> quoted`;
  const { findings, traces, segments } = analyseBody(
    Array.from({ length: 1500 }, (_, n) => entry(n)).join("\n"),
  );
  expect([findings.length, traces.length, segments.length]).toEqual([200, 100, 2000]);
});

test("a trace quoted whole or in part is one trace, placed where its writer gave it", () => {
  const thread = threadOf([
    quote(FRAMES),
    `Mine:\n${FRAMES.join("\n")}`,
    quote([FRAMES[1], "[...]", FRAMES[3]]),
  ]);
  expect(mergeTraces(thread)).toMatchObject([
    { message: 1, zone: "own", line: 2, count: 3, frames: { length: 4 } },
  ]);
});

test("a finding counts its messages, and is placed where it is said to cure", () => {
  const thread = threadOf([
    "Please try --mca pml ob1.",
    "> Please try --mca pml ob1.\n\nWith --mca pml ob1 it works.",
  ]);
  expect(mergeFindings(thread)).toMatchObject([
    { value: "ob1", stance: "cures", message: 1, line: 3, count: 2 },
  ]);
});

test("the summary has the reporter's own version, and the significant frame and error", () => {
  const report = [
    "Open MPI 3.1.6 works fine. Open MPI 4.1.5 crashes:",
    "[n1:7] Signal: Aborted (6)",
    "[n1:7] Read -1, expected 4096, errno = 14",
    ...FRAMES,
  ].join("\n");
  const thread = threadOf([report, "I run Open MPI 5.0.1 here."], { subject: "[OMPI users] trouble in 4.1" });
  expect(summarise(thread)).toMatchObject({
    frames: [{ demangled: "grid::Halo::swap" }, { function: "PMPI_Wait" }],
    errors: [{ name: "Read -1, expected <n>, errno = 14" }, { name: "Signal: Aborted (6)" }],
    running: { product: "openmpi", version: "4.1.5", message: 0, line: 1 },
    worksIn: [{ version: "3.1.6" }],
    symptom: "crash",
  });
});
