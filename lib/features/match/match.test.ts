import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runCli } from "@/cli/testing/run-cli";
import { callApi } from "@/lib/server/api/testing/call-api";
import { rawQuery } from "@/lib/store/db/query";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing";
import { matchResultSchema } from "@/lib/model/match/match-result";
import { matchText, similarThreads } from "./similar-threads";
import { ARCHIVE, gdbTrace, QUEUE_FRAMES, report, ringError, signalDump } from "./testing/reports";

async function archive(...more) {
  const db = await scratchDatabase();
  await importText(db, [...ARCHIVE, ...more]);
  const sameAs = async (text) =>
    (await matchText(db, text)).threads.filter(({ confident }) => confident).map(({ id }) => id);
  return { db, sameAs, id: (name) => threadIdOf(db, name) };
}
const act = (db, id, ...actions) => callApi(db, "POST", "/actions", { threads: [{ id }], actions });

test("a crash is found through another format, renamed frames and another caller", async () => {
  const { db, id } = await archive();
  const { threads, signature } = await matchText(
    db,
    gdbTrace(["raise", "mca_btl_sm_drain_ring", "mca_btl_sm_component_progress", "MPI_Wait", "exchange"]),
  );
  expect(threads.filter(({ confident }) => confident).map((thread) => thread.id)).toEqual([id("queue")]);
  expect(signature).toBe(threads[0].signature);
  expect(threads[0].frames).toEqual([
    { report: "mca_btl_sm_drain_ring", thread: "mca_btl_vader_drain_ring" },
    { report: "mca_btl_sm_component_progress", thread: "mca_btl_vader_component_progress" },
    { report: "MPI_Wait", thread: "PMPI_Wait" },
    { report: "exchange", thread: null },
  ]);
});

test("shared callers, handlers and launcher notices make no match", async () => {
  const { sameAs } = await archive();
  expect(await sameAs(signalDump("gull3", []))).toEqual([]);
  expect(
    await sameAs(signalDump("gull3", ["my_reduce_op", "apply_op", "run_schedule", QUEUE_FRAMES[1]])),
  ).toEqual([]);
  expect(
    await sameAs("mpirun noticed that process rank 3 with PID 0 on node gull3 exited on signal 11"),
  ).toEqual([]);
});

test("an error matches on any host, and only with its own code", async () => {
  const { sameAs, id } = await archive();
  expect(await sameAs(`> > ${ringError("n001", 13)}`)).toEqual([id("denied")]);
  expect(await sameAs(ringError("n001", 12))).toEqual([id("nomem")]);
  expect(await sameAs(ringError("skua9", 14))).toEqual([]);
});

test("one trace under two different errors is two problems", async () => {
  const abort = (error) =>
    `[h1:20:0:20] ib_log.c:90  ${error}\n\n${gdbTrace(["uct_report_completion", "uct_poll_queue"])}`;
  const { sameAs, id } = await archive(
    mail({ id: "abort", subject: "UCX aborts", body: abort("Fatal: remote key was revoked by its owner") }),
  );
  expect(await sameAs(abort("Fatal: remote key was revoked by its owner"))).toEqual([id("abort")]);
  expect(await sameAs(abort("Fatal: link went down during a transfer"))).toEqual([]);
});

test.each([
  [
    "a linker's sentence about another symbol",
    (name) => `ring.o: undefined reference to \`${name}'`,
    "MPI_Ring_open",
    "dgemm_",
  ],
  [
    "a loader's sentence about another library",
    (name) => `./a.out: error while loading shared libraries: ${name}.so.1: cannot open shared object file`,
    "libring",
    "libtide",
  ],
  [
    "a compiler's sentence about another header",
    (name) => `ring.c:3:10: fatal error: ${name}.h: No such file or directory`,
    "ringapi",
    "tides",
  ],
])("%s is another problem", async (_, line, known, other) => {
  const { sameAs, id } = await archive(
    mail({ id: "link", subject: "MPI program does not run", body: line(known) }),
  );
  expect([await sameAs(line(known)), await sameAs(line(other))]).toEqual([[id("link")], []]);
});

test("an error with another word in one place is another problem", async () => {
  const line = (name) => `configure: error: ${name} bindings demanded yet headers absent. Stopping.`;
  const { sameAs, id } = await archive(
    mail({ id: "ucx", subject: "Open MPI build", body: line("UCX") }),
    mail({ id: "gpu", subject: "Open MPI and cards", body: "Is CUDA of any use on a login node?" }),
  );
  expect([await sameAs(line("UCX")), await sameAs(line("CUDA"))]).toEqual([[id("ucx")], []]);
});

