import { expect } from "./app";
import { panel } from "./threads";

export const latestJob = (page) => panel(page, "Activity").getByRole("listitem").first();

/** Uploads `{name: text}` from /import. */
export function upload(page, files) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.getByLabel("Files to import").setInputFiles(chosen);
}

export function expectSummary(page, text) {
  return expect(latestJob(page)).toContainText(text, { timeout: 60_000 });
}
