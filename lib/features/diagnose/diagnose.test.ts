import { expect, test } from "vitest";
import { runCli } from "@/cli/testing/run-cli";
import { callApi } from "@/lib/server/api/testing/call-api";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing/mail";
import { HELP, inventedMpi, ODD_PORT, REPO, SEND, WRAPPED } from "@/lib/services/source/testing/project";
import { addRepo, removeRepo, syncRepo } from "@/lib/services/upstream/index-repo";
import { CITED_POST, GitHistory, leakProject } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";

async function archive(mails = []) {
  const db = await scratchDatabase();
  if (mails.length > 0) await importText(db, mails);
  const call = async (...request) => (await callApi(db, ...request)).body;
  return {
    db,
    call,
    paste: (text) => call("POST", "/diagnose", { text }),
    of: (id) => call("GET", `/threads/${threadIdOf(db, id)}/diagnosis`),
    act: (id, ...actions) => call("POST", "/actions", { threads: [{ id: threadIdOf(db, id) }], actions }),
  };
}

const on = (version, output) => `My job fails with Open MPI ${version}:\n\n${output}\n`;
const crashIn = (...names) =>
  [
    "It ends in a segmentation fault:",
    ...names.map((name, at) => `#${at}  0x00007f00aa0${at} in ${name} () from /usr/lib/libmpi.so.40`),
  ].join("\n");

test("messages, frames and settings are traced to the reporter's release", async () => {
  const { db, paste, call } = await archive();
  await addRepo(db, REPO, inventedMpi(scratchFolder()).dir);

  const asMailed = WRAPPED.replace("ring ", "ring\n").replace(/^/gm, "> ");
  for (const [version, line] of [
    ["3.1.2", 4],
    ["4.0.0", 6],
  ]) {
    const { messages, components } = await paste(on(version, asMailed));
    expect(messages).toMatchObject([
      { repo: REPO, release: `v${version}`, path: SEND, line, topic: null, assumed: false },
    ]);
    expect(components[0].tag).toBe("btl/tcp");
  }
  expect((await paste("[node7:4411] Pushed -1, awaited 80, errno = 3")).messages).toMatchObject([
    { path: SEND },
  ]);
  expect((await paste(WRAPPED)).messages).toMatchObject([{ release: "v4.0.0", assumed: true }]);
  expect(
    (await paste(on("3.1.2", "[node7:4411] pushing another fragment to the peer now"))).messages,
  ).toEqual([]);
  expect((await paste(on("4.0.0", crashIn("mca_btl_tcp_push", "solve")))).frames).toMatchObject([
    { function: "mca_btl_tcp_push", path: SEND, line: 3 },
  ]);

  const help = await paste(on("3.1.2", ODD_PORT));
  expect(help.messages).toMatchObject([
    { path: HELP, topic: "odd port", callers: [{ path: SEND, line: 6 }] },
  ]);
  expect(help.cause.kind).toBe("setup");
  for (const part of ["(Port: 4001)", "> […] Please use an even port", "/blob/v3.1.2/docs/ports.rst"])
    expect(help.reply).toContain(part);
  expect(help.reply).not.toContain("could you send");
  // The source has the advice that the reporter cut off.
  expect((await paste(on("3.1.2", ODD_PORT.replace(/Please use.*\n/, "")))).reply).toContain("even port");

  const setting = async (version, name, value = "1") =>
    (await paste(on(version, `$ mpirun --mca ${name} ${value} -np 2 ./app`))).settings[0];
  expect(await setting("3.1.2", "btl_tcp_ring_depth")).toMatchObject({
    verdict: "known",
    default: "64",
    description: "Fragments that may wait for one peer",
  });
  expect(await setting("3.1.2", "btl_tcp_depth")).toMatchObject({
    verdict: "deprecated",
    synonyms: ["btl_tcp_ring_depth"],
  });
  expect(await setting("3.1.2", "btl_tcp_ring_dpeth")).toMatchObject({
    verdict: "absent",
    nearest: "btl_tcp_ring_depth",
  });
  expect(await setting("4.0.0", "btl_old_retries")).toMatchObject({ verdict: "absent", lastIn: "v3.1.3" });
  expect((await setting("4.0.0", "btl", "old,tcp")).absentComponents).toMatchObject([{ name: "old" }]);
  // Neither a release that the clone lacks nor a vendor's component is sure to lack anything.
  expect((await setting("4.0.7", "btl_old_retries")).verdict).toBe("unknown");
  expect((await setting("4.0.0", "btl_vendor_speed")).verdict).toBe("unknown");

  const source = (path) =>
    call("GET", `/source?${new URLSearchParams({ repo: REPO, release: "v4.0.0", path, line: "6" })}`);
  const { start, lines, url } = await source(SEND);
  expect(lines[6 - start]).toContain("push to peer");
  expect(url).toBe(`https://github.com/${REPO}/blob/v4.0.0/${SEND}#L6`);
  expect((await source("../.git/config")).status).toBe(404);
});

