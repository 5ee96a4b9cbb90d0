import { mail } from "@/lib/services/import/testing/mail";
import { expect, test, visit } from "./support/app";
import { expectFound, press, rows } from "./support/inbox";
import { button, findThread, loadSamples, openThread, panel } from "./support/threads";

const FIRST_REPORT = 'subject:"large messages"';
const PR = "example/invented-mpi#412";

test.beforeEach(({ page }) => loadSamples(page));

const status = (page) => page.getByRole("group", { name: "Status" });

async function chooseFromMenu(page, name) {
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name }).click();
}

test("tags, links and notes show in the history, which undoes them", async ({ page }) => {
  await openThread(page, FIRST_REPORT);
  const [components, links, history] = ["Components", "Pull requests", "History"].map((name) =>
    panel(page, name),
  );

  await expect(components.getByRole("list", { name: "Suggested" })).toContainText("mca_pml_ucx_recv");
  await button(page, "Accept pml/ucx").click();
  await expect(components.getByRole("list", { name: "Confirmed" })).toHaveText("pml/ucx");
  await button(page, "Remove pml/ucx").click();
  await button(page, "Reject pml/ucx").click();
  await expect(components).toContainText("Rejected: pml/ucx");

  await button(page, `Link the cited ${PR} as the fix`).click();
  await expect(panel(page, "Fix").getByRole("link", { name: PR })).toBeVisible();
  await page.getByLabel(`Role of ${PR}`).click();
  await page.getByRole("menuitem", { name: "related" }).click();
  await expect(panel(page, "Answer").getByRole("link", { name: PR })).toBeHidden();
  await button(page, `Unlink ${PR}`).click();
  await expect(links.getByRole("list", { name: "Linked" })).toBeHidden();

  await button(page, "Add a note").click();
  await page.getByRole("textbox", { name: "Note" }).fill("Ask for the firmware version.");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(panel(page, "Private notes")).toContainText("Ask for the firmware version.");
  await expect(history.getByRole("listitem")).toHaveCount(7);

  await history.getByRole("button", { name: /^Undo/ }).first().click();
  await expect(panel(page, "Private notes").getByRole("listitem")).toHaveCount(0);
  await page.getByRole("button", { name: "Redo" }).click();
  await button(page, "Remove this note").click();
  await expect(panel(page, "Private notes").getByRole("listitem")).toHaveCount(0);
});

