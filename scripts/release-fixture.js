// Writes this version's database fixture, which every later version must open whole. Run it once, as a release's last step.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { buildCli, generateClient } from "./build-steps.js";
import { inProject, ROOT, runNode } from "./project.js";

const { version } = JSON.parse(readFileSync(inProject("package.json"), "utf8"));
const outfile = inProject("node_modules", ".cache", "make-fixture.mjs");
generateClient();
await buildCli();
await build({
  absWorkingDir: ROOT,
  entryPoints: ["lib/db/testing/make-fixture.ts"],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  alias: { "@": ROOT },
});
runNode(outfile, [inProject("lib", "db", "fixtures", version)]);