test.each([
  '[h:7] --> Returned "Not found" (-13) instead of "Success" (0)',
  "[proxy:0:1@h] HYDT_dmxu_poll_wait_for_event (demux_poll.c:76): callback returned error status",
])("%s ends many problems, and proves none", async (line) => {
  const { sameAs } = await archive(mail({ id: "echo", subject: "MPI does not start", body: line }));
  expect(await sameAs(line)).toEqual([]);
});

test("the first of Hydra's lines names the problem", async () => {
  const line = (host) =>
    `[proxy:0:1@${host}] HYDU_sock_listen (utils/sock/sock.c:95): bind error (port range is used up)`;
  const { sameAs, id } = await archive(mail({ id: "hydra", subject: "MPICH stops", body: line("auk") }));
  expect(await sameAs(line("tern"))).toEqual([id("hydra")]);
});

test("a build's closing line proves nothing", async () => {
  const body = "Building against Open MPI:\n\nERROR: compilation failed for package 'tides'";
  const { sameAs } = await archive(mail({ id: "build", subject: "Build", body }));
  expect(await sameAs(body)).toEqual([]);
});

const boxed = (...lines) => ["-".repeat(74), ...lines, "-".repeat(74)].join("\n");

test("output that is no known kind of error matches word for word, unless its errno differs", async () => {
  const body = (errno) =>
    `Open MPI 4.1.1\n\nspool_keeper gave up the ledger lease: quorum token stale, witness shard silent, errno ${errno}`;
  const { sameAs, id } = await archive(mail({ id: "lease", subject: "Stops", body: body(37) }));
  expect([await sameAs(body(37)), await sameAs(body(38))]).toEqual([[id("lease")], []]);
});

test("a help message with another field, or an error that only follows the first, is another problem", async () => {
  const missing = (part) =>
    boxed(
      "A wanted ring plugin was not found, or could not be opened.",
      "",
      "Host:   auk",
      `Component: ${part}`,
    );
  const { sameAs, id } = await archive(
    report("tide", "No start", "2020-01-01", missing("tide")),
    report(
      "both",
      "No start at all",
      "2020-02-01",
      `[h:7] ledger_keeper: error: quorum witness evicted\n${missing("salt")}`,
    ),
  );
  expect(await sameAs(missing("tide"))).toEqual([id("tide")]);
  expect(await sameAs(missing("salt"))).toEqual([]);
});

test("a stock notice alone is never the same problem, and does not drown the line beside it", async () => {
  const notice = boxed(
    "ORTE was unable to reliably start one or more daemons.",
    "Invented advice follows: inspect wrappers, quotas, tunnels, keyrings, mounts, routers,",
    "licences, clocks, locales, profiles, gateways, proxies and certificates.",
  );
  const line = "gatekeeper: badge expired, turnstile locked";
  const { db, sameAs, id } = await archive(
    mail({ id: "stock", subject: "No launch", body: notice }),
    mail({ id: "badge", subject: "No entry", body: line }),
  );
  expect(await sameAs(notice)).toEqual([]);
  expect((await matchText(db, `${line}\n${notice}`)).threads[0].id).toBe(id("badge"));
});

test("prose finds its thread through synonyms", async () => {
  const body = "Inside Docker my Open MPI job hangs in finalize.";
  const { db, id } = await archive(mail({ id: "boxed", subject: "Never ends", body }));
  expect((await matchText(db, "Under podman it freezes at shutdown.")).threads[0]).toMatchObject({
    id: id("boxed"),
    confident: false,
  });
});

const RETOLD =
  "Each rank says that the ledger lease is stale, as the quorum witness of its shard was evicted. Why?";
const lease = (id) =>
  mail({
    id,
    from: `User ${id} <${id}@example.org>`,
    subject: `Open MPI run ${id} stops`,
    body: "[auk:7] ledger_keeper: error: quorum witness evicted from shard, lease stale",
  });

test("a word of a thread's error is not enough for a long report, or for one with another subject", async () => {
  const { sameAs } = await archive(lease("first"));
  const brief = "Each rank of the run stops, and says that the ledger has no quorum for its shard.";
  const rest = Array.from(
    { length: 50 },
    (_, n) => `detail${"abcdefghij"[n % 10]}${"klmno"[Math.floor(n / 10)]}`,
  );
  expect(await sameAs(brief)).toHaveLength(1);
  expect(await sameAs(`${brief} ${rest.join(" ")}`)).toEqual([]);
  expect(await sameAs(`Open MPI hangs in a container\n\n${brief}`)).toEqual([]);
});

