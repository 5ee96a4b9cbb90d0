import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { releaseNotes } from "@/lib/features/releases/notes";
import { loadDecisions, saveDecisions } from "@/lib/features/transfer/transfer";
import { ANA, ARCHIVE, BEN, CRASH, workbench } from "@/lib/features/triage/testing/workbench";
import { undo } from "@/lib/features/triage/undo";
import { newProblemSchema, problemRequestSchema } from "@/lib/model/threads/known-problem";
import { reindexJob } from "@/lib/services/import/reindex";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing";
import { problemOfReport } from "@/lib/services/threads/known-problems";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";
import { publishedProblems, targetedProblems } from "@/lib/store/threads/problems";
import { getThread } from "@/lib/store/threads/threads";
import { ThreadTransaction } from "@/lib/store/threads/transaction";
import { writtenTexts } from "@/lib/store/threads/written-text";
import { changeProblem, createProblem } from "./change-problem";
import { listProblems, loadProblemDetail } from "./read-problems";

const crash = (id, version = "4.0.1") =>
  mail({ id, body: `${CRASH.replace("4.0.1", version)}\n\nFrom ${id}.` });

/** The threads `a` and `e` have one signature, and are the reports of the problem `id`. */
async function withProblem() {
  const bench = await workbench();
  const { db, a } = bench;
  const arrive = async (name, version) => (await importText(db, crash(name, version))).threadId;
  const e = await arrive("e");
  const { signature } = getThread(db.sql, a);
  const create = (request, options) => createProblem(db, ANA, newProblemSchema.parse(request), options);
  const { id, batchId } = await create({ title: "Crash in receive", signature });
  return {
    ...bench,
    ...{ e, id, batchId, signature, create, arrive },
    change: (problem, action, revision) =>
      changeProblem(db, BEN, problem, problemRequestSchema.parse({ action, revision })),
    reports: async (problem = id) =>
      Object.fromEntries((await loadProblemDetail(db, problem)).reports.map((one) => [one.id, one.joinedBy])),
  };
}

describe("a problem's reports", () => {
  test("are joined by new ones with its signature and by duplicates, until somebody takes them out", async () => {
    const { db, a, b, c, e, id, signature, act, arrive, change, reports } = await withProblem();
    const f = await arrive("f");
    await act(c, { kind: "duplicate", of: b });
    await act(b, { kind: "duplicate", of: f });
    const chosen = { [a]: "maintainer", [e]: "maintainer" };
    expect(await reports()).toEqual({ ...chosen, [f]: "signature", [b]: "duplicate", [c]: "duplicate" });
    expect(getThread(db.sql, a).status).toBe("new");
    expect(await problemOfReport(db, { threadId: null, signature })).toMatchObject({ id, count: 5 });

    await change(id, { kind: "take-out", threads: [f] });
    expect(await reports()).toEqual(chosen);
    expect(await problemOfReport(db, { threadId: f, signature })).toBeNull();
    await change(id, { kind: "drop-signature", signature });
    await arrive("g");
    expect(await reports()).toEqual(chosen);
  });

  test("outlive a reindex that changes every signature", async () => {
    const { db, signature, arrive, reports } = await withProblem();
    await arrive("f");
    const before = await reports();
    await db.write(async ({ prisma }) => {
      await prisma.thread.updateMany({
        where: { signature },
        data: { signature: "as an older release made it" },
      });
      await prisma.problemSignature.updateMany({ data: { signature: "as an older release made it" } });
    });
    await reindexJob.run({ file: db.file, signal: new AbortController().signal, report() {} }, {});
    const g = await arrive("g");
    expect(await reports()).toEqual({ ...before, [g]: "signature" });
  });

  test("can start from a duplicate, which brings its original", async () => {
    const { b, c, d, act, create, reports } = await withProblem();
    await act([c, d], { kind: "duplicate", of: b });
    const { id } = await create({ title: "Asked again", threads: [c] });
    expect(await reports(id)).toEqual({ [b]: "maintainer", [c]: "maintainer", [d]: "duplicate" });
  });
});

