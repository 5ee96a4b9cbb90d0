import { expect, test } from "vitest";
import { aboutFix } from "./reply-fixes";

test.each([
  [["v4.1.0", "v5.0.0", "v6.0.0"], "4.1.0"],
  [["v3.1.6", "v4.0.3", "v4.1.0", "v5.0.0"], "3.1.6, 4.0.3 and 4.1.0"],
  [["v4.0.0", "v4.1.2", "v5.0.0", "v6.0.0"], "4.0.0, 4.1.2 and 5.0.0"],
])("a reply leaves out the series that only inherit a fix: %j", (releases, named) => {
  const fix = {
    repo: "open-mpi/ompi",
    number: 7,
    title: "Close the ring",
    role: "fix",
    state: "merged",
    releases,
  };
  expect(aboutFix(fix).split("\n").at(-1)).toBe(`It was first released in Open MPI ${named}.`);
});