test("prose is the same problem as the one thread whose error it retells, and not as one of two", async () => {
  const one = await archive(lease("first"));
  expect(await one.sameAs(RETOLD)).toEqual([one.id("first")]);
  const two = await archive(lease("first"), lease("second"));
  expect(await two.sameAs(RETOLD)).toEqual([]);
});

const total = async (db, q) =>
  (await callApi(db, "GET", `/threads?${new URLSearchParams({ q })}`)).body.total;

test("threads of one problem are one result with its true count, led by the one with the cure", async () => {
  const many = Array.from({ length: 80 }, (_, n) =>
    report(`again${n}`, `Noise ${n}`, `${1930 + n}-01-01`, `Open MPI prints:\n\n${ringError(`auk${n}`, 13)}`),
  );
  const wordy = `Our ocean model has many parts. ${"Tides, winds, salt and ice are coupled. ".repeat(9)}`;
  const cured = report("cured", "Coupled model", "1920-01-01", `${wordy}\n\n${ringError("h", 13)}`);
  const repost = report("again0", "Once more, with a new subject", "1930-01-03", ringError("auk0", 13));
  const { db, id } = await archive(
    ...many,
    cured,
    repost.replace("Message-ID: <again0", "Message-ID: <repost"),
  );
  await act(db, id("cured"), { kind: "workaround", text: "Raise the limit" });
  await act(db, id("talk"), { kind: "duplicate", of: id("again7") });

  const [first, ...rest] = (await matchText(db, ringError("n1", 13))).threads;
  expect(first).toMatchObject({
    id: id("cured"),
    verdict: "same",
    remedy: { workaround: "Raise the limit" },
  });
  expect([first.reports.count, await total(db, first.reports.query)]).toEqual([83, 83]);
  expect(rest.filter(({ signature }) => signature === first.signature)).toEqual([]);
  expect(await total(db, "is:repost")).toBe(1);
});

test("a reporter's own copy is a cross-post, and no recurrence", async () => {
  const copy = mail({
    id: "copy",
    subject: "[OMPI devel] A crash in the queue",
    from: "User queue <queue@example.org>",
    list: "devel",
    date: "2019-01-12",
    body: `Sent to the users' list too.\n\n${gdbTrace(QUEUE_FRAMES)}`,
  });
  const { db, id } = await archive(copy);
  const [twin] = await similarThreads(db, id("copy"));
  expect(twin).toMatchObject({ id: id("queue"), verdict: "cross-post", confident: false });
  expect((await matchText(db, gdbTrace(QUEUE_FRAMES))).threads[0].reports.count).toBe(1);
  expect((await callApi(db, "GET", "/signatures")).body.signatures).toEqual([]);
});

test("on a release that has the thread's fix, it is a regression or another bug", async () => {
  const unfixed = report("old", "Crash", "2019-06-01", `With Open MPI 4.0.1:\n\n${gdbTrace(QUEUE_FRAMES)}`);
  const { db, id } = await archive(unfixed);
  const fixedIn = { product: "openmpi", version: "4.0.3" };
  await act(db, id("queue"), { kind: "resolve", resolution: "fixed-elsewhere", fixedIn });
  const on = async (version) =>
    (await matchText(db, `I run Open MPI ${version}.\n\n${gdbTrace(QUEUE_FRAMES)}`)).threads[0];
  expect(await on("4.0.2")).toMatchObject({ verdict: "same", confident: true, reports: { count: 2 } });
  expect(await on("4.0.3")).toMatchObject({ verdict: "regression", confident: false, reports: { count: 2 } });
});

test("with a clone, a linked fix is set against the reporter's release, and a reverted one is left out", async () => {
  const { db, id } = await archive();
  await addRepo(db, "open-mpi/ompi", leakProject(scratchFolder()).git.dir);
  await act(
    db,
    id("queue"),
    ...[10, 30].map((number) => ({ kind: "link", url: `open-mpi/ompi#${number}`, role: "fix" })),
  );
  const on = async (version) =>
    (await matchText(db, `I run Open MPI ${version}.\n\n${signalDump("h", QUEUE_FRAMES)}`)).threads[0];
  expect(await on("3.1.4")).toMatchObject({
    verdict: "same",
    remedy: { fixes: [{ name: "open-mpi/ompi#10" }] },
  });
  expect((await on("3.1.5")).verdict).toBe("regression");
});