test("stored threads follow a clone as it is added, moves and is removed", async () => {
  const newer = "[node7:4411] error: the doorbell of queue 5 was rung twice by one sender";
  const { db, call, of, act } = await archive([
    mail({ id: "old", body: on("3.1.2", WRAPPED) }),
    mail({ id: "new", body: `I built Open MPI from git.\n\n${newer}` }),
  ]);
  const touching = async (path) => (await call("GET", `/threads?q=path:${path}`)).threads.map(({ id }) => id);
  expect(await of("old")).toMatchObject({ messages: [], missingClones: [REPO] });

  const git = inventedMpi(scratchFolder());
  await addRepo(db, REPO, git.dir);
  expect(await touching("opal/mca/btl")).toEqual([threadIdOf(db, "old")]);
  await act("old", { kind: "version", version: { product: "openmpi", version: "4.0.0" } });
  expect(await of("old")).toMatchObject({
    running: { version: "4.0.0" },
    messages: [{ line: 6 }],
    missingClones: [],
  });

  const bell = "ompi/mca/pml/ob1/bell.c";
  git.commit("Ring", {
    [bell]:
      'void ring(void)\n{\n opal_output(0, "error: the doorbell of queue %d was rung twice by one sender", q);\n}',
  });
  await syncRepo(db, REPO);
  expect(await touching(bell)).toEqual([threadIdOf(db, "new")]);

  await removeRepo(db, REPO);
  expect(await touching("opal/mca/btl")).toEqual([]);
});

test("a reply gives the fix for the reporter's series, and hedges what is only inferred", async () => {
  const crash = (id, version, date, more = {}) =>
    mail({
      id,
      date,
      subject: `Crash ${id}`,
      body: on(
        version,
        crashIn("mca_pml_ucx_type_lookup", "mca_pml_ucx_type_pack", "mca_pml_ucx_isend", "PMPI_Isend"),
      ),
      ...more,
    });
  const { db, of, act, paste, call } = await archive([
    crash("first", "3.1.2", "2021-01-05", { headers: { "Archived-At": `<${CITED_POST}>` } }),
    crash("again", "3.1.4", "2021-06-05", { from: "Bo Lind <bo@example.org>" }),
    crash("late", "3.1.5", "2021-09-05", { from: "cy@example.org" }),
  ]);
  await addRepo(db, REPO, leakProject(scratchFolder()).git.dir);
  await act(
    "first",
    { kind: "link", url: `${REPO}#10`, role: "fix" },
    { kind: "workaround", text: "--mca pml ob1" },
  );

  const alike = await of("again");
  expect(alike.cause.kind).toBe("unknown");
  expect(alike.reply).toMatch(
    /^Hi Bo,.*looks like the problem in the thread "Crash first".*may be the fix.*pull\/10.*please try Open MPI 3\.1\.5.*may help you/s,
  );

  await act("again", { kind: "duplicate", of: threadIdOf(db, "first") });
  const { cause, reply } = await of("again");
  expect(cause).toMatchObject({ kind: "mpi", summary: expect.stringContaining(`${REPO}#10`) });
  for (const part of [
    "is the same problem",
    CITED_POST,
    "The fix is",
    "upgrade to Open MPI 3.1.5",
    "    --mca pml ob1",
  ])
    expect(reply).toContain(part);
  expect(JSON.stringify(cause.advice).match(/--mca pml ob1/g)).toHaveLength(1);
  expect(reply).not.toMatch(/127\.0\.0\.1|could you send/);

  const late = await of("late");
  expect([late.cause.summary, late.reply]).toEqual(
    Array(2).fill(expect.stringContaining("a regression, or another bug")),
  );
  expect(late.reply).toMatch(/^Hi,\n/);
  expect(late.reply).not.toContain("upgrade");
  expect((await paste(crash("pasted", "3.1.4", "2021-10-05"))).reply).toContain("pull/10");

  const { id } = await call("POST", "/problems", {
    title: "The type cache breaks",
    publicText: "Move to 3.1.5.",
    threads: [threadIdOf(db, "first"), threadIdOf(db, "late")],
  });
  await call("POST", `/problems/${id}/actions`, { action: { kind: "edit", published: true } });
  expect((await of("first")).reply).toContain("Move to 3.1.5.");
  const regressed = (await of("late")).reply;
  expect(regressed).toMatch(/resembles a known problem.*a regression, or another bug/s);
  expect(regressed).not.toContain("Move to");
});