test("a split leaves the other reports where they are, and one undo takes it back", async () => {
  const { db, a, e, id, arrive, change, reports } = await withProblem();
  const f = await arrive("f");
  const before = await reports();
  const split = await change(id, { kind: "split", threads: [a, e], title: "Another cause" });
  expect([await reports(), await reports(split.id)]).toEqual([
    { [f]: "maintainer" },
    { [a]: "maintainer", [e]: "maintainer" },
  ]);
  await expect(change(id, { kind: "split", threads: [f], title: "All" })).rejects.toThrow("behind");
  await undo(db, ANA, split.batchId);
  expect(await reports()).toEqual(before);
  expect((await listProblems(db, ANA, {})).total).toBe(1);
});

test("a merge loses nothing and publishes nothing, and its undo parts them again", async () => {
  const { db, b, id, create, change, reports } = await withProblem();
  await change(id, { kind: "edit", workaround: "--mca pml ob1" });
  await change(id, { kind: "target", series: "5.0" });
  const written = {
    title: "Hang",
    workaround: "Wait.",
    publicText: "Known.",
    published: true,
    fixes: ["a/b#1"],
  };
  const other = (await create({ ...written, threads: [b] })).id;
  await change(other, { kind: "target", series: "v5.0.x", blocker: true });
  const before = await listProblems(db, ANA, {});

  const { batchId } = await change(other, { kind: "merge", into: id });
  const merged = await loadProblemDetail(db, id);
  expect(merged).toMatchObject({
    count: 3,
    workaround: "--mca pml ob1",
    publicText: "Known.",
    fixes: [{ key: "a/b#1" }],
  });
  expect(merged.history.at(-1).text).toBe(
    `merged problem ${other} into problem ${id}, and left its workaround on problem ${other}, and so withdrew problem ${other} from the public`,
  );
  expect(targetedProblems(db.sql, "a/b", "5.0")).toEqual([{ id, title: "Crash in receive", blocker: true }]);
  expect(publishedProblems(db.sql)).toEqual([]);

  const undone = await undo(db, ANA, batchId);
  expect(await listProblems(db, ANA, {})).toMatchObject({
    problems: before.problems.map((problem) => ({ ...problem, revision: expect.any(Number) })),
  });
  expect(await reports(other)).toEqual({ [b]: "maintainer" });
  expect(publishedProblems(db.sql)).toEqual([{ id: other, title: "Hang", text: "Known." }]);
  await change(id, { kind: "merge", into: other });
  await expect(undo(db, ANA, undone.batchId)).rejects.toMatchObject({ status: 409 });
});

test("nobody overwrites a change unawares, and a repeated request makes one problem", async () => {
  const { db, id, batchId, signature, create, change } = await withProblem();
  await change(id, { kind: "edit", title: "Better" }, 0);
  await expect(change(id, { kind: "edit", title: "Worse" }, 0)).rejects.toThrow("ben changed its title");
  await expect(undo(db, ANA, batchId)).rejects.toThrow("ben changed its title");
  expect((await change(id, { kind: "edit", title: "Better" })).batchId).toBeNull();
  await expect(change(id, { kind: "edit", published: true })).rejects.toThrow("needs a public text");
  await expect(create({ title: "Again", signature })).rejects.toThrow(`Problem ${id} has this signature`);
  const once = () => create({ title: "Written" }, { requestKey: "k" });
  expect(await once()).toEqual(await once());
  expect((await listProblems(db, ANA, {})).total).toBe(2);
  expect((await listProblems(db, ANA, { q: "has:trace" })).problems).toMatchObject([{ id }]);
  const odd = await create({ title: "btl:sm hangs (again)" });
  expect((await listProblems(db, ANA, { q: "btl:sm hangs (" })).problems).toMatchObject([{ id: odd.id }]);
  await expect(listProblems(db, ANA, { q: "leaks (" })).rejects.toMatchObject({ kind: "invalid" });
});

