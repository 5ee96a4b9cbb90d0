import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { rawQuery } from "@/lib/store/db/query";
import { callApi } from "@/lib/server/api/testing/call-api";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";
import { getThread } from "@/lib/store/threads/threads";
import { runJob } from "@/lib/services/jobs/run-job";
import { removeSourceJob } from "./remove-source";
import { decide } from "@/lib/features/triage/decide";
import { importFiles } from "@/lib/services/import/import-files";
import { Spool } from "@/lib/services/import/spool";
import { importText, mail, threadIdOf } from "@/lib/services/import/testing";
import { day, manyMails } from "@/lib/services/import/testing/archives";
import { found, MAINTAINER, snapshot } from "@/lib/services/import/testing/snapshot";

const get = async (db, path) => (await callApi(db, "GET", path)).body;
const act = (db, id, action) => decide(db, MAINTAINER, { threads: [{ id }], actions: [action] });
const spooled = (db) => readdirSync(join(db.dataDir, "uploads"));

/** Calls an endpoint that starts a job, and gives the job's result. */
async function resultOf(db, ...call) {
  const { status, body } = await callApi(db, ...call);
  expect([status, body.detail]).toEqual([202, undefined]);
  const job = await get(db, `/jobs/${body.id}?wait=60`);
  expect(job).toMatchObject({ state: "done", error: null });
  return job.result;
}

async function formOf(files) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append("files", new Blob([content]), name);
  const encoded = new Response(form);
  return [new Uint8Array(await encoded.arrayBuffer()), Object.fromEntries(encoded.headers)];
}

describe("uploads", () => {
  test("a folder is one import, named after it, and leaves nothing behind", async () => {
    const db = await scratchDatabase();
    const form = await formOf({
      "users/März.txt.gz": gzipSync(manyMails(8).join("")),
      "users/../../reply.eml": mail({ id: "r", parent: "m0" }),
      "users/leer ü.txt": "",
      "users/cur/1": mail({ id: "r", parent: "m0" }),
      "users/tmp/2": mail({ id: "unfinished" }),
    });
    expect(await resultOf(db, "POST", "/imports", ...form)).toMatchObject({
      source: "users",
      added: 9,
      skippedFiles: [{ file: "users/leer ü.txt" }],
    });
    expect(await get(db, "/stats")).toEqual({ threads: 2, messages: 9, quarantined: 0, outdated: 0 });
    expect(spooled(db)).toEqual([]);
  });

  test("files that share no folder are counted in the job's title", async () => {
    const db = await scratchDatabase();
    await resultOf(db, "POST", "/imports", ...(await formOf({ a: mail({ id: "a" }), b: mail({ id: "b" }) })));
    expect((await get(db, "/jobs")).jobs).toMatchObject([{ label: "Import 2 files" }]);
  });

  test("a form that breaks off or holds no file is refused, and imports nothing", async () => {
    const db = await scratchDatabase();
    const [body, headers] = await formOf({ a: mail({ id: "a" }), b: manyMails(50).join("") });
    const cut = await callApi(db, "POST", "/imports", body.subarray(0, body.length >> 1), headers);
    expect([cut.status, cut.body.detail]).toEqual([400, expect.stringContaining("broke off")]);
    expect((await callApi(db, "POST", "/imports", ...(await formOf({})))).status).toBe(400);
    expect(
      (await callApi(db, "POST", "/imports", body, { "content-type": "multipart/form-data" })).status,
    ).toBe(400);
    expect([spooled(db), await get(db, "/jobs")]).toEqual([[], { jobs: [] }]);
  });

  test("one that cannot be written is the server's fault, and says where", async () => {
    const db = await scratchDatabase();
    writeFileSync(join(db.dataDir, "uploads"), "");
    for (const sent of [[Buffer.from(mail({ id: "a" }))], await formOf({ a: mail({ id: "a" }) })]) {
      const { status, body } = await callApi(db, "POST", "/imports", ...sent);
      expect([status, body.detail]).toEqual([
        500,
        expect.stringMatching(/^The server cannot write to .*uploads: part of its path is a file/),
      ]);
    }
  });

  test("two lists' files of one name are two sources, and each cut one waits for its own whole copy", async () => {
    const db = await scratchDatabase();
    const name = "2019-March.txt.gz";
    const upload = (bytes) => resultOf(db, "POST", `/imports?name=${name}`, bytes);
    const users = manyMails(60).join("");
    const devel = gzipSync(manyMails(1)[0].replace("<users.", "<devel.") + mail({ id: "d", list: "devel" }));
    expect(await upload(gzipSync(users).subarray(0, 4000))).toMatchObject({ source: name, quarantined: 1 });
    for (const added of [1, 0]) expect(await upload(devel)).toMatchObject({ source: `${name} (2)`, added });
    expect((await get(db, "/quarantine")).total).toBe(1);
    // A server may pack the file anew for each download.
    expect(await upload(gzipSync(users, { level: 1 }))).toMatchObject({ source: name, quarantined: 0 });
    expect((await get(db, "/quarantine")).total).toBe(0);
  });

  test("each limit is refused by name", async () => {
    const spool = () => new Spool(scratchFolder(), { bytes: 1024, files: 1 });
    await expect(spool().add("a", [new Uint8Array(1025)])).rejects.toThrow("limit of 1 KB");
    const full = spool();
    await full.add("a", []);
    await expect(full.add("b", [])).rejects.toThrow("limit of 1 files");
  });

  test("pasted text leads to its thread", async () => {
    const db = await scratchDatabase();
    const { threadId } = await resultOf(db, "POST", "/imports/text", {
      text: "Our solver stalls in the third allreduce.",
    });
    expect(getThread(db.sql, threadId)).toMatchObject({
      subjectOrigin: "derived",
      startedAt: null,
    });
    expect((await callApi(db, "POST", "/imports/text", { text: " \n" })).status).toBe(400);
  });
});

