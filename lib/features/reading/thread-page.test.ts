import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { callApi } from "@/lib/server/api/testing/call-api";
import { scratchDatabase } from "@/lib/store/db/testing/scratch";
import { importText, mail } from "@/lib/services/import/testing";
import { loadThreadDetail } from "@/lib/services/threads/load-detail";
import { toThreadPage } from "./thread-page";

const TRACE = `#0  0x00007f01 in raise () from /lib64/libc.so.6
#1  0x00007f02 in pack_halo (buffer=0x0,
    count=4) at halo.c:12
#2  0x00007f03 in pack_halo (buffer=0x0, count=8) at halo.c:20`;

async function pageOf(mails) {
  const db = await scratchDatabase();
  const { threadId } = await importText(db, mails);
  return { db, page: toThreadPage(await loadThreadDetail(db, threadId)) };
}

test("each frame has the line that prints it, and the snippet leaves out what is quoted", async () => {
  const { page } = await pageOf(mail({ id: "a", body: `> Does it crash?\nYes, here:\n${TRACE}` }));
  expect(page.traces[0].frames.map(({ at, noise }) => [at, noise])).toEqual([
    [3, true],
    [4, false],
    [6, false],
  ]);
  expect(page.messages[0].snippet).toMatch(/^Yes, here: #0 .*…$/);
});

test("a cited issue is told from a cited PR by its address", async () => {
  const body = "See https://github.com/example/mpi/issues/12 and https://github.com/example/mpi/pull/1";
  expect((await pageOf(mail({ id: "a", body }))).page.citedIssues).toEqual(["example/mpi#12"]);
});

test("frames that are printed outermost first have their lines too", async () => {
  const body = `Fatal error in PMPI_Init: Other MPI error, error stack:
MPIR_Init_thread(493): Initialization failed
MPID_Init(419).......: channel initialization failed
MPID_Init(550).......: no port`;
  const { page } = await pageOf(mail({ id: "a", body }));
  expect(page.traces[0].frames.slice(0, 3).map(({ at }) => at)).toEqual([4, 3, 2]);
});

test("a finding in a gzipped attachment leads to its line there", async () => {
  const log = gzipSync("starting\n\nmpirun --mca btl tcp,self ./ring\n").toString("base64");
  const file =
    'Content-Type: application/gzip\nContent-Disposition: attachment; filename="run.log.gz"\nContent-Transfer-Encoding: base64';
  const body = `--part\n\nThe log of Open MPI is attached.\n--part\n${file}\n\n${log}\n--part--`;
  const { db, page } = await pageOf(
    mail({ id: "a", body, headers: { "Content-Type": "multipart/mixed; boundary=part" } }),
  );
  const { message, attachment, line } = page.findings.find(({ kind }) => kind === "param");
  const answer = await callApi(
    db,
    "GET",
    `/messages/${message}/attachments/${attachment}/lines?from=${line}&count=1`,
  );
  expect(answer.body.lines).toEqual([{ text: "mpirun --mca btl tcp,self ./ring" }]);
  for (const path of [
    "/messages/99/lines",
    "/messages/99/blocks",
    `/messages/${message}/attachments/5/lines`,
  ])
    expect((await callApi(db, "GET", path)).status).toBe(404);
});