test("a result carries its thread's answer, without the quotes", async () => {
  const body = "> ring buffer attach failed\n\nMount /dev/shm without noexec.";
  const { db, id } = await archive(mail({ id: "cure", parent: "denied", date: "2019-03-11", body }));
  const { messages } = (await callApi(db, "GET", `/threads/${id("denied")}`)).body;
  await act(db, id("denied"), { kind: "outcome", outcome: "solved", answer: messages[1].id });
  const [found] = (await matchText(db, ringError("n1", 13))).threads;
  expect(found.answer).toEqual({ author: "Ada Quill", text: "Mount /dev/shm without noexec.", url: null });
});

test("one shared frame is not the same problem", async () => {
  const { sameAs } = await archive(
    report("lone", "Crash", "2020-01-01", gdbTrace(["ring_poll_slot", "main"])),
  );
  expect(await sameAs(gdbTrace(["ring_poll_slot", "main"]))).toEqual([]);
});

test("a stripped library's offsets are evidence, within one build", async () => {
  const stripped = (...offsets) =>
    offsets
      .map((offset, depth) => `[h:40] [ ${depth}] /opt/lib/libring.so.3(+0x${offset})[0x7f10a00${depth}000]`)
      .join("\n");
  const { sameAs, id } = await archive(
    report("bare", "Crash", "2020-01-01", stripped("31aa1", "4b2f0", "1c07e")),
  );
  expect(await sameAs(stripped("31aa1", "4b2f0", "2d111"))).toEqual([id("bare")]);
  expect(await sameAs(stripped("77c02", "4b2f0", "1c07e"))).toEqual([]);
});

test("two Python tracebacks through one runner are two problems", async () => {
  const traceback = (place, error) =>
    [
      "Traceback (most recent call last):",
      ...["_run_module_as_main", "_run_code", place, "exchange", "send_all"].map(
        (name) => `  File "/opt/ring/run.py", line 12, in ${name}\n    step()`,
      ),
      error,
    ].join("\n");
  const known = traceback("load", "AttributeError: 'NoneType' object has no attribute 'ledger'");
  const { sameAs, id } = await archive(report("py", "mpi4py stops", "2020-01-01", known));
  expect(await sameAs(known)).toEqual([id("py")]);
  expect(
    await sameAs(traceback("save", "AttributeError: 'NoneType' object has no attribute 'quorum'")),
  ).toEqual([]);
  expect(await sameAs(traceback("save", "KeyError: 'tides'"))).toEqual([]);
});

test("two texts with no failure are the same problem only if each has all of the other's subject", async () => {
  const body =
    "The ledger keeps its quorum witness in a shard of the keyring, which the manual puts elsewhere.";
  const { sameAs, id } = await archive(
    report("doc", "Wrong keyring shard in the manual", "2020-01-01", body),
  );
  const retold = "By the manual, the quorum witness of a ledger is in the wrong shard of its keyring.";
  expect(await sameAs(`Manual has the wrong keyring shard\n\n${retold}`)).toEqual([id("doc")]);
  expect(await sameAs(`Encrypting backups\n\n${retold}`)).toEqual([]);
});

test.each([
  ["keyring 7", "keyring 8"],
  ["ledger_open", "ledger_close"],
])("reports of one pattern, on %s and on %s, are two problems", async (known, other) => {
  const body =
    "The manual puts the quorum witness of ledger_open and ledger_close in the wrong keyring shard.";
  const { sameAs, id } = await archive(report("doc", `Wrong shard for ${known}`, "2020-01-01", body));
  const on = (name) => sameAs(`Wrong shard for ${name}\n\n${body}`);
  expect([await on(known), await on(other)]).toEqual([[id("doc")], []]);
});

test("a thread is a candidate by words that stand in different messages of it", async () => {
  const words = ["ledger", "quorum", "witness", "shard"];
  const pairs = Array.from({ length: 40 }, (_, n) =>
    mail({ id: `pair${n}`, subject: `Note ${n}`, body: `${words[n % 4]} ${words[(n + 1) % 4]}` }),
  );
  const spread = words.map((body, n) =>
    mail({ id: `part${n}`, subject: "Parts", body, ...(n > 0 && { parent: "part0" }) }),
  );
  const { db, id } = await archive(...pairs, ...spread);
  expect((await matchText(db, words.toReversed().join(", "))).threads[0].id).toBe(id("part0"));
});

