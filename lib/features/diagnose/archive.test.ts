import { expect, test } from "vitest";
import { callApi } from "@/lib/server/api/testing/call-api";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing/mail";
import { inventedMpi, REPO } from "@/lib/services/source/testing/project";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";

const FRAMES = ["mca_btl_tcp_push", "mca_btl_tcp_flush", "mca_pml_ob1_send", "PMPI_Send"];
const crash = (version) =>
  `My job ends in a segmentation fault with Open MPI ${version}:\n\n${FRAMES.map((name, at) => `#${at}  0x00007f00aa0${at} in ${name} () from /usr/lib/libmpi.so.40`).join("\n")}`;
const ANSWER = "The ring is too short for that many peers. You can lengthen it with --mca btl_old_retries 9";
const POST = "https://lists.example.org/pipermail/users/2019-March/000777.html";
const BO = "Bo Lind <bo@example.org>";

/** An invented thread: the report, and then each reply as its sender and its text. */
async function archive(replies, url = POST, lead = "") {
  const db = await scratchDatabase();
  await importText(db, [
    mail({
      id: "q",
      subject: "Crash in send",
      body: lead + crash("3.1.2"),
      headers: { "Archived-At": url && `<${url}>` },
    }),
    ...replies.map(([from, body], at) =>
      mail({ id: at, parent: "q", date: `2019-04-0${at + 1}`, from, body }),
    ),
  ]);
  const post = (text, choices) => callApi(db, "POST", "/diagnose", { text, ...choices });
  return { db, id: threadIdOf(db, "q"), post, paste: async (...given) => (await post(...given)).body };
}

