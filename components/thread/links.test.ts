import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { Links } from "./links";
import { ThreadContext } from "./thread-context";

vi.mock("./messages/target", () => ({ LineLink: () => null }));

function html(tracker, more) {
  const thread = { links: [], commits: [], findings: [], citedIssues: [], tracker, ...more };
  const value = { thread, canTriage: true };
  return renderToStaticMarkup(createElement(ThreadContext, { value }, createElement(Links)));
}

test("the PR that closed an issue is among its pull requests", () => {
  const closed = html({ closedBy: { repo: "open-mpi/ompi", number: 12 } });
  expect(closed).toMatch(/Closed by.*github\.com\/open-mpi\/ompi\/pull\/12/);
  expect(closed).not.toContain("No PR is linked");
  expect(html({ closedBy: null })).toContain("No PR is linked");
});

test("a cited issue is not offered as the fix", () => {
  const findings = ["12", "13"].map((value) => ({ kind: "link", name: "example/mpi", value }));
  expect(html(null, { findings, citedIssues: ["example/mpi#12"] })).toMatch(/#12 as related.*#13 as the fix/);
});
