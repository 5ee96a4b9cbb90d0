import { expect, visit } from "./app";

export async function loadSamples(page) {
  expect((await page.request.post("/api/v1/samples")).ok()).toBe(true);
}

/** The one thread that a query finds, with its messages. */
export async function findThread(page, q) {
  const { threads } = await (await page.request.get("/api/v1/threads", { params: { q } })).json();
  expect(threads).toHaveLength(1);
  return (await page.request.get(`/api/v1/threads/${threads[0].id}`)).json();
}

export async function openThread(page, q) {
  const thread = await findThread(page, q);
  await visit(page, `/threads/${thread.id}`);
  return thread;
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const highlighted = (page) => page.locator('[aria-current="location"]');
