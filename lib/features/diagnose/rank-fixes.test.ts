import { expect, test } from "vitest";
import { callApi } from "@/lib/server/api/testing/call-api";
import { addRepo } from "@/lib/services/upstream/index-repo";
import { GitHistory } from "@/lib/services/upstream/testing/git-history";
import { scratchDatabase, scratchFolder } from "@/lib/store/db/testing/scratch";

/** Each PR is `[title, body]`, is numbered from 1, and comes after the release of 3.1.2. */
async function project(...pulls) {
  const git = new GitHistory(scratchFolder());
  git.git("branch", "v3.1.x");
  git.release("v3.1.2", "v3.1.x");
  const hashes = pulls.map(([title, body = ""], at) =>
    git.pull(at + 1, "main", title, () =>
      git.commit(`${title}\n\n${body}`, { [`src/f${at}.c`]: `f${at}();` }),
    ),
  );
  const db = await scratchDatabase();
  await addRepo(db, "open-mpi/ompi", git.dir);
  const found = async (text) =>
    (await callApi(db, "POST", "/diagnose", { text })).body.fixes.map(
      ({ number, basis }) => `${number} ${basis}`,
    );
  return { hashes, found, titled: (subject) => found(`${subject}\n\nWe run Open MPI 3.1.2.`) };
}

test("a PR is named if it fits the subject and no other does as well, however the words are joined", async () => {
  const { titled } = await project(
    ["Fix a stale ring cursor", "Thanks to Ada for the report."],
    ["Fix the wheel's spoke count", "Thanks to Ada for the report."],
    ["Correct the spoke count of a wheel", "Thanks to Ada for the report."],
    ["Fix the build with Xcode 21"],
    ["Fix the build with Xcode 22"],
    ["Fix a truncated logfile"],
    ["Fix a truncated lockfile"],
  );
  expect(await titled("Stale ring cursor after a restart")).toEqual(["1 likely"]);
  expect((await titled("Wrong spoke count of a wheel")).sort()).toEqual(["2 possible", "3 possible"]);

  expect((await titled("The build fails with Xcode21"))[0]).toMatch(/^4 /);
  expect((await titled("The build fails with Xcode 22.1"))[0]).toMatch(/^5 /);
  expect((await titled("Our lock file is truncated"))[0]).toMatch(/^7 /);
});

test("a commit that the report names dates it, and the PR that broke it is not offered as the fix", async () => {
  const { found, hashes } = await project(
    ["btl/ring: fix a stale ring cursor", "Thanks to Ada for the report."],
    ["btl/ring: fix the cursor again"],
  );
  const report = (build) => found(`Stale ring cursor after a restart\n\nWe built Open MPI from ${build}.`);
  for (const build of [`commit ${hashes[0]}`, `dev-12-g${hashes[0].slice(0, 12)}`]) {
    expect(await report(build)).not.toContain("1 likely");
  }
  expect(await report("git")).toContain("1 likely");
});

test("a commit that quotes an error is not named for it if that error has a usual cause", async () => {
  const errors = ["transport retry count exceeded", "wheel spoke count mislaid"];
  const { found } = await project(
    ...errors.map((error) => [`Fix ${error}`, "Thanks to Ada for the report."]),
  );
  const report = (error) =>
    found(`Got ${error}\n\nWe run Open MPI 3.1.2.\n\n[n1:7:0] ring.c:9 UCX ERROR ${error}`);
  expect([(await report(errors[0]))[0], (await report(errors[1]))[0]]).toEqual(["1 possible", "2 likely"]);
});