test("a match brings the workaround and fix, through a duplicate too, and stores nothing", async () => {
  const { db, id } = await archive();
  await act(
    db,
    id("talk"),
    { kind: "link", url: "example/mpi#7", role: "fix" },
    { kind: "workaround", text: "--mca btl ^sm" },
  );
  await act(db, id("queue"), { kind: "duplicate", of: id("talk") });
  const dataVersion = () => db.sql.get(rawQuery`PRAGMA data_version`);
  const before = dataVersion();
  const { body } = await callApi(db, "POST", "/match", { text: signalDump("x1", QUEUE_FRAMES) });
  expect(matchResultSchema.parse(body).threads[0].remedy).toMatchObject({
    workaround: "--mca btl ^sm",
    fixes: [{ name: "example/mpi#7", url: expect.stringContaining("example/mpi"), releases: null }],
  });
  expect(dataVersion()).toEqual(before);
});

test("a thread's panel leaves itself out, and offers the fix of its like", async () => {
  const { db, id } = await archive(
    mail({ id: "again", subject: "Segfault", date: "2021-01-01", body: gdbTrace(QUEUE_FRAMES) }),
  );
  await act(db, id("queue"), { kind: "link", url: "example/mpi#7", role: "fix" });
  const { threads } = (await callApi(db, "GET", `/threads/${id("again")}/similar`)).body;
  expect(threads.filter(({ confident }) => confident).map((thread) => thread.id)).toEqual([id("queue")]);
  const { suggestions } = (await callApi(db, "GET", `/threads/${id("again")}/suggested-fixes`)).body;
  expect(suggestions).toMatchObject([{ number: 7, reasons: [{ kind: "similar" }] }]);
});

test("no text makes matching fail", async () => {
  const { db } = await archive();
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom('"', "NEAR(", "*", "\n", "AND", ringError("h", 1), gdbTrace(QUEUE_FRAMES)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      expect((await callApi(db, "POST", "/match", { text: pieces.join(" ") })).status).toBe(200);
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("the command answers for each file that it can read, and names the rest", async () => {
  const { db, id } = await archive();
  const [log, absent] = [join(db.dataDir, "run.log.gz"), join(db.dataDir, "absent.log")];
  writeFileSync(log, gzipSync(Buffer.from(`\ufeff${ringError("n7", 13)}\r\n`, "utf16le")));
  // Sparse, and more than readFile takes: it is refused for its length only if it is never read whole.
  const huge = join(db.dataDir, "huge.log");
  writeFileSync(huge, "");
  truncateSync(huge, 2 ** 31);
  const { status, stdout, stderr } = await runCli(db.dataDir, [
    "similar",
    absent,
    huge,
    log,
    "--limit",
    "1",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ file: log, threads: [{ id: id("denied"), confident: true }] });
  expect([status, stderr.startsWith(`${absent}: cannot be read`)]).toEqual([1, true]);
  expect(stderr).toContain("huge.log: it is over the limit");
});

test("signatures that recur are listed with their threads, versions and fix, and rising ones stand out", async () => {
  const recurrence = (id, date, body) => report(id, `Trouble ${id}`, date, `Open MPI 5.0.2:\n\n${body}`);
  const { db, id } = await archive(
    recurrence("a", "2024-05-01", gdbTrace(["mca_btl_sm_drain_ring"])),
    recurrence("b", "2024-06-01", signalDump("h", QUEUE_FRAMES)),
    recurrence("c", "2020-01-01", ringError("h", 13)),
  );
  await act(
    db,
    id("queue"),
    { kind: "link", url: "example/mpi#7", role: "fix" },
    { kind: "resolve", resolution: "fixed" },
  );
  const list = async (query) => (await callApi(db, "GET", `/signatures?${query}`)).body.signatures;
  const [crash, error, ...rest] = await list("");
  expect(crash).toMatchObject({
    signature: "mca_btl_sm_drain_ring",
    count: 3,
    unresolved: 2,
    firstSeen: "2019-01-10T00:00:00.000Z",
    lastSeen: "2024-06-01T00:00:00.000Z",
    versions: [{ version: "4.0.1" }, { version: "5.0.2" }],
    fixes: [{ name: "example/mpi#7" }],
  });
  expect([error.signature, rest]).toEqual([
    "ring buffer attach failed for peer <n>, size <n>, errno = 13",
    [],
  ]);
  expect((await list("sort=rising")).map(({ signature }) => signature)).toEqual([crash.signature]);
  for (const row of await list("least=1&q=is:unresolved OR subject:tide")) {
    const queries = [row.query, row.unresolvedQuery, row.recentQuery];
    expect(await Promise.all(queries.map((q) => total(db, q)))).toEqual([
      row.count,
      row.unresolved,
      row.recent,
    ]);
  }
  expect(await Promise.all(crash.versions.map(({ query }) => total(db, query)))).toEqual([1, 2]);
});
