// Serves with hot reloading, on a data folder of its own. Restart it after changing a worker or lib/server.
import { buildCli, generateClient } from "./build-steps.js";
import { installIfStale } from "./install.js";
import { inProject } from "./project.js";

installIfStale();
generateClient();
await buildCli();
process.argv.splice(2, 0, "serve", "--dev", "--data", inProject(".dev-data"));
await import("../dist/cli.js");
