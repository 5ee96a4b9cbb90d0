import { buildCli, generateClient } from "./build-steps.js";

/** Tests start the command line and its workers, so those must be of the present source. */
export async function setup() {
  generateClient();
  await buildCli();
}
