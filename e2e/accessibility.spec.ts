import { expect, test, visit } from "./support/app";
import { expectAccessible } from "./support/axe";
import { press, reports } from "./support/inbox";
import { routesOf } from "./support/routes";
import { loadSamples } from "./support/threads";

/** A value for each dynamic segment, by the folder that it is in. The samples and `reports` hold them all. */
const SEGMENTS = {
  threads: "1",
  problems: "1",
  frames: "mca_pml_ucx_recv",
  params: "pml",
};

const ROUTES = routesOf("page").map((route) => route.split("/").filter(Boolean));

function pathOf(parts) {
  const filled = parts.map((part, index) => (part.startsWith("[") ? SEGMENTS[parts[index - 1]] : part));
  expect(filled, `/${parts.join("/")} needs a value in SEGMENTS`).not.toContain(undefined);
  return `/${filled.join("/")}`;
}

/** A theme changes only colours, so the dark one needs only the rules about colour. */
const LOOKS = [
  { colorScheme: "light", width: 1440 },
  { colorScheme: "dark", width: 1440, rules: ["color-contrast", "link-in-text-block"] },
  { colorScheme: "light", width: 390 },
];

async function check(page, what, looks = LOOKS, within = undefined) {
  for (const { colorScheme, width, rules } of looks) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    const where = `${what}, ${colorScheme}, ${width} px`;
    const overflow = () =>
      page.evaluate(() =>
        [...document.querySelectorAll("html, main, [role=dialog], :has(> table[aria-label=Threads])")]
          .filter((element) => element.scrollWidth > element.clientWidth)
          .map((element) => element.tagName),
      );
    await expect.poll(overflow, `${where} overflows sideways`).toEqual([]);
    await expectAccessible(page, where, { rules, within });
  }
}

test.describe.configure({ timeout: 600_000 });

test("every page passes axe and fits a phone", async ({ app, page }) => {
  await visit(page, "/");
  await check(page, "the empty inbox");
  await loadSamples(page);
  await app.import(reports(1));
  const resolved = {
    query: "subject:subnets",
    actions: [{ kind: "accept" }, { kind: "resolve", resolution: "fixed" }],
  };
  await page.request.post("/api/v1/actions", { data: resolved, failOnStatusCode: true });
  await page.request.post("/api/v1/problems", {
    data: { title: "A known one", threads: [1] },
    failOnStatusCode: true,
  });
  await page.request.put("/api/v1/public-pages", {
    data: { isOpen: true, sourceIds: [] },
    failOnStatusCode: true,
  });
  for (const path of [...ROUTES.map(pathOf), "/?q=mca:pml=ucx", "/?q=frmae:x"]) {
    await visit(page, path);
    await expect
      .soft(page.getByRole("heading", { name: /^(Not found|Something went wrong)$/ }), path)
      .toHaveCount(0);
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await check(page, path);
  }
  await visit(page, "/frames");
  const table = page.locator(":has(> table)");
  await expect(table, "a phone shows that the table goes on").toHaveCSS("box-shadow", /-18px/);
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(table).toHaveCSS("box-shadow", "none");
  await visit(page, "/nowhere");
  await check(page, "an unknown address");
});

test("every dialog and menu of the inbox passes axe and fits a phone", async ({ app, page }) => {
  await app.import(reports(3));
  await visit(page, "/");
  for (const keys of [
    "t",
    "l",
    "p",
    "r",
    "r e",
    "d",
    "n",
    "T",
    "V",
    "w",
    "Y",
    "h",
    "b",
    "P",
    "?",
    "Control+k",
  ]) {
    await press(page, keys);
    await expect(page.getByRole("dialog")).toBeVisible();
    await check(page, `the dialog of ${keys}`, LOOKS.slice(1), "[role=dialog]");
    await press(page, "Escape");
  }
  await press(page, "x a");
  await page.locator("[data-sonner-toast]").hover();
  await page.getByRole("button", { name: "Status" }).first().press("Enter");
  await check(page, "a selection, a toast and a menu", LOOKS.slice(1));
  await press(page, "Escape");
  await page.getByRole("button", { name: "Open the menu" }).click();
  await check(page, "the drawer", LOOKS.slice(2));
});