test("a duplicate shows the fix and the workaround of the earlier thread, which lists it", async ({
  page,
}) => {
  const earlier = await openThread(page, FIRST_REPORT);
  await button(page, `Link the cited ${PR} as the fix`).click();
  await page.keyboard.press("w");
  await page.getByRole("option", { name: /^UCX_RNDV_SCHEME=put_zcopy/ }).click();
  await expect(page.getByRole("link", { name: "Its message" })).toBeVisible();

  await openThread(page, 'subject:"new partition"');
  await page.keyboard.press("d");
  await page.getByRole("option", { name: earlier.subject }).click();
  const summary = panel(page, "Answer");
  await expect(panel(page, "Duplicate of")).toContainText(earlier.subject);
  await expect(panel(page, "Fix")).toContainText(PR);
  await expect(panel(page, "What to try")).toContainText("UCX_RNDV_SCHEME=put_zcopy");

  await summary.getByRole("link", { name: earlier.subject }).click();
  await expect(summary).toContainText(/Duplicates#\d+ Signal 11 on the new partition/);
});

test("a title, an assignee, a message as the workaround, and a fix elsewhere", async ({ page }) => {
  const { subject } = await openThread(page, "subject:subnets");
  await button(page, "Change the title").click();
  await page.getByRole("textbox", { name: "Title" }).fill("TCP picks a container bridge");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("TCP picks a container bridge");
  await expect(page.getByText(`Sent as “${subject}”`)).toBeVisible();

  await page.keyboard.press("m");
  await expect(page.getByRole("link", { name: /^Assigned to/ })).toBeVisible();
  await chooseFromMenu(page, "Record a workaround");
  await page.getByRole("option", { name: /^That address belongs/ }).click();
  await expect(panel(page, "Answer")).toContainText("WorkaroundThat address belongs to a container bridge.");

  await page.keyboard.press("r");
  await page.keyboard.press("e");
  await page.getByLabel("Product").fill("invented-driver");
  await page.getByLabel("First version with the fix").fill("2.1");
  await page.keyboard.press("Enter");
  await expect(status(page)).toHaveText("ResolvedFixed elsewhere");
  await expect(panel(page, "Answer")).toContainText("Fixed in invented-driver 2.1");
  await button(page, "Reopen").click();
  await expect(status(page)).toHaveText("Open");
  await expect(panel(page, "Fix")).toHaveCount(0);
});

test("a merged thread redirects, and a link follows a message that is split off", async ({ page }) => {
  const first = await findThread(page, FIRST_REPORT);
  const second = await openThread(page, 'subject:"core file"');
  const [living, merged] = [first.id, second.id].sort((a, b) => a - b);
  await chooseFromMenu(page, "Merge with");
  await page.getByRole("option", { name: first.subject }).click();
  await expect(page.getByRole("article")).toHaveCount(7);
  await expect(page).toHaveURL(`/threads/${living}`);

  const anchor = `#m${second.messages[0].id}-L2`;
  await visit(page, `/threads/${merged}${anchor}`);
  await expect(page).toHaveURL(`/threads/${living}${anchor}`);

  await chooseFromMenu(page, "Split");
  await page.getByRole("checkbox", { name: /32 MB from each rank/ }).check();
  await button(page, "Split off 1 message").click();
  await expect(page.getByRole("article")).toHaveCount(6);
  expect(await findThread(page, '"freed afterwards"')).toMatchObject({ messageCount: 1 });
  await page.keyboard.press("z");
  await expect(page.getByRole("article")).toHaveCount(7);

  const moved = second.messages[0].id;
  const split = { threads: [{ id: living }], actions: [{ kind: "split", messages: [moved] }] };
  await page.request.post("/api/v1/actions", { data: split, failOnStatusCode: true });
  await page.goto("about:blank");
  await visit(page, `/threads/${living}${anchor}`);
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(page.locator(anchor)).toHaveAttribute("aria-current", "location");
});

test("mail that arrives while a thread is open is announced, and resolving leaves it unseen", async ({
  app,
  page,
}) => {
  const { messages } = await openThread(page, FIRST_REPORT);
  const late = { id: "late", parent: messages[0].messageId, from: "Bo <bo@example.org>", date: new Date() };
  await app.import(mail(late));
  await button(page, "Accept pml/ucx").click();
  await expect(page.getByText("Mail has been added since")).toBeVisible();
  await page.keyboard.type("rf");
  await expect(status(page)).toContainText("New mail");
});

test("the inbox opens on our turn, and a thread is snoozed, targeted, corrected and resolved by its answer", async ({
  app,
  page,
}) => {
  const ago = (hours) => Date.now() - hours * 3_600_000;
  const bo = "Bo <bo@example.org>";
  await app.import(
    mail({
      id: "ask",
      subject: "Ring hangs",
      date: ago(9),
      body: "With Open MPI 4.0.1 our ring test hangs. Why?",
    }) +
      mail({
        id: "cure",
        parent: "ask",
        from: bo,
        date: ago(8),
        body: "Please try --mca btl tcp,self and tell us.",
      }) +
      mail({ id: "more", parent: "cure", date: ago(7), body: "It still hangs. What else can I try?" }),
  );
  await visit(page, "/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Needs us");
  await expect(rows(page).first()).toContainText("Ring hangs");
  await press(page, "h 3 d Enter");
  await expect(page.getByRole("link", { name: "Snoozed 1" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Hide 1 done" })).toBeVisible();

  await press(page, "z Enter");
  const version = page.getByRole("group", { name: "Version" });
  await expect(version).toContainText("Open MPI 4.0.1?");
  await press(page, "V 4 . 0 . 2 Enter b 5 . 0 ArrowDown Enter");
  await expect(version).toHaveText("Fails inOpen MPI 4.0.2");
  await expect(status(page)).toContainText("Blocks 5.0");

  await press(page, "Y s o l Enter");
  await page.getByRole("option", { name: /^Please try/ }).click();
  await expect(panel(page, "Outcome")).toContainText(/Solved.*Bo: Please try/);
  await press(page, "y");
  await expectFound(page, "status:resolved outcome:solved is:blocker target:5.0 -is:snoozed", ["Ring hangs"]);
  await openThread(page, "subject:Ring");
  await expect(status(page)).not.toContainText("Blocks");
  expect((await findThread(page, "subject:Ring")).workaround).toContain("--mca btl tcp,self");
});