test("an answer that nobody confirmed is quoted in its writer's name, after our own advice", async () => {
  const { db, paste } = await archive([[BO, ANSWER]]);
  await addRepo(db, REPO, inventedMpi(scratchFolder()).dir);
  const { reply } = await paste(crash("3.1.2"));
  expect(reply).toContain(
    `may differ in your case, and nobody confirmed the answer. Bo Lind wrote there:\n\n> ${ANSWER}\n`,
  );
  expect(reply).toMatch(/crash is inside Open MPI.*> The ring.*still happens with/s);
  expect(reply).not.toContain("no setting");
  expect((await paste(crash("4.0.0"))).reply).toMatch(
    /about Open MPI 3\.1\.2:\n\n> The ring.*no setting `btl_old_retries`.*was 3\.1\.3/s,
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
  expect(await replyOf(POST)).toContain("Crash in send");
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
  const { db, id, paste } = await archive([]);
  const { git } = leakProject(scratchFolder());
  const commit = git.commit(`Lengthen the ring\n\nFixes ${POST}`, {
    "opal/ring.c": "lengthen();",
  });
  await addRepo(db, REPO, git.dir);
  const { reply, fixes, threads } = await paste(`Release cached datatypes in pml/ucx\n\n${crash("3.1.2")}`);
  expect([fixes[0].basis, threads[0].id]).toEqual(["likely", id]);
  expect(reply).toContain(`/commit/${commit.slice(0, 7)}`);
});

test("another reply is quoted if the last only takes leave, but none whose advice failed", async () => {
  const leave = [
    "Cy Moss <cy@example.org>",
    "Feel free to write to me if you want more, since I think that I can help.",
  ];
  const replyTo = async (...replies) => (await (await archive(replies)).paste(crash("3.1.2"))).reply;
  const thanks = [undefined, "Thanks, Cy."];
  expect(await replyTo([BO, ANSWER], leave, thanks)).toContain(ANSWER);
  expect(await replyTo([BO, ANSWER], [undefined, "No luck, it still fails."], leave, thanks)).not.toContain(
    ANSWER,
  );
});

test("a crash that was solved with no fix is not called a bug, and the writer of a patch gets no old answer", async () => {
  const cure = "Your program has to end RING_LIST with a null pointer, or the library reads past it.";
  const { paste } = await archive([
    [BO, `${cure} You need to allocate one more entry for that.`],
    [undefined, "Thanks, that fixed it."],
  ]);
  const { cause, reply } = await paste(crash("3.1.2"));
  expect([cause.kind, reply.includes(cure), reply.includes("a bug")]).toEqual(["unknown", true, false]);
  expect((await paste(crash("3.1.2"), { unlike: [1] })).cause.kind).toBe("mpi");
  expect((await paste(`${crash("3.1.2")}\n\nThe attached patch mends it.`)).reply).not.toContain(cure);
});

test("a commit that cites the thread counts once, in the project that made it and for the reporter's series", async () => {
  const { db, id } = await archive([]);
  const { git } = leakProject(scratchFolder());
  const onMain = git.commit(`Lengthen the ring\n\nFixes ${POST}`, { "opal/ring.c": "lengthen();" });
  git.on("v3.0.x").commit(`Make the old ring longer\n\nFixes ${POST}`, { "opal/old_ring.c": "grow();" });
  await addRepo(db, "openpmix/prrte", git.on("main").dir);
  await addRepo(db, REPO, git.dir);
  const { fixCommits } = (await callApi(db, "GET", `/threads/${id}/diagnosis`)).body;
  expect(fixCommits.map(({ repo, commit }) => [repo, commit])).toEqual([[REPO, onMain]]);
});

test("an answer that the next writer refutes is not quoted, nor what is only about the first reporter's case", async () => {
  const replyTo = async (...replies) => (await (await archive(replies)).paste(crash("3.1.2"))).reply;
  const refusal = ["Cy Moss <cy@example.org>", "Unfortunately that did not help on my nodes."];
  expect(await replyTo([BO, ANSWER], refusal)).not.toContain(ANSWER);
  const own = "You need to check the count of RING_SLOTS, since the library reads it on node7.";
  const { paste } = await archive([[BO, `${ANSWER}.\n\n${own}`]], POST, "It is on node7. ");
  expect((await paste(`It is on node7. ${crash("3.1.2")}`)).reply).toContain(own);
  const { reply } = await paste(crash("3.1.2"));
  expect([reply.includes(ANSWER), reply.includes(own)]).toEqual([true, false]);
});

test("the thread whose fix is known stands for its problem, beside a closer one with none", async () => {
  const { db, id, paste } = await archive([
    [BO, "We will see."],
    [BO, `This is fixed by https://github.com/${REPO}/pull/10.`],
  ]);
  await addRepo(db, REPO, leakProject(scratchFolder()).git.dir);
  const again = (version) => `Doorbell trouble\n\nThe doorbell rings. ${crash(version)}`;
  await importText(db, [
    mail({
      id: "twin",
      subject: "Doorbell trouble",
      date: "2021-05-05",
      from: "Di Roe <di@example.org>",
      body: again("3.1.2"),
    }),
    mail({
      id: "hint",
      parent: "twin",
      date: "2021-05-06",
      from: BO,
      body: "You could try another compiler.",
    }),
    mail({
      id: "done",
      parent: "hint",
      date: "2021-05-07",
      from: "Di Roe <di@example.org>",
      body: "Thanks, that fixed it.",
    }),
  ]);
  const { threads, reply } = await paste(again("3.1.2"));
  expect(threads[0]).toMatchObject({ id, verdict: "same", remedy: { fixes: [{ name: `${REPO}#10` }] } });
  expect(reply).toMatch(/pull\/10.*3\.1\.5/s);
  expect((await paste(again("3.1.5"))).threads[0]).toMatchObject({ id, verdict: "regression" });
});

test("a commit that a reply calls the fix leads to its PR, and one that it blames does not", async () => {
  const { git, fix } = leakProject(scratchFolder());
  const fixesAfter = async (body) => {
    const { db, id } = await archive([[BO, body]]);
    await addRepo(db, REPO, git.dir);
    return (await callApi(db, "GET", `/threads/${id}/diagnosis`)).body.fixes.filter(
      ({ confident }) => confident,
    );
  };
  expect(await fixesAfter(`This is fixed in ${fix}.`)).toMatchObject([{ number: 10, basis: "said" }]);
  expect(await fixesAfter(`This was introduced by the fix in ${fix}.`)).toEqual([]);
});

test("a private mail is not quoted, nor an address in a public one", async () => {
  const db = await scratchDatabase();
  const text = `${ANSWER} and then write to cy@example.org about it.`;
  await importText(db, [
    mail({ id: "q", subject: "Crash in send", body: crash("3.1.2") }),
    mail({ id: "a", parent: "q", date: "2019-04-01", from: BO, body: text, list: null }),
  ]);
  expect((await callApi(db, "POST", "/diagnose", { text: crash("3.1.2") })).body.reply).not.toContain(
    "The ring",
  );
  expect((await (await archive([[BO, text]])).paste(crash("3.1.2"))).reply).toContain(
    "write to [address] about it",
  );
});

test("a dismissed fix makes no regression and is not quoted, and a held one leaves no answer to try", async () => {
  const { db, id, paste, post } = await archive([
    [
      BO,
      `The ring was too short for that many peers, and this is fixed by https://github.com/${REPO}/pull/11.`,
    ],
  ]);
  await addRepo(db, REPO, leakProject(scratchFolder()).git.dir);
  const dismissed = [`${REPO}#10`];
  const fresh = await paste(crash("3.1.5"), { dismissed });
  expect(fresh.threads).toMatchObject([{ verdict: "same", remedy: { fixes: [] } }]);
  expect(fresh.reply).not.toContain("regression");
  expect((await paste(crash("3.1.2"), { dismissed: [`${REPO}#11`] })).reply).not.toMatch(/pull\/1[01]/);
  const { reply } = await paste(crash("3.1.5"), { sameAs: id });
  expect([
    reply.includes("a regression, or another bug"),
    /> The ring|whether that helps/.test(reply),
  ]).toEqual([true, false]);
  expect((await post("It dies.", { fix: `https://github.com/${REPO}/issues/9` })).status).toBe(400);
});

test("the setting that the reporter confirms is the cure, and the reply that proposed it the answer", async () => {
  const pinning = "I think that it is the pinning, so please try to run with --mca mpi_leave_pinned 0";
  const { paste } = await archive(
    [
      [BO, pinning],
      ["Cy Moss <cy@example.org>", ANSWER],
      [undefined, "Thanks a lot. The option --mca mpi_leave_pinned 0 works, and that fixed it."],
    ],
    POST,
    "It works with --mca btl ^openib, though slowly.\n\n",
  );
  const { cause } = await paste(crash("3.1.2"));
  expect(cause.advice.find(({ basis }) => basis === "cure").setting).toBe("--mca mpi_leave_pinned 0");
  expect(cause.advice.find(({ basis }) => basis === "answer").text).toBe(pinning);
});
