import { describe, expect, test } from "vitest";
import { actionSchema } from "@/lib/model/threads/action";
import { historyOf } from "@/lib/store/threads/history";
import { importText, mail } from "@/lib/services/import/testing";
import { targetedThreads } from "@/lib/store/threads/threads";
import { ANA, HELPER, workbench } from "./testing/workbench";
import { undo } from "./undo";

const NEEDS_INFO = { kind: "status", status: "needs-info" };
const SNOOZE = { kind: "snooze", until: "2999-01-01" };

describe("an outcome", () => {
  test("is read from the mail, changes no status, and is accepted with the setting that helped", async () => {
    const { d, act, show, reply, message } = await workbench();
    await reply("d", { from: HELPER, date: "2019-03-05", body: "Try --mca pml ob1." });
    await reply("late-d", { body: "Thanks, that fixed it." });
    const outcome = { kind: "solved", answer: message("late-d"), setting: "--mca pml ob1" };
    expect(await show(d)).toMatchObject({ outcome, outcomeOrigin: "inferred", status: "new", turn: null });
    const { threads } = await act(d, { kind: "accept-outcome" });
    expect(threads).toMatchObject([{ resolution: "workaround", workaround: "--mca pml ob1" }]);
  });

  test("that a person corrected outlives new mail, which still makes it our turn", async () => {
    const { c, act, show, reply, message } = await workbench();
    const inferred = (await show(c)).outcome;
    await act(c, { kind: "outcome", outcome: "solved", answer: message("c2") });
    expect(await show(c)).toMatchObject({ status: "new", turn: null, outcomeOrigin: "maintainer" });
    await reply("c");
    expect(await show(c)).toMatchObject({ outcome: { kind: "solved", answer: message("c2") }, turn: "ours" });
    const { threads } = await act(c, { kind: "outcome", outcome: null });
    expect(threads[0]).toMatchObject({ outcome: { kind: inferred.kind }, outcomeOrigin: "inferred" });
  });

  test("is accepted as the resolution and the workaround, which one undo takes back", async () => {
    const { db, b, c, act, show, message } = await workbench();
    await act(b, { kind: "outcome", outcome: "answered", answer: message("b2") });
    await expect(act(c, { kind: "accept-outcome" })).rejects.toThrow("no answer to accept");
    const { batchId, count } = await act([b, c], { kind: "accept-outcome" });
    expect(count).toBe(1);
    expect(await show(b)).toMatchObject({
      resolution: "answered",
      workaround: "The text of message b2.",
      workaroundMessage: message("b2"),
    });
    expect((await undo(db, ANA, batchId)).threads).toMatchObject([{ status: "new", workaround: null }]);
  });

  test("never replaces a workaround, and takes no answer from another thread", async () => {
    const { b, act, message } = await workbench();
    const solved = (name) => ({ kind: "outcome", outcome: "solved", answer: message(name) });
    await expect(act(b, solved("a2"))).rejects.toThrow("is not in thread");
    await act(b, { kind: "workaround", text: "Mine." }, solved("b2"));
    expect((await act(b, { kind: "accept-outcome" })).threads[0].workaround).toBe("Mine.");
  });
});

test("the reporter's answer to Needs info makes it our turn, until we ask again or reply", async () => {
  const { db, d, act, show, reply } = await workbench();
  const turn = async () => (await show(d)).turn;
  expect(await turn()).toBe("ours");
  await act(d, NEEDS_INFO);
  expect(await turn()).toBe("theirs");
  await reply("d", { date: "2019-03-05T10:00:00Z" });
  expect(await show(d)).toMatchObject({ status: "needs-info", turn: "ours" });
  await act(d, NEEDS_INFO);
  expect(await turn()).toBe("theirs");
  await reply("late-d");
  expect(await turn()).toBe("ours");
  await importText(db, mail({ id: "ours", parent: "d", from: HELPER, date: new Date(Date.now() + 5000) }));
  expect(await turn()).toBe("theirs");
});

