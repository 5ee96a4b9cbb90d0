import { join } from "node:path";
import { mail } from "@/lib/services/import/testing";
import { leakProject } from "@/lib/services/upstream/testing/git-history";
import { startGithub } from "@/lib/services/upstream/testing/github-stand-in";
import { REPORTS } from "@/lib/services/upstream/testing/reports";
import { expect, test, visit } from "./support/app";
import { expectAccessible } from "./support/axe";
import { press } from "./support/inbox";
import { button, findThread, highlighted, openThread, panel } from "./support/threads";

const REPO = "open-mpi/ompi";
const RING = "opal/mca/btl/sm/btl_sm_ring.c";

test("from a clone and a crash to the release that has the fix", async ({ app, page, context }) => {
  const newer = mail({
    id: "newer",
    subject: "Still growing",
    body: `We run Open MPI 3.1.5, and it crashes.\n\nThe patch is https://github.com/${REPO}/pull/10`,
  });
  const ring = mail({
    id: "ring",
    subject: "The ring breaks",
    body: `We run Open MPI 4.0.1, and this crashes:

[n1:4021] ERROR: the shared ring of peer 7 could not be drained

#0  0x00007f00aa01 in mca_btl_sm_drain_ring (ring=7) at btl_sm_ring.c:3
#1  0x00007f00aa03 in main () at solver.c:9`,
  });
  await app.import([...Object.values(REPORTS), newer, ring].join(""));
  const { git, backport } = leakProject(join(app.folder, "clone"));
  git.on("v4.0.x").commit("Add the ring", {
    [RING]: `int mca_btl_sm_drain_ring(int ring)
{
    return drain(ring);
    opal_output(0, "ERROR: the shared ring of peer %d could not be drained", ring);
}`,
  });
  git.release("v4.0.1", "v4.0.x");
  git.on("main");

  await test.step("a folder that is no clone is refused, and a clone is indexed", async () => {
    await visit(page, "/settings/upstream");
    await page.getByLabel("Repository").fill(REPO);
    await page.getByLabel("Folder of its clone").fill(app.folder);
    await button(page, "Add clone").click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("not a git repository");
    await page.getByLabel("Folder of its clone").fill(git.dir);
    await button(page, "Add clone").click();
    await expect(page.getByRole("list", { name: "Indexed clones" })).toContainText("6 PRs");
  });

  await test.step("a suggested fix that the reporter's version has already says so", async () => {
    await openThread(page, "subject:Still");
    await expect(panel(page, "Already has")).toContainText("3.1.5, which already has this change");
    await page.keyboard.press("L");
    await expect(page.getByText("No candidate fix is shown")).toBeVisible();
  });

  await test.step("a frame opens the source around it, at the reporter's release", async () => {
    await openThread(page, "subject:ring");
    await button(page.getByRole("article"), "btl_sm_ring.c:3").click();
    await expect(highlighted(page)).toHaveText("return drain(ring);");
    await expect(page.getByRole("link", { name: "On GitHub" })).toHaveAttribute(
      "href",
      `https://github.com/${REPO}/blob/v4.0.1/${RING}#L3`,
    );
    await page.keyboard.press("Escape");
  });

  await test.step("the evidence lists an error once, with the code that prints it", async () => {
    await page.keyboard.press("v");
    await expect(panel(page, "Errors")).toContainText(/could not be drained.*btl_sm_ring\.c:4/);
    await expect(panel(page, "Other output")).toHaveCount(0);
  });

  await test.step("one key dismisses a candidate, and one links it as the fix", async () => {
    await openThread(page, "frame:pml_ucx_cache_put");
    const candidates = panel(page, "Candidate fixes");
    await expect(candidates).toContainText(/#10\?.*from 3.1.2 to 3.1.5/);
    await expect(candidates).not.toContainText("fixed in");
    await page.keyboard.press("D");
    await expect
      .poll(async () => (await findThread(page, "subject:Crash")).dismissedFixes)
      .toEqual([`${REPO}#10`]);
    await expect(page.getByRole("link", { name: `${REPO}#10?` })).toHaveCount(0);
    await page.keyboard.press("z");
    await expect(candidates).toContainText("#10?");
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    // A toast that is fading has too little contrast.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await press(page, "L c");
    await expect(panel(page, "Fix")).toContainText("Reported on 3.1.2, fixed in 3.1.5");
    const row = panel(page, "Pull requests").getByRole("row", { name: /^3\.1/ });
    await expect(row).toContainText(`v3.1.5${backport.slice(0, 7)}#11`);
    await expectAccessible(page);
  });

  await test.step("the reply that was copied knows of the link, and the issue form is filled in", async () => {
    const reply = await page.getByLabel("Draft reply").inputValue();
    expect(reply).toContain("3.1.5");
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(reply);
    await button(page, "File upstream").click();
    await expect(page.getByRole("menuitem", { name: REPO })).toHaveAttribute(
      "href",
      /issues\/new\?title=Crash.*mpirun/,
    );
  });

  await test.step("the picker finds a PR by its title, and the Fixes page lists the missed series", async () => {
    await openThread(page, "subject:older");
    await page.keyboard.press("l");
    await page.getByRole("dialog").getByRole("combobox").fill("cached datatypes");
    await page.getByRole("option", { name: /ompi#11/ }).click();
    await expect(panel(page, "Fix")).toContainText("no backport to 3.0 found");

    await visit(page, "/fixes");
    await expect(page.getByRole("article")).toHaveCount(2);
    await expectAccessible(page);
    await page.getByRole("link", { name: /^Missed/ }).click();
    await expect(page.getByRole("article")).toHaveText([/Memory grows/]);
    await page.getByRole("link", { name: "By release" }).click();
    await page.getByRole("combobox", { name: "Release" }).selectOption(`${REPO}@v3.1.5`);
    await expect(page).toHaveURL(/v3\.1\.5/);
    await expect(page.getByRole("article")).toHaveText([/Memory grows/, /Crash in the datatype cache/]);
  });
});

const online = test.extend({
  github: async ({}, provide) => {
    const github = await startGithub();
    await provide(github);
    await github.stop();
  },
  serverEnv: ({ github }, provide) =>
    provide({ MPI_TRIAGE_OFFLINE: "0", MPI_TRIAGE_GITHUB_API_URL: github.url }),
});

online(
  "a link fills in from GitHub, and its merge is offered for resolving",
  async ({ app, page, github }) => {
    github.set(`${REPO}#10`, { title: "Release <b>cached</b> datatypes" });
    await app.import(REPORTS.old);
    await openThread(page, "subject:older");
    await expect(panel(page, "Pull requests")).toContainText(`${REPO}#10cited`);
    expect(github.requests).toEqual([]);
    await button(page, `Link the cited ${REPO}#10 as the fix`).click();
    await expect(panel(page, "Pull requests")).toContainText("Release <b>cached</b> datatypesOpen PR");
    await button(page, "Mark as fix pending").click();

    github.set(`${REPO}#10`, { mergedAt: "2021-03-10T12:00:00Z" });
    await visit(page, "/settings/upstream");
    await button(page, "Refresh now").click();
    const offer = async () => (await (await page.request.get("/api/v1/threads/1/upstream")).json()).offer;
    await expect.poll(offer).toBe("resolve");
    expect((await openThread(page, "subject:older")).status).toBe("fix-pending");
    await expect(panel(page, "Pull requests")).toContainText("Merged 2021-03-10");
    await button(page, "Resolve as fixed").click();
    await expect.poll(async () => (await findThread(page, "subject:older")).resolution).toBe("fixed");
  },
);