test("it counts its cures, and regresses with a report on a release that has its fix", async () => {
  const { db, a, e, id, act, arrive, change } = await withProblem();
  await addRepo(db, "open-mpi/ompi", leakProject(scratchFolder()).git.dir);
  await act(
    [a, e],
    { kind: "version", version: { product: "openmpi", version: "3.1.2" } },
    { kind: "workaround", text: "--mca pml ob1" },
  );
  await change(id, { kind: "edit", workaround: "Ask Ben.", publicText: "Use ob1.", published: true });
  expect(await releaseNotes(db, "open-mpi/ompi", "3.1")).toMatch(
    /Known problems\n\n- Crash in receive: Use ob1\.\n$/,
  );
  expect(await releaseNotes(db, "open-mpi/ompi", "3.0")).not.toContain("Crash in receive");
  await act(a, { kind: "link", url: "open-mpi/ompi#10" });
  await arrive("unfixed", "3.0.2");
  expect(await loadProblemDetail(db, id)).toMatchObject({
    versions: [
      { version: "3.0.2", count: 1 },
      { version: "3.1.2", count: 2 },
    ],
    cures: [{ text: "--mca pml ob1", threads: [e, a], inferred: false }],
    fixes: [{ key: "open-mpi/ompi#10", releases: ["v3.1.5", "v4.0.0"] }],
    regressions: [],
  });
  const threadId = await arrive("again", "3.1.5");
  expect((await loadProblemDetail(db, id)).regressions).toEqual([
    { threadId, version: "Open MPI 3.1.5", fix: "open-mpi/ompi#10", inferred: true },
  ]);
  await change(id, { kind: "edit", fixes: ["open-mpi/ompi#30", "open-mpi/ompi#9"] });
  expect((await loadProblemDetail(db, id)).fixes).toMatchObject([
    { reverted: true },
    { isIssue: true },
    { reverted: false, isIssue: false },
  ]);
});

test("it moves to a rebuilt database with its history, and later changes follow", async () => {
  const { db, id, change } = await withProblem();
  await undo(db, ANA, (await change(id, { kind: "edit", title: "A mistake" })).batchId);
  const other = await scratchDatabase();
  await importText(other, [crash("f"), crash("e"), ...ARCHIVE]);
  async function carry() {
    const { file } = await saveDecisions(db.dataDir, join(scratchFolder(), "decisions.json"));
    return loadDecisions(other.dataDir, file);
  }
  await carry();
  await change(id, { kind: "edit", workaround: "--mca pml ob1" });
  await carry();
  expect(await carry()).toMatchObject({ decisions: 0, history: 0 });
  const { history, title, workaround, signatures } = await loadProblemDetail(db, id);
  expect(await loadProblemDetail(other, id)).toMatchObject({
    history,
    title,
    workaround,
    signatures,
    count: 3,
  });
  expect(getThread(other.sql, threadIdOf(other, "f")).problemId).toBe(id);
});

test("a redaction reaches its texts, also those that only the history has", async () => {
  const { db, id, change } = await withProblem();
  await change(id, { kind: "edit", publicText: "Log in with hunter2.", workaround: "Use hunter2." });
  await change(id, { kind: "edit", workaround: null });
  const holding = () => writtenTexts(db.sql).filter(({ text }) => text.includes("hunter2"));
  expect(holding()).toMatchObject([{ owner: `problem ${id}`, inHistory: true }, { inHistory: false }]);
  await db.write(({ sql }) =>
    new ThreadTransaction(sql).eraseText(({ text }) => text.replace("hunter2", "…")),
  );
  expect(holding()).toEqual([]);
  expect((await loadProblemDetail(db, id)).publicText).toBe("Log in with ….");
});