describe("the quarantine", () => {
  const whole = gzipSync(manyMails(40).join(""));
  const importBytes = (db, name, content) => importFiles(db, [{ name, content }], { source: "test" });

  test("keeps an entry once, until it is discarded", async () => {
    const db = await scratchDatabase();
    for (let time = 0; time < 2; time++) await importBytes(db, "cut.gz", whole.subarray(0, 900));
    expect(await resultOf(db, "POST", "/quarantine/1/retry")).toMatchObject({ added: 0, quarantined: 1 });
    expect(await get(db, "/quarantine")).toMatchObject({
      total: 1,
      entries: [{ file: "cut.gz", size: 900, source: "test" }],
    });
    const { headers } = await callApi(db, "GET", "/quarantine/1/download");
    expect(headers.get("content-disposition")).toContain('attachment; filename="cut.gz"');
    expect((await callApi(db, "DELETE", "/quarantine/1")).status).toBe(200);
    expect((await callApi(db, "DELETE", "/quarantine/1")).status).toBe(404);
  });

  test("lets go of a cut copy for a longer one, and not for another file of its name", async () => {
    const db = await scratchDatabase();
    const files = async () => (await get(db, "/quarantine")).entries.map(({ file }) => file);
    await importBytes(db, "short.gz", whole.subarray(0, 900));
    await importBytes(db, "short.gz", gzipSync(manyMails(50).slice(5).join("")));
    expect(await files()).toEqual(["short.gz"]);
    await importBytes(db, "longer.gz", whole.subarray(0, 1800));
    expect(await files()).toEqual(["longer.gz"]);
  });

  test("lets go of what a retry can read", async () => {
    const db = await scratchDatabase();
    const original = { format: "mail", bytes: Buffer.from(mail({ id: "a" })) };
    // As an older version would have left it.
    await importFiles(db, [{ name: "a.eml", original: { ...original, format: "unknown" } }], {
      source: "test",
    });
    await db.write(({ sql }) => sql.run(rawQuery`UPDATE Quarantined SET format = 'mail'`));
    expect(await resultOf(db, "POST", "/quarantine/1/retry")).toMatchObject({ added: 1, quarantined: 0 });
    expect((await get(db, "/quarantine")).total).toBe(0);
  });

  test("keeps a cut file when one message of it is retried", async () => {
    const db = await scratchDatabase();
    const original = { format: "unknown", bytes: Buffer.from(mail({ id: "a" })) };
    const files = [
      { name: "cut.gz", original },
      { name: "cut.gz", content: whole.subarray(0, 20) },
    ];
    await importFiles(db, files, { source: "test" });
    await db.write(({ sql }) =>
      sql.run(rawQuery`UPDATE Quarantined SET format = 'mail' WHERE format = 'unknown'`),
    );
    const { id } = await db.prisma.quarantined.findFirst({ where: { format: "mail" } });
    expect(await resultOf(db, "POST", `/quarantine/${id}/retry`)).toMatchObject({ added: 1 });
    expect((await get(db, "/quarantine")).entries).toMatchObject([{ file: "cut.gz", size: 20 }]);
  });

  test.each([
    ["paste", (text) => ["/imports/text", { text }]],
    ["upload with no name", (text) => ["/imports", Buffer.from(text), { "content-type": "text/plain" }]],
  ])("keeps one %s when the next is read", async (_, request) => {
    const db = await scratchDatabase();
    expect(await resultOf(db, "POST", ...request('{"post_stream": {'))).toMatchObject({ quarantined: 1 });
    expect(await resultOf(db, "POST", ...request(mail({ id: "a" })))).toMatchObject({ added: 1 });
    expect((await get(db, "/quarantine")).total).toBe(1);
  });
});

