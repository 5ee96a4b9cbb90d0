import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { judge } from "@/lib/analysis/history/verdict";
import { allFixes } from "@/lib/model/upstream/fixes";
import { Fixes } from "./fixes";

const candidate = (number, weak) => ({
  repo: "example/mpi",
  number,
  title: `Change ${number}`,
  basis: "possible",
  releases: [],
  reasons: [],
  role: "fix",
  weak,
});

test("weak leads are folded away, after the other candidates", () => {
  const fixes = [candidate(1, true), candidate(2, false), candidate(3, true)];
  const [shown, folded] = renderToStaticMarkup(createElement(Fixes, { fixes })).split("<details>");
  expect(shown.match(/Change \d/g)).toEqual(["Change 2"]);
  expect(folded).toMatch(/2 weak leads from the history.*Change 1.*Change 3/);
});

const TABLE = { series: [{ series: "4.0", state: "released", firstRelease: "v4.0.6", heldBy: [] }] };

function textOf(version, more) {
  const fix = {
    ...candidate(1, false),
    releases: ["v4.0.6"],
    verdict: judge(version, TABLE, ["3.1", "4.0"], more.role),
    ...more,
  };
  return renderToStaticMarkup(createElement(Fixes, { fixes: [fix] })).replace(/<[^>]+>/g, " ");
}

test.each([
  ["4.0.4", "mitigated in 4.0.6"],
  ["3.1.2", "Mitigated in 4.0.6"],
  ["4.0.7", "already has this mitigation"],
])("a mitigation is not called a fix, for a report on %s", (version, said) => {
  const text = textOf(version, { basis: "linked", role: "mitigates" });
  expect(text).toContain(said);
  expect(text).not.toMatch(/Fix|fixed|regression/);
});

test.each(["likely", "linked"])("a %s PR that the reporter's release already has is not offered", (basis) => {
  const text = textOf("4.0.7", { basis, reasons: ["It fixed a thread like it"] });
  expect(text).toMatch(/Already has.*a regression, or another bug/);
  expect(text).not.toMatch(/Fix|Candidate|likeliest/);
});

test("a reverted candidate comes last, and is not called the likeliest", () => {
  expect(textOf("4.0.4", { basis: "likely", reverted: true, reasons: ["A reason"] })).not.toContain(
    "likeliest",
  );
  const fixes = [true, false].map((reverted, index) => ({ ...candidate(index, false), reverted }));
  expect(allFixes({ fixes, fixCommits: [] }).map(({ number }) => number)).toEqual([1, 0]);
});
