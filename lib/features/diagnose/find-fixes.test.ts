import { expect, test } from "vitest";
import { callApi } from "@/lib/server/api/testing/call-api";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { REPORTS } from "@/lib/services/upstream/testing/reports";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";

const REPO = "open-mpi/ompi";
const link = (number, role = "fix") => ({ kind: "link", url: `${REPO}#${number}`, role });
const pull = (number) => `https://github.com/${REPO}/pull/${number}`;
const brief = ({ fixes }) =>
  fixes.map(({ number, basis, confident }) => `${number} ${basis}${confident ? "!" : ""}`);

async function archive(more = []) {
  const db = await scratchDatabase();
  await importText(db, [...Object.values(REPORTS), ...more]);
  await addRepo(db, REPO, leakProject(scratchFolder()).git.dir);
  return {
    db,
    paste: async (text) => (await callApi(db, "POST", "/diagnose", { text })).body,
    of: async (id, part = "diagnosis") =>
      (await callApi(db, "GET", `/threads/${threadIdOf(db, id)}/${part}`)).body,
    act: (id, ...actions) =>
      callApi(db, "POST", "/actions", { threads: [{ id: threadIdOf(db, id) }], actions }),
  };
}

test("a paste leads to the PRs that its release lacks, and only what people said is confident", async () => {
  const { paste } = await archive();
  const crash = (versions) =>
    `Crash with cached datatypes\n\n${versions}\n\n#0  0x00007f00aa01 in pml_ucx_cache_put (type=7) at pml_ucx_cache.c:3`;
  const found = await paste(crash("We run Open MPI 3.1.2."));
  expect(brief(found)).toEqual(["10 likely"]);
  expect(found.fixes[0]).toMatchObject({
    weak: false,
    releases: ["v3.1.5", "v4.0.0"],
    reasons: expect.arrayContaining([expect.stringMatching(/^Changes .*pml_ucx_cache/)]),
  });
  expect(brief(await paste(crash("We run Open MPI 3.1.5.")))).toEqual([]);
  expect(brief(await paste("How do I start Open MPI 3.1.2 on two hosts?"))).toEqual([]);
  expect(
    brief(await paste("Release cached datatypes\n\nOur ledger should release cached datatypes.")),
  ).toEqual([]);
  expect(
    (await paste(crash("It fails with Open MPI 3.1.5. It works with Open MPI 3.1.4."))).changes,
  ).toMatchObject({
    worksIn: "v3.1.4",
    failsIn: "v3.1.5",
    total: 1,
    pulls: [{ number: 10 }],
  });

  const citing = (version, sentence) =>
    paste(`It crashes with Open MPI ${version}. We have looked around.\n\n${sentence}`);
  expect(brief(await citing("3.1.2", `This is fixed by ${pull(11)}.`))).toEqual(["10 said!"]);
  expect(brief(await citing("3.1.2", `Might it be ${pull(11)}?`))).toEqual(["10 possible"]);
  expect(brief(await citing("3.1.2", `This is fixed by https://github.com/${REPO}/issues/9.`))).toEqual([
    "10 possible",
  ]);
  expect((await citing("3.1.5", `This is fixed by ${pull(10)}.`)).fixes).toMatchObject([
    { confident: false, verdict: { text: expect.stringContaining("a regression, or another bug") } },
  ]);
  expect((await citing("3.1.2", `This is fixed by ${pull(30)}.`)).fixes).toMatchObject([
    { confident: false, reverted: true },
  ]);
});

test("candidates come only from the MPI that the report runs, though it gives no version of it", async () => {
  const db = await scratchDatabase();
  const { git } = leakProject(scratchFolder());
  git.commit("Add rings", { "src/ring_cache.c": "static int ring_cache_put(int type)\n{\n    hold(type);" });
  git.pull(50, "main", "Fix a crash with cached rings", () =>
    git.commit("Fix a crash in ring_cache_put\n\nFixes #49.", { "src/ring_cache.c": "    release(type);" }),
  );
  await addRepo(db, "pmodels/mpich", git.dir);
  const found = async (words) => {
    const text = `Crash with cached rings\n\n${words}\n\n#0  0x00007f00aa01 in ring_cache_put (type=7) at ring_cache.c:3`;
    return (await callApi(db, "POST", "/diagnose", { text })).body.fixes.map(({ number }) => number);
  };
  expect(await found("We run MPICH.")).toEqual([50]);
  expect(await found("We run Open MPI.")).toEqual([]);
  expect(await found("We run HPC-X 2.7.")).toEqual([]);
});

test("links, duplicates, dismissals and mitigations count for a thread", async () => {
  const { db, of, act } = await archive();
  const suggested = async (id) =>
    (await of(id, "suggested-fixes")).suggestions.map(({ number, reasons }) => [number, reasons[0].kind]);
  expect(brief(await of("refused"))).toEqual(["20 said!"]);
  expect([await suggested("leak"), await suggested("old"), await suggested("refused")]).toEqual([
    [[10, "touches"]],
    [[10, expect.any(String)]],
    [[20, "cites-thread"]],
  ]);

  await act("leak", { kind: "dismiss-fix", url: `${REPO}#11` });
  // All that is left changes a file with the same name as the caller's.
  expect((await of("leak")).fixes).toMatchObject([{ number: 20, weak: true }]);
  await act("refused", link(20, "mitigates"));
  expect((await of("refused")).fixes).toMatchObject([{ number: 20, role: "mitigates", confident: false }]);

  await act("old", link(11));
  expect([brief(await of("old")), await suggested("old")]).toEqual([["10 linked!"], []]);
  await act("refused", { kind: "duplicate", of: threadIdOf(db, "old") }, link(9));
  expect(brief(await of("refused"))).toEqual(["10 linked!", "20 linked"]);
});

