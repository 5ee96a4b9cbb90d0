import { spawnSync } from "node:child_process";
import { findBrowser } from "./browser.js";
import { buildIfStale } from "./build-steps.js";
import { installIfStale } from "./install.js";
import { inProject, runNode } from "./project.js";

const playwright = inProject("node_modules/@playwright/test/cli.js");
const succeeds = (program, ...args) => spawnSync(program, args, { stdio: "inherit" }).status === 0;

async function installBrowser() {
  console.error("No Chromium or Chrome was found. Installing one…");
  // Debian's package first where we may install it: it brings its libraries, and needs no other download.
  if (process.getuid?.() === 0 && succeeds("apt-get", "update"))
    succeeds("apt-get", "install", "-y", "chromium");
  if (!(await findBrowser())) succeeds(process.execPath, playwright, "install", "chromium");
  if (await findBrowser()) return;
  console.error("No browser could be installed. Install Chromium or Chrome, or name one in CHROMIUM_PATH.");
  process.exit(1);
}

installIfStale();
await buildIfStale();
if (!(await findBrowser())) await installBrowser();
runNode(inProject("node_modules/vitest/vitest.mjs"), ["run"]);
runNode(playwright, ["test"]);
