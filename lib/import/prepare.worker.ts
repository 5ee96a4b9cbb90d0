import { parentPort } from "node:worker_threads";
import { type InputOf, type Preparation, prepareAll } from "./prepare";

let queue = Promise.resolve();

// One after another, so that answers come in the order of the requests.
parentPort?.on("message", ({ name, inputs }: { name: Preparation; inputs: InputOf<Preparation>[] }) => {
  queue = queue.then(async () => parentPort?.postMessage(await prepareAll(name, inputs)));
});
