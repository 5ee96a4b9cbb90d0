import { expect, test } from "vitest";
import { steadyRows } from "./steady-rows";

const rows = (ids) => ids.map((id) => ({ id }));

test.each([
  ["a row that was acted on keeps its place", [1, 2, 3], [1, 3, 4], [2], [1, 2, 3, 4]],
  ["a row that somebody else took away goes", [1, 2, 3], [1, 3], [], [1, 3]],
  ["a new order moves no row", [1, 2, 3], [3, 1, 2], [], [1, 2, 3]],
  ["new mail goes on top", [1, 2], [9, 1, 2], [], [9, 1, 2]],
  ["nothing comes between two rows", [1, 2], [1, 9, 2], [], [1, 2, 9]],
  ["the next threads follow a page that is done", [1, 2], [3, 4], [1, 2], [1, 2, 3, 4]],
])("%s", (_name, shown, fresh, staying, expected) => {
  expect(steadyRows(rows(shown), rows(fresh), (id) => staying.includes(id))).toEqual(rows(expected));
});
