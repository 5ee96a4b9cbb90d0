import { join } from "node:path";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { mail } from "@/lib/services/import/testing/mail";
import { ARCHIVE, gdbTrace, QUEUE_FRAMES, signalDump } from "@/lib/features/match/testing/reports";
import { expect, test, visit } from "./support/app";
import { expectAccessible } from "./support/axe";
import { panel } from "./support/threads";

test("a pasted crash finds the earlier thread with its workaround and fix, and a new one finds nothing", async ({
  app,
  page,
  request,
}) => {
  await app.import(ARCHIVE.join(""));
  const actions = [
    { kind: "link", url: "example/mpi#7", role: "fix" },
    { kind: "workaround", text: "--mca btl tcp,self" },
    { kind: "resolve", resolution: "fixed" },
  ];
  await request.post("/api/v1/actions", { data: { query: "subject:tide", actions } });

  await visit(page, "/match");
  const box = page.getByLabel("Report or log");
  await box.fill(gdbTrace(["mca_btl_sm_drain_ring", "mca_btl_sm_component_progress"]));
  const card = panel(page, "Same problem");
  await expect(card).toContainText("Tide model dies at step 40");
  await expect(panel(page, "What to try")).toContainText("--mca btl tcp,self");
  await expect(panel(page, "Answer")).toContainText("With a clone of Open MPI");
  await card.getByText("Why it matched").click();
  await expect(
    card.getByRole("row", { name: "mca_btl_sm_drain_ring mca_btl_vader_drain_ring" }),
  ).toBeVisible();
  const reply = page.getByLabel("Draft reply");
  await expect(reply).toHaveValue(/--mca btl tcp,self/);
  expect(await reply.evaluate((field) => field.scrollHeight - field.clientHeight), "hidden lines").toBe(0);
  await reply.fill("In my own words.");
  await page.getByRole("button", { name: /^Evidence/ }).click();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await card.getByRole("link", { name: "Tide model dies at step 40" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Tide model");
  await page.goBack();
  await expect(reply).toHaveValue("In my own words.");

  const held = new Promise((resolve) => page.route("**/api/v1/diagnose", resolve, { times: 1 }));
  await box.fill(signalDump("h9", ["mca_coll_ring_shift"]));
  await expect(page.getByText("Diagnosing…")).toBeVisible();
  await expect(card).toHaveCount(0);
  await (await held).continue();
  await expect(page.getByText("No earlier thread is clearly")).toBeVisible();
  await expect(page.getByText("Same problem")).toHaveCount(0);

  const before = await box.inputValue();
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(21e6)], "huge.log"));
    data.setData("text", "x".repeat(10_000_001));
    return data;
  });
  const refusal = page.getByRole("main").getByRole("alert");
  await box.dispatchEvent("drop", { dataTransfer });
  await expect(refusal).toContainText("huge.log is over the limit");
  await box.evaluate(
    (field, clipboardData) =>
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    dataTransfer,
  );
  await expect(refusal).toContainText("The paste is over the limit");
  await expect(box).toHaveValue(before);
});

test("a recurrence shows among the signatures, and becomes a duplicate with one click", async ({
  app,
  page,
  request,
}) => {
  const again = mail({
    id: "again",
    subject: "Crash again",
    date: "2021-01-01",
    body: gdbTrace(QUEUE_FRAMES),
  });
  await app.import([...ARCHIVE, again].join(""));
  await request.post("/api/v1/actions", {
    data: { query: "subject:tide", actions: [{ kind: "link", url: "example/mpi#7" }] },
  });
  await visit(page, "/signatures");
  await page
    .getByRole("row", { name: /mca_btl_sm_drain_ring/ })
    .getByRole("link", { name: /Crash again/ })
    .click();
  await expect(panel(page, "Same problem")).toContainText(/Tide model dies at step 40.*example\/mpi#7/);
  await panel(page, "Same problem")
    .getByRole("button", { name: /^Duplicate of this/ })
    .click();
  await expect
    .poll(async () => (await app.cli("search", "resolution:duplicate")).threads.map(({ subject }) => subject))
    .toEqual(["Crash again"]);
});

test("on Match, a key links or dismisses a candidate, and a click answers from another thread", async ({
  app,
  page,
}) => {
  await app.import(
    mail({
      id: "ask",
      subject: "Cached datatypes pile up",
      body: "Our cached datatypes pile up in every rank.",
    }) +
      mail({
        id: "answer",
        parent: "ask",
        date: "2019-03-05",
        from: "Bo Lind <bo@example.org>",
        body: "You need to call MPI_Type_free on each of them after its last use.",
      }),
  );
  await app.cli("upstream", "add", "open-mpi/ompi", "--git", leakProject(join(app.folder, "clone")).git.dir);
  await visit(page, "/match");
  const box = page.getByLabel("Report or log");
  const reply = page.getByLabel("Draft reply");
  await box.fill(
    "Crash with cached datatypes\n\nWe run Open MPI 3.1.2.\n\n#0  0x00007f00aa01 in pml_ucx_cache_put (type=7) at pml_ucx_cache.c:3",
  );
  await expect(reply).toHaveValue(/This may be the fix/);
  await box.blur();
  await page.keyboard.press("L");
  await expect(reply).toHaveValue(/The fix is:/);
  await page.getByRole("button", { name: "Undo my choices" }).click();
  await expect(reply).toHaveValue(/This may be the fix/);
  await page.keyboard.press("D");
  await expect(reply).not.toHaveValue(/pull\/10/);
  await expectAccessible(page);

  await panel(page, "Seen before")
    .getByRole("button", { name: /^Answer from/ })
    .click();
  await expect(reply).toHaveValue(/Bo Lind wrote there:\n\n> You need to call MPI_Type_free/);
  await page.getByRole("button", { name: /^Not the same/ }).click();
  await expect(reply).not.toHaveValue(/MPI_Type_free/);
});
