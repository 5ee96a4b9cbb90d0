import { buildIfStale } from "./build-steps.js";
import { installIfStale } from "./install.js";

installIfStale();
await buildIfStale();
// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, "serve");
await import("../dist/cli.js");
