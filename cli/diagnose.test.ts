import { expect, test } from "vitest";
import { describeDiagnosis } from "./diagnose";

const pull = (number) => ({ repo: "example/mpi", number, title: `Change ${number}` });
const verdict = { outcome: "fixed-later", text: "Reported on 4.0.4, fixed in 4.0.6." };
const guess = { basis: "likely", role: "fix", releases: ["v4.0.6"], reasons: [], verdict };

test("the command tells a candidate, a mitigation and a regression from a fix, and lists what changed", () => {
  const text = describeDiagnosis({
    ...{ file: "-", cause: { kind: "unknown", summary: "", advice: [] }, reply: "" },
    ...{ fixCommits: [], components: [], messages: [], frames: [], settings: [], missingClones: [] },
    fixes: [
      { ...pull(1), ...guess },
      { ...pull(2), ...guess, role: "mitigates" },
    ],
    changes: { worksIn: "v4.0.3", failsIn: "v4.0.4", pulls: [pull(3)] },
    threads: [{ id: 7, subject: "It hangs", verdict: "regression" }],
  });
  expect(text).not.toContain("fixed in");
  expect(text).toContain("candidate, only mitigates: example/mpi#2");
  expect(text).toContain("it works in v4.0.3, and fails in v4.0.4\n  example/mpi#3");
  expect(text).toContain("regression #7");
});
