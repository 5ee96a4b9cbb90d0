import { existsSync, readFileSync } from "node:fs";
import { inProject, ROOT, runNode } from "./project.js";

const packagesOf = (lockFile) => JSON.parse(readFileSync(inProject(lockFile), "utf8")).packages;

function isInstalled() {
  if (!existsSync(inProject("node_modules/.package-lock.json"))) return false;
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json")).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

export function installIfStale() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`mpi-triage needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
    process.exit(1);
  }
  if (isInstalled()) return;
  if (!process.env.npm_execpath) {
    console.error("The dependencies are missing or stale. Run this through npm, as in `npm start`.");
    process.exit(1);
  }
  console.error("Installing dependencies…");
  // No dependency needs its install script, and ours would build a second time.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  // An outer `npm install -g` or `npm pack --dry-run` hands its flags down through the environment.
  const here = ["--prefix", ROOT, "--global=false", "--dry-run=false"];
  runNode(process.env.npm_execpath, ["ci", ...flags, ...here], { stdout: 2 });
}
