// Runs bench/NAME.ts against the built product. Usage: npm run bench -- [NAME] [ARGUMENTS]; the default is import.
import { existsSync } from "node:fs";
import { buildIfStale } from "./build-steps.js";
import { installIfStale } from "./install.js";
import { inProject, ROOT, runNode } from "./project.js";

const args = process.argv.slice(2);
const name = existsSync(inProject("bench", `${args[0]}.ts`)) ? args.shift() : "import";

installIfStale();
await buildIfStale();
const { build } = await import("esbuild");
const outfile = inProject("node_modules", ".cache", "bench", `${name}.mjs`);
await build({
  absWorkingDir: ROOT,
  entryPoints: [`bench/${name}.ts`],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
runNode(outfile, args);
