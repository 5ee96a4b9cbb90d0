import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runCli } from "./testing/run-cli";

const folder = mkdtempSync(join(tmpdir(), "extract-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("each file gets a line of JSON, and a missing one is named without stopping the rest", async () => {
  const [missing, log] = [join(folder, "missing.txt"), join(folder, "run.log")];
  writeFileSync(log, "mpirun --mca mtl ofi -np 2 ./a.out\n");
  const { status, stdout, stderr } = await runCli(folder, ["extract", "--json", missing, log, "-"], {
    input: "export UCX_TLS=rc\n",
  });
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { file: log, params: [{ name: "mtl", value: "ofi" }], components: [{ tag: "mtl/ofi" }] },
    { file: "-", env: [{ name: "UCX_TLS", value: "rc" }] },
  ]);
  expect(stderr).toContain(`${missing}: there is no such file`);
  expect(status).toBe(1);
});

test("the text for people has a heading for each kind, and no escape sequence", async () => {
  const { stdout } = await runCli(folder, ["extract", "-"], {
    input: "mpirun --mca btl_tcp_if_include \u001b]0eth0 ./a\n",
  });
  expect(stdout).toContain("  MCA parameters\n    btl_tcp_if_include=\uFFFD]0eth0\n");
});
