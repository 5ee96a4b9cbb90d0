import { expect, onTestFinished, test } from "vitest";
import { importText, mail } from "@/lib/import/testing";
import { runRead, startReadPool } from "./read-pool";
import { searchable } from "./testing/archive";

async function pooled() {
  const archive = await searchable();
  onTestFinished(startReadPool(archive.db));
  return archive;
}

/** Minutes of work, in statements that are each quick. */
const ENDLESS = {
  queries: Array(200_000).fill("mpirun OR ring OR frame:* OR mca:* OR file:* OR leak"),
  me: "",
};

test("workers answer as this thread does, with a bad query's position too", async () => {
  const { db, search } = await searchable();
  const here = await search("mpirun", { facets: true });
  onTestFinished(startReadPool(db));
  expect(await Promise.all(Array.from({ length: 9 }, () => search("mpirun", { facets: true })))).toEqual(
    Array(9).fill(here),
  );
  await expect(search("a fram:x")).rejects.toMatchObject({ kind: "invalid", details: { start: 2, end: 6 } });
});

test("workers see what was written since their last search", async () => {
  const { db, found } = await pooled();
  expect(await found("ring licences")).toEqual([]);
  await importText(db, mail({ id: "both", parent: ["hang", "quote"], date: "2021-01-01" }));
  expect(await found("ring licences")).toEqual(["hang"]);
});

test("a slow task holds nobody up, and its worker stops at the deadline", async () => {
  const { db, found } = await pooled();
  expect(await found("segfault")).toEqual(["crash"]);
  let ended = false;
  const slow = runRead(db, "counts", ENDLESS, 3000).finally(() => (ended = true));
  const refused = expect(slow).rejects.toThrow(/took too long/);
  expect(await found("quasar")).toEqual(["log"]);
  expect(ended).toBe(false);
  await refused;

  // With every worker given such a task, the next search is answered only if they really stop.
  await Promise.allSettled(Array.from({ length: 4 }, () => runRead(db, "counts", ENDLESS, 500)));
  expect(await found("segfault")).toEqual(["crash"]);
});