test("the fix of a thread that fails alike is likely, and never confident", async () => {
  const crash = (id, subject, date) =>
    mail({
      id,
      subject,
      date,
      from: `${id} <${id}@example.org>`,
      body: `With Open MPI 3.1.4 we get a segmentation fault:

#0  0x00007f00aa01 in mca_pml_ucx_type_lookup () from /usr/lib/mca_pml_ucx.so
#1  0x00007f00aa02 in mca_pml_ucx_type_pack () from /usr/lib/mca_pml_ucx.so
#2  0x00007f00aa03 in mca_pml_ucx_isend () from /usr/lib/mca_pml_ucx.so
#3  0x00007f00aa04 in PMPI_Isend () from /usr/lib/libmpi.so.40`,
    });
  const { of, act } = await archive([
    crash("first", "Isend of a derived type crashes", "2021-01-05"),
    crash("again", "Segfault in Isend", "2021-06-05"),
  ]);
  await act("first", link(20));
  expect(brief(await of("again"))[0]).toBe("20 likely");
  expect((await of("again", "suggested-fixes")).suggestions[0].number).toBe(20);
});

test("a number that is not known to be a PR displaces no fix, and one that the thread cites as an issue is none", async () => {
  const { of, act } = await archive([
    mail({
      id: "cites",
      subject: "Another leak",
      body: `Open MPI 3.1.2 leaks. See https://github.com/${REPO}/issues/7.`,
    }),
  ]);
  await act("cites", link(7));
  expect((await of("cites")).fixes.map(({ number }) => number)).not.toContain(7);
  await act("old", link(8), link(11));
  expect(brief(await of("old"))).toEqual(["10 linked!", "8 linked"]);
});

test("what is linked by an issue's address is no fix, even with GitHub out of reach", async () => {
  const { of, act } = await archive();
  await act("old", { kind: "link", url: `https://github.com/${REPO}/issues/7`, role: "mitigates" }, link(7));
  const { fixes, reply } = await of("old");
  expect(fixes.map(({ number }) => number)).not.toContain(7);
  expect(reply).not.toContain("/pull/7");
  expect(JSON.stringify(await of("old", "history"))).toContain("#7 as the issue that tracks it");
});

test("a paste and a duplicate get the fix that the earlier thread names, until it is dismissed there", async () => {
  const frames = ["mca_coll_ring_turn", "mca_coll_ring_step", "mca_coll_ring_bcast", "PMPI_Bcast"];
  const body = `Open MPI 3.1.2 ends in a segmentation fault:\n\n${frames.map((name, at) => `#${at}  0x00007f00aa0${at} in ${name} () from /usr/lib/libmpi.so.40`).join("\n")}`;
  const { db, paste, of, act } = await archive([
    mail({ id: "ring", subject: "Crash in a broadcast", body }),
    mail({
      id: "said",
      parent: "ring",
      date: "2019-03-05",
      from: "Bo Lind <bo@example.org>",
      body: `This is fixed by ${pull(10)}.`,
    }),
    mail({ id: "twin", date: "2019-04-05", subject: "It dies", body: "Open MPI 3.1.2 dies on us." }),
  ]);
  expect(brief(await paste(body))).toEqual(["10 likely"]);
  await act("twin", { kind: "duplicate", of: threadIdOf(db, "ring") });
  expect(brief(await of("twin"))).toEqual(["10 said!"]);
  const suggested = async () => (await of("twin", "suggested-fixes")).suggestions.map(({ number }) => number);
  expect(await suggested()).toEqual([10]);
  await act("ring", { kind: "dismiss-fix", url: pull(10) });
  expect([brief(await paste(body)), brief(await of("twin")), await suggested()]).toEqual([[], [], []]);
});

test.each([
  ["2021-02-01", ["10 said!"]],
  ["2022-02-01", []],
])("a commit fixes no issue that was opened after it, nor that issue's duplicate: %s", async (day, fixes) => {
  const { db, of, act } = await archive([mail({ id: "twin", subject: "It dies", body: "It dies on us." })]);
  const issue = {
    number: 9,
    title: "Something else",
    body: "Nothing starts.",
    html_url: `https://github.com/${REPO}/issues/9`,
    user: { login: "ada" },
    created_at: `${day}T10:00:00Z`,
    state: "open",
  };
  const { threadId } = await importText(db, JSON.stringify([issue]), { name: "issues.json" });
  await act("twin", { kind: "duplicate", of: threadId });
  const own = (await callApi(db, "GET", `/threads/${threadId}/diagnosis`)).body;
  expect([brief(own), brief(await of("twin"))]).toEqual([fixes, fixes]);
});