test("a snooze leaves the status alone, and ends with new mail", async () => {
  const { d, act, show, reply } = await workbench();
  const snoozed = { status: "new", snoozedUntil: "2999-01-01T00:00:00.000Z" };
  expect((await act(d, SNOOZE)).threads).toMatchObject([snoozed]);
  await reply("d");
  expect((await show(d)).snoozedUntil).toBeNull();
  expect((await act(d, SNOOZE)).threads).toMatchObject([snoozed]);
  await expect(act(d, { kind: "snooze", until: "2020-01-01" })).rejects.toThrow("has passed");
});

test("resolving ends a snooze, and the undo brings it back", async () => {
  const { db, d, act, show } = await workbench();
  await act(d, SNOOZE);
  const { batchId, threads } = await act(d, { kind: "resolve", resolution: "answered" });
  expect(threads).toMatchObject([{ snoozedUntil: null }]);
  await undo(db, ANA, batchId);
  expect(await show(d)).toMatchObject({ status: "new", snoozedUntil: "2999-01-01T00:00:00.000Z" });
});

test("a blocker outranks a target in a merge, and blocks until its thread is resolved", async () => {
  const { db, a, b, act } = await workbench();
  await act(b, { kind: "target", series: "v5.0.x", blocker: true });
  await act(a, { kind: "target", series: "5.0" }, { kind: "target", series: "4.1", repo: "pmodels/mpich" });
  const { overruled } = await act(a, { kind: "merge", with: b });
  expect(overruled).toMatchObject([{ text: "kept the blocker of 5.0 over the target 5.0" }]);
  expect(targetedThreads(db.sql, "open-mpi/ompi", "5.0")).toEqual([{ threadId: a, blocker: true }]);
  expect(targetedThreads(db.sql, "open-mpi/ompi", "4.1")).toEqual([]);
  expect((await act(a, { kind: "untarget", series: "4.1" })).threads[0].targets).toHaveLength(1);
  await act(a, { kind: "resolve", resolution: "fixed" });
  expect(targetedThreads(db.sql, "open-mpi/ompi", "5.0")).toEqual([]);
  await expect(act(a, { kind: "target", series: "5.0.3" })).rejects.toThrow("A series is written as");
});

test("a corrected version replaces the inferred one, and a dismissed fix stays dismissed", async () => {
  const { a, act, show, reply } = await workbench();
  await act(a, { kind: "version", version: { product: "Open MPI", version: "v4.1.6" } });
  await act(a, { kind: "dismiss-fix", url: "https://github.com/a/b/pull/3" });
  await reply("a");
  expect(await show(a)).toMatchObject({
    version: { product: "openmpi", version: "4.1.6" },
    versionOrigin: "maintainer",
    dismissedFixes: ["a/b#3"],
  });
  expect((await act(a, { kind: "version", version: null })).threads[0].version.version).toBe("4.0.1");
});

test.each([
  ["Never mind, I solved the problem myself. Sorry for the noise.", null],
  [
    "Solved. The fix was to raise the limit on locked memory.",
    "The fix was to raise the limit on locked memory.",
  ],
])("accepting %j records the workaround %j", async (body, workaround) => {
  const { d, act, reply } = await workbench();
  await reply("d", { body });
  const { threads } = await act(d, { kind: "accept-outcome" });
  expect(threads).toMatchObject([{ status: "resolved", workaround }]);
});

test("accepting many outcomes at once records no sentence that nobody has read", async () => {
  const { c, d, act, reply, show } = await workbench();
  await reply("d", { body: "Solved. The fix was to raise the limit on locked memory." });
  await act([c, d], { kind: "accept-outcome" });
  expect(await show(d)).toMatchObject({ status: "resolved", workaround: null });
});

test("a thread that a partial undo passed over keeps its entry", async () => {
  const { db, b, c, act, show } = await workbench();
  const { batchId } = await act([b, c], { kind: "archive" });
  await act(c, { kind: "status", status: "new" });
  await undo(db, ANA, batchId, { skipChanged: true });
  const isUndone = (id) => historyOf(db.sql, id).find((entry) => entry.batchId === batchId).undone;
  expect([isUndone(b), isUndone(c), (await show(b)).status]).toEqual([true, false, "new"]);
});

test("a word is refused as the version that fails", () => {
  const version = (version) =>
    actionSchema.safeParse({ kind: "version", version: { product: "openmpi", version } });
  expect([version("v4.1.x").success, version("banana").success]).toEqual([true, false]);
});
