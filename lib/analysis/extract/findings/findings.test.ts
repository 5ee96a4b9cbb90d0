import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { summarise } from "@/lib/analysis/summary/summarise";
import { mergeFindings } from "@/lib/analysis/summary/merge";
import { analyseBody, extractionOf, threadOf } from "@/lib/analysis/extract/testing/analyse-body";

const source = readFileSync(new URL("fixtures/reports.txt", import.meta.url), "utf8");
const reports = [...source.matchAll(/^## (.*) \| (.*)\n([^]*?)\n=> (.*)$/gm)].map((match) => match.slice(1));

test.each(reports)("%s", (_name, subject, body, labels) => {
  const thread = threadOf([body], { subject });
  const found = [
    ...mergeFindings(thread).map(({ kind, name, value }) =>
      value && kind !== "error" ? `${kind} ${name}=${value}` : `${kind} ${name}`,
    ),
    ...summarise(thread).components.map(({ tag }) => `tag ${tag}`),
  ];
  const expected = labels.split("; ");
  const kinds = expected.map((label) => label.replace(/^no /, "").split(" ")[0]);
  expect(found.filter((label) => kinds.includes(label.split(" ")[0])).sort()).toEqual(
    expected.filter((label) => !label.startsWith("no ")).sort(),
  );
});

test("the releases in which a fix is due are not ones that the writer runs", () => {
  const { findings } = analyseBody("The patch is due in Open MPI 4.1.7 and 5.0.4.");
  expect(findings.map(({ stance }) => stance)).toEqual(["proposes", "proposes"]);
});

test("a compiler's error is not joined to the line of source that it shows", () => {
  const error = "ring_module.c:280:86: error: 'RING_DEPTH' undeclared here (not in a function)";
  const { errors } = extractionOf(
    `Building Open MPI stops:\n\n${error}\n int ring_depth = RING_DEPTH;\n    ^`,
  );
  expect(errors.map(({ printed }) => printed)).toEqual([error]);
});

test("an error goes on below a prefix that fills its line", () => {
  const prefix = `[0,1,6][${"../".repeat(20)}ompi/mca/btl/ring/btl_ring_component.c:137:ring_progress]`;
  const { errors } = extractionOf(
    `Open MPI prints this.\n\n${prefix}\nfrom n1 to: n2 error polling the ring`,
  );
  expect(errors.map(({ printed }) => printed)).toEqual([`${prefix} from n1 to: n2 error polling the ring`]);
});

test.each([
  "It does not work with Open MPI 5.0.5, but it does work with 4.1.6.",
  "It fails with Open MPI 5.0.5. The problem is not observed in 4.1.6.",
  "- Test PASSED on: Open MPI 4.1.6\n- Test FAILED on: Open MPI 5.0.5",
])("the release that works is told from the one that fails: %s", (body) => {
  const { running, worksIn } = summarise(threadOf([body]));
  expect([running.version, worksIn[0]?.version]).toEqual(["5.0.5", "4.1.6"]);
});

test("a shell's prompt is no wrapped end of an error", () => {
  const error = "[node7:02927] [[INVALID],INVALID] ORTE_ERROR_LOG: Not found in file ring.c at line 543";
  const { errors } = extractionOf(`${error}\nada@node7:~/runs/my ring> sudo mpiexec -n 4 ./ring`);
  expect(errors.map(({ printed }) => printed)).toEqual([error]);
});

test("a series that Open MPI never had is another product's", () => {
  const body = "The scheduler that we use is a bit old (2.3.x).";
  expect(summarise(threadOf([body], { subject: "[OMPI users] It fails" })).running).toBeNull();
});
