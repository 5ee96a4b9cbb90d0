// npm runs this before it packs, and when it installs from git: Next cannot build once it lies under node_modules.
import { buildIfStale } from "./build-steps.js";
import { installIfStale } from "./install.js";

installIfStale();
await buildIfStale();