test("a known problem leads, and its text is used only once it is published", async () => {
  const body = on("3.1.2", crashIn("mca_btl_tcp_push", "mca_pml_ob1_send", "PMPI_Send"));
  const { db, call, of } = await archive([mail({ id: "a", body })]);
  const { id } = await call("POST", "/problems", {
    title: "The ring wraps",
    publicText: "It needs 2 GB of traffic.",
    workaround: "--mca btl ^tcp",
    threads: [threadIdOf(db, "a")],
  });
  const { cause, reply } = await of("a");
  expect(cause.summary).toBe("This is a known problem: “The ring wraps”.");
  expect(reply).toMatch(/known problem\..*--mca btl \^tcp/s);
  expect(reply).not.toMatch(/ring wraps|2 GB/);
  await call("POST", `/problems/${id}/actions`, { action: { kind: "edit", published: true } });
  expect((await of("a")).reply).toMatch(/known problem: The ring wraps\.\n\nIt needs 2 GB/);
});

test("an earlier thread's answer is passed on, and a thread that is solved is asked nothing", async () => {
  const body = on("3.1.2", crashIn("mca_btl_tcp_push", "mca_btl_tcp_flush", "mca_pml_ob1_send", "PMPI_Send"));
  const { of, paste } = await archive([
    mail({ id: "q", subject: "Crash in send", body }),
    mail({
      id: "a",
      parent: "q",
      date: "2019-03-05",
      from: "Bo Lind <bo@example.org>",
      body: "Please try running with --mca btl_tcp_links 1 to avoid it.",
    }),
    mail({ id: "t", parent: "a", date: "2019-03-06", body: "Thanks, that fixed it. It works now." }),
  ]);
  expect((await paste(body)).reply).toMatch(/"Crash in send".*reported to help.*--mca btl_tcp_links 1/s);
  expect((await of("q")).reply).toBe(
    "Hi Ada,\n\nThank you for the report, and for telling us how it ended.\n",
  );
});

test("a solved thread with no sentence to quote is pointed to, and nothing more is asked", async () => {
  const body = on("3.1.2", crashIn("mca_btl_tcp_push", "mca_btl_tcp_flush", "mca_pml_ob1_send", "PMPI_Send"));
  const { of, paste } = await archive([
    mail({ id: "q", subject: "Crash in send", body, headers: { "Archived-At": `<${CITED_POST}>` } }),
    mail({
      id: "a",
      parent: "q",
      date: "2019-03-05",
      from: "Bo Lind <bo@example.org>",
      body: "Then try that with the other one.",
    }),
    mail({ id: "t", parent: "a", date: "2019-03-06", body: "Thanks, that fixed it." }),
  ]);
  const { reply } = await paste(body);
  expect(reply).toMatch(/"Crash in send".*It was solved there/s);
  expect(reply).not.toContain("could you send");
  expect((await of("q")).cause.advice).toEqual([]);
});

test("the command diagnoses each file that it can read", async () => {
  const input = "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.0.";
  const { status, stdout, stderr } = await runCli(scratchFolder(), ["diagnose", "missing.log", "-"], {
    input,
  });
  expect(stdout).toMatch(/^-: Slurm killed the job for using too much memory\..*Reply\n {2}Hi,/s);
  expect([status, stderr]).toEqual([1, expect.stringContaining("missing.log: cannot be read")]);
});

test("a short message that is pasted alone is an error, and the same words in a sentence are none", async () => {
  const { db, paste } = await archive();
  const git = new GitHistory(scratchFolder());
  git.commit("Choose a PML", {
    "ompi/mca/pml/base/choose.c":
      'int choose(char *name)\n{\n    opal_output(0, "PML %s cannot be woken up", name);\n}',
  });
  git.release("v4.0.0", "main");
  await addRepo(db, REPO, git.dir);
  expect((await paste("PML ring cannot be woken up")).cause.summary).toBe(
    "Open MPI reports: PML ring cannot be woken up.",
  );
  expect((await paste("I wonder why the PML ring cannot be woken up by a signal.")).messages).toEqual([]);
});