test("removing a source names the decisions that would go, and keeps what another source holds", async () => {
  const [db, clean] = [await scratchDatabase(), await scratchDatabase()];
  const kept = [
    mail({ id: "b", parent: "a", date: day(1) }),
    mail({ id: "shared", list: null, headers: { "Content-Type": null } }),
  ];
  await importText(
    db,
    [mail({ id: "a" }), mail({ id: "shared" }), mail({ id: "gone", body: "zebra" }), ...manyMails(60)],
    { source: "mistake" },
  );
  for (const one of [db, clean]) await importText(one, kept);
  await act(db, threadIdOf(db, "a"), { kind: "tag", tag: "pml/ucx" });
  await act(db, (await found(db, "zebra"))[0], { kind: "resolve", resolution: "answered" });

  const removal = {
    messages: 62,
    keptMessages: 1,
    threads: 16,
    decisionCount: 1,
    decisions: [{ subject: "Report gone", text: "the resolution answered" }],
  };
  expect(await get(db, "/sources/1/removal")).toMatchObject(removal);
  expect(await callApi(db, "DELETE", "/sources/1")).toMatchObject({ status: 409, body: { removal } });
  expect(await resultOf(db, "DELETE", "/sources/1?confirm=true")).toEqual({
    source: "mistake",
    removed: 62,
    kept: 1,
  });

  expect(snapshot(db)).toEqual(snapshot(clean));
  expect([await found(db, "tag:pml/ucx"), await found(db, "zebra")]).toEqual([
    await found(db, "id:b@example.org"),
    [],
  ]);
  expect(await get(db, "/sources")).toMatchObject({ sources: [{ name: "test", messages: 2 }] });
  const highest = db.sql.get(rawQuery`SELECT seq FROM sqlite_sequence WHERE name = 'Thread'`).seq;
  expect((await importText(db, mail({ id: "gone" }))).threadId).toBe(highest + 1);
});

test("removing a source says that it is unfollowed, and which duplicates lose their original", async () => {
  const db = await scratchDatabase();
  await importText(db, mail({ id: "original" }), { source: "followed" });
  await importText(db, mail({ id: "again" }));
  const url = "https://lists.example.org/pipermail/users/";
  await db.write(({ prisma }) => prisma.follow.create({ data: { sourceId: 1, url, isTrusted: false } }));
  await act(db, 2, { kind: "duplicate", of: 1 });
  expect(await get(db, "/sources/1/removal")).toMatchObject({
    unfollows: url,
    duplicateCount: 1,
    duplicates: [{ threadId: 2, subject: "Report again" }],
  });
  expect(await get(db, "/sources/2/removal")).toMatchObject({ unfollows: null, duplicates: [] });
});

test("removing a source during its import stops the import, and leaves nothing of it", async () => {
  const db = await scratchDatabase();
  async function* files() {
    yield { name: "first", content: Buffer.from('{"post_stream": {') };
    await runJob(db.dataDir, removeSourceJob, {
      actor: MAINTAINER,
      label: "Remove",
      input: { id: 1, mayLoseDecisions: false },
    });
    yield { name: "second", content: Buffer.from(mail({ id: "a" })) };
  }
  await expect(importFiles(db, files(), { source: "test" })).rejects.toThrow("removed during its import");
  expect([await get(db, "/sources"), await get(db, "/stats")]).toMatchObject([
    { sources: [] },
    { messages: 0, quarantined: 0 },
  ]);
});

test("what is old and untouched is archived, and new mail brings it back", async () => {
  const db = await scratchDatabase();
  await importText(
    db,
    ["old", "triaged", "revived"].map((id, days) => mail({ id, date: day(days) })),
  );
  await importText(db, mail({ id: "recent", parent: "revived", date: day(400) }));
  await importText(db, mail({ id: "elsewhere" }), { source: "other" });
  await act(db, 2, { kind: "note", text: "Ask again." });

  expect(await get(db, "/backlog?before=2020-01-01")).toEqual({ count: 2 });
  expect(
    await resultOf(db, "POST", "/backlog/archive", { before: "2020-01-01", source: "test" }),
  ).toMatchObject({ archived: 1 });
  expect(await found(db, "status:archived")).toEqual([1]);
  await importText(db, mail({ id: "late", parent: "old", date: new Date().toISOString() }));
  expect(getThread(db.sql, 1).status).toBe("new");
  expect(await get(db, "/backlog?before=2020-01-01&source=test")).toEqual({ count: 0 });
  expect((await callApi(db, "GET", "/backlog?before=2020-02-31")).status).toBe(400);
});
