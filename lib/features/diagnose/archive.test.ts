import { expect, test } from "vitest";
import { callApi } from "@/lib/server/api/testing/call-api";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing/mail";
import { inventedMpi, REPO } from "@/lib/services/source/testing/project";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { CITED_POST, leakProject } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";

const FRAMES = ["mca_btl_tcp_push", "mca_btl_tcp_flush", "mca_pml_ob1_send", "PMPI_Send"];
const crash = (version) =>
  `My job ends in a segmentation fault with Open MPI ${version}:\n\n${FRAMES.map((name, at) => `#${at}  0x00007f00aa0${at} in ${name} () from /usr/lib/libmpi.so.40`).join("\n")}`;
const ANSWER = "The ring is too short for that many peers. You can lengthen it with --mca btl_old_retries 9";
const BO = "Bo Lind <bo@example.org>";

/** An invented thread: the report, and then each reply as its sender and its text. */
async function archive(replies, url = CITED_POST) {
  const db = await scratchDatabase();
  await importText(db, [
    mail({
      id: "q",
      subject: "Crash in send",
      body: crash("3.1.2"),
      headers: { "Archived-At": url && `<${url}>` },
    }),
    ...replies.map(([from, body], at) =>
      mail({ id: at, parent: "q", date: `2019-04-0${at + 1}`, from, body }),
    ),
  ]);
  const post = (text, choices) => callApi(db, "POST", "/diagnose", { text, ...choices });
  return { db, id: threadIdOf(db, "q"), post, paste: async (...given) => (await post(...given)).body };
}

test("the earlier answer is quoted in its writer's name, in place of our own guesses", async () => {
  const { db, paste } = await archive([[BO, ANSWER]]);
  await addRepo(db, REPO, inventedMpi(scratchFolder()).dir);
  const { reply } = await paste(crash("3.1.2"));
  expect(reply).toContain(
    `Bo Lind wrote there:\n\n> ${ANSWER}\n\nPlease tell us whether that helps you too.\n`,
  );
  expect(reply).not.toMatch(/still happens|could you send|no setting/);
  expect((await paste(crash("4.0.0"))).reply).toMatch(
    /> The ring.*no setting `btl_old_retries`.*was 3\.1\.3/s,
  );
});

test("a cure is not passed on to a release that lacks its setting", async () => {
  const { db, paste } = await archive([
    [BO, "Please try --mca btl_old_retries 9"],
    [undefined, "Thanks, that fixed it."],
  ]);
  await addRepo(db, REPO, inventedMpi(scratchFolder()).dir);
  const cures = async (version) =>
    (await paste(crash(version))).cause.advice.filter(({ basis }) => basis === "cure");
  expect(await cures("3.1.2")).toMatchObject([{ setting: "--mca btl_old_retries 9" }]);
  expect(await cures("4.0.0")).toEqual([]);
});

test("a reporter's own cure is quoted where the others only asked", async () => {
  const cure = "I figured out that RING_DEPTH was missing on the second node, and it works now.";
  const { paste } = await archive([
    [BO, "Did you install it from source, and do you have that file on all of the nodes?"],
    [undefined, `Hi Bo,\n\nThanks for the tips.\n\n${cure}`],
  ]);
  expect((await paste(crash("3.1.2"))).reply).toContain(`> ${cure}`);
});

test("a thread with no address and no answer is not mentioned", async () => {
  const replyOf = async (url) => (await (await archive([], url)).paste(crash("3.1.2"))).reply;
  expect(await replyOf(CITED_POST)).toContain("Crash in send");
  expect(await replyOf(null)).not.toContain("Crash in send");
});

test("a maintainer chooses the earlier thread of a paste, or rules it out", async () => {
  const { id, paste, post } = await archive([[BO, ANSWER]]);
  const vague = "Our job dies when it has many peers.";
  expect((await paste(vague)).reply).not.toContain(ANSWER);
  expect((await paste(vague, { sameAs: id })).reply).toMatch(
    /same problem as in.*Crash in send.*> The ring/s,
  );
  const { reply, threads } = await paste(crash("3.1.2"), { unlike: [id] });
  expect(reply).not.toContain("Crash in send");
  expect(threads).toMatchObject([{ id, verdict: "alike", confident: false }]);
  expect((await post(vague, { sameAs: id + 50 })).status).toBe(404);
});

test("a maintainer chooses the fix of a paste, or dismisses a candidate", async () => {
  const { db, paste, post } = await archive([]);
  await addRepo(db, REPO, leakProject(scratchFolder()).git.dir);
  const text = `Crash with cached datatypes\n\nWe run Open MPI 3.1.2.\n\n#0  0x00007f00aa01 in pml_ucx_cache_put (type=7) at pml_ucx_cache.c:3`;
  expect((await paste(text)).fixes).toMatchObject([{ number: 10, confident: false }]);
  const chosen = await paste(text, { fix: `${REPO}#11` });
  expect(chosen.fixes).toMatchObject([{ number: 10, confident: true }]);
  expect(chosen.reply).toMatch(/The fix is:.*pull\/10.*upgrade to Open MPI 3\.1\.5/s);
  expect((await paste(text, { dismissed: [`${REPO}#10`] })).fixes).toEqual([]);
  expect((await post(text, { fix: "tomorrow" })).status).toBe(400);
});

test("the reply names the commit that cites the earlier thread, and not a guess, as the page does", async () => {
  const { db, id, paste } = await archive(
    [],
    "https://lists.example.org/pipermail/users/2021-March/000777.html",
  );
  const { git } = leakProject(scratchFolder());
  const commit = git.commit(
    "Lengthen the ring\n\nFixes https://lists.example.org/pipermail/users/2021-March/000777.html",
    {
      "opal/ring.c": "lengthen();",
    },
  );
  await addRepo(db, REPO, git.dir);
  const { reply, fixes, threads } = await paste(`Release cached datatypes in pml/ucx\n\n${crash("3.1.2")}`);
  expect([fixes[0].basis, threads[0].id]).toEqual(["likely", id]);
  expect(reply).toContain(`/commit/${commit.slice(0, 7)}`);
});