test("a reply says how old the release is, and asks for an upgrade, only where it may be a bug", async () => {
  const { db, paste } = await archive();
  const git = new GitHistory(scratchFolder());
  for (const [series, year] of [
    ["1.6", 2021],
    ["4.1", 2024],
    ["5.0", 2025],
  ]) {
    git.clock = Date.UTC(year, 5, 1) / 1000;
    git.on("main").commit(`Begin ${series}`, { VERSION: series });
    git.git("branch", `v${series}.x`);
    for (const patch of [1, 2]) git.release(`v${series}.${patch}`, `v${series}.x`);
  }
  await addRepo(db, REPO, git.on("main").dir);
  const reply = async (version, output = "It hangs.") => (await paste(on(version, output))).reply;

  expect(await reply("1.6.1")).toContain(
    "1.6.1 is of a series that ended in 2021. Please check whether it still happens with 5.0.2.",
  );
  const killed = "slurmstepd: error: Detected 1 oom-kill event(s) in StepId=7.0.";
  expect(await reply("1.6.2", killed)).not.toContain("series");
  expect(await reply("4.1.1")).toContain("with Open MPI 4.1.2, the latest of your series");
  expect(await reply("4.1.2")).toContain("with Open MPI 5.0.2, the newest release");
  for (const other of [
    await reply("5.0.2"),
    await reply("4.1.1", killed),
    await reply("4.1.1", "It hangs on master too."),
    await reply("4.1.1", "ring.c:1:10: fatal error: mpi.h: No such file or directory"),
    (await paste("How do I bind ranks?\n\nI have Open MPI 1.6.1, and two sockets.")).reply,
  ])
    expect(other).not.toMatch(/still happens|series/);
  expect(await reply("1.6.1", "It hangs. It works fine with Open MPI 4.1.2.")).toMatch(
    /works with the later 4\.1\.2/,
  );
});

test("an upgrade is argued from the fixes to the failing code, and a missing name from the releases that have it", async () => {
  const { db, paste } = await archive();
  const git = inventedMpi(scratchFolder());
  git.on("v3.1.x").commit("Number the library", {
    VERSION: "libopen_pal_so_version=43:1:3",
    "ompi/include/mpi.h.in": "OMPI_DECLSPEC extern struct ompi_ring_t ompi_mpi_ring_null;",
  });
  for (const [number, title, path] of [
    [20, "Fix the order of two stores", SEND],
    [21, "Fix a typo", "ompi/mca/coll/ring/ring.c"],
    [22, "Rename a variable", SEND],
  ])
    git.pull(number, "v3.1.x", title, () => git.commit(title, { [path]: `/* ${number} */` }));
  git.release("v3.1.4", "v3.1.x");
  await addRepo(db, REPO, git.on("main").dir);

  expect((await paste(on("3.1.2", WRAPPED.replace("Broken pipe", "odd")))).reply).toContain(
    "with Open MPI 3.1.4, the latest of your series. That has 1 fix to btl/tcp which yours lacks.",
  );
  const crash = crashIn("old_register", "main").replace("libmpi.so.40", "mca_btl_old.so");
  expect((await paste(on("3.1.2", crash))).reply).toContain(
    "The btl/old component was removed in 4.0.0. Please check whether it still happens with Open MPI 4.0.0",
  );

  const missing =
    "./app: error while loading shared libraries: libopen-pal.so.40: cannot open shared object file";
  expect((await paste(on("4.0.0", missing))).cause).toMatchObject({
    kind: "setup",
    summary: expect.stringContaining("is part of Open MPI 3.1.4, and not of the release in use"),
  });
  expect(
    (await paste(on("4.0.0", "ld: libring.so: undefined reference to `mca_btl_old_open'"))).reply,
  ).toContain(
    "mca_btl_old_open is part of Open MPI 3.1.2 to 3.1.4, and not of the release in use: what asks for it was written for another",
  );
  expect(
    (await paste(on("3.1.2", "./app: symbol lookup error: ./app: undefined symbol: ompi_mpi_ring_null")))
      .reply,
  ).toContain("ompi_mpi_ring_null is part of Open MPI 3.1.4, and not of the release in use");
  expect((await paste(on("3.1.4", missing))).cause.summary).toBe("The loader cannot find libopen-pal.so.40.");
  expect((await paste(missing)).cause.summary).toBe(
    "The loader cannot find libopen-pal.so.40. That is part of Open MPI 3.1.4.",
  );
});
