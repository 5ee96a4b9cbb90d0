// Builds everything. With --cli, only the command line and its workers, which takes a second.
import { buildAll, buildCli, generateClient } from "./build-steps.js";
import { installIfStale } from "./install.js";

installIfStale();
if (process.argv.includes("--cli")) {
  generateClient();
  await buildCli();
} else await buildAll();
