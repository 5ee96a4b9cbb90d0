import { expect, test } from "vitest";
import { analyse } from "@/lib/analysis/extract/analyse";
import { citedLinks, commitsCitedAsFix } from "./cited-links";

const PR = "https://github.com/open-mpi/ompi/pull/1234";

/** The reporter and a helper write in turn. */
const threadOf = (bodies) => ({
  messages: bodies.map((body, at) => ({
    body,
    byReporter: at % 2 === 0,
    author: "Ada",
    analysis: analyse({ subject: "Open MPI hangs", list: null, body, attachments: [] }),
  })),
});

function stanceIn(...bodies) {
  return citedLinks(threadOf(bodies))
    .map(({ stance }) => stance)
    .join();
}

test.each([
  [`This was fixed by ${PR}.`, "fix"],
  [`It hangs no more. I cherry-picked ${PR} and all is well.`, "fix"],
  [`Here is the fix:\n\n${PR}`, "fix"],
  [`The patch is ${PR}`, "fix"],
  [`Could ${PR} fix it?`, "mention"],
  [`Please try the patch in ${PR}`, "mention"],
  [`${PR} fixed a similar hang.`, "mention"],
  [`I fixed my script. See also ${PR} for the new flag.`, "mention"],
  [`${PR} fixes another bug.`, "mention"],
  [`> This was fixed by ${PR}.\n\nThanks.`, "mention"],
  [`- [x] Is the ring too small? It is (solved by ${PR})\n- [ ] Rename it`, "mention"],
  [`${PR} fixed most of the warnings.`, "mention"],
  [
    `${PR} moved the ring and the queue and the pool into a folder of their own, with a script that also fixes includes.`,
    "mention",
  ],
  [`I built it with the patch from ${PR} to get it to compile.`, "mention"],
  [`The fix in ${PR} causes this crash.`, "culprit"],
  [`${PR} does not fix it.`, "culprit"],
  [`The fix in ${PR} introduced this.`, "culprit"],
  [`It still hangs with the fix from ${PR}.`, "culprit"],
])("%j is a %s", (body, stance) => {
  expect(stanceIn(body)).toBe(stance);
});

test("the last word on a link counts", () => {
  expect(stanceIn(`Fixed in ${PR}.`, `See ${PR}.`)).toBe("fix");
  expect(stanceIn(`Fixed in ${PR}.`, `No, ${PR} doesn't help.`)).toBe("culprit");
  expect(stanceIn(`Try ${PR}.`, `Yes, ${PR} solves it.`)).toBe("fix");
});

test("a fix that the reporter then tries in vain is only mentioned", () => {
  expect(stanceIn("It hangs.", `The patch is ${PR}.`, "Thanks.")).toBe("fix");
  expect(stanceIn("It hangs.", `The patch is ${PR}.`, "I built that. No luck.")).toBe("mention");
});

test.each([
  [["This is fixed in 3fa91c2d04."], 1],
  [["It hangs.", "Merging 3fa91c2d04 to v4.1 will fix it."], 1],
  [["It hangs.", "I pushed a fix in https://github.com/open-mpi/ompi/commit/3fa91c2d04"], 1],
  [["The crash began with the fix in 3fa91c2d04."], 0],
  [["I am running commit 3fa91c2d04 with a fixed number of ranks."], 0],
  [["I cherry-picked 3fa91c2d04 and get the crash below."], 0],
  [["It hangs.", "This is fixed in 3fa91c2d04.", "I built that commit. No luck."], 0],
  [["It hangs.", "This is fixed in 3fa91c2d04.", "Good.", "Sorry, 3fa91c2 does not fix it."], 0],
])("%j calls %i commits the fix", (bodies, count) => {
  expect(commitsCitedAsFix(threadOf(bodies))).toHaveLength(count);
});
