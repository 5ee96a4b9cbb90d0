import { on } from "node:events";
import { availableParallelism } from "node:os";
import { startWorker } from "@/lib/start-worker";
import { type InputOf, type OutputOf, type Preparation, prepareAll } from "./prepare";

/** One thread writes, and more workers than this only wait for it. */
const MOST_WORKERS = 3;
const BATCHES_PER_WORKER = 3;
/** Each worker compiles the same code anew, which only a longer import pays back. */
const BATCHES_FOR_ONE_WORKER = 12;
const BATCH = { items: 256, bytes: 1024 * 1024 };
/** Where messages are huge, fewer are in hand at once. */
const MOST_BYTES_AHEAD = 24 * 1024 * 1024;

type Batch<Input> = { inputs: Input[]; bytes: number };

async function* inBatches<Input>(
  inputs: AsyncIterable<Input> | Iterable<Input>,
  sizeOf: (input: Input) => number,
) {
  let batch: Batch<Input> = { inputs: [], bytes: 0 };
  for await (const input of inputs) {
    batch.bytes += sizeOf(input);
    if (batch.inputs.push(input) < BATCH.items && batch.bytes < BATCH.bytes) continue;
    yield batch;
    batch = { inputs: [], bytes: 0 };
  }
  if (batch.inputs.length > 0) yield batch;
}

function startPreparer() {
  const worker = startWorker("prepare", { resourceLimits: { maxYoungGenerationSizeMb: 24 } });
  return { worker, answers: on(worker, "message") };
}

/** Prepares the inputs in worker threads, a bounded way ahead of the caller, and yields them in batches and in order. */
export async function* prepareInBatches<Name extends Preparation>(
  name: Name,
  inputs: AsyncIterable<InputOf<Name>> | Iterable<InputOf<Name>>,
  sizeOf: (input: InputOf<Name>) => number,
): AsyncGenerator<OutputOf<Name>[]> {
  const workerCount = Math.min(Number(process.env.W ?? availableParallelism()), MOST_WORKERS);
  const preparers: ReturnType<typeof startPreparer>[] = [];
  const ahead: { answers: AsyncIterator<unknown>; bytes: number }[] = [];
  const isFarAhead = () =>
    ahead.length >= workerCount * BATCHES_PER_WORKER ||
    ahead.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES_AHEAD;
  async function oldest(): Promise<OutputOf<Name>[]> {
    const answer = await ahead.shift()?.answers.next();
    return (answer?.value as [OutputOf<Name>[]])[0];
  }

  let sent = 0;
  try {
    for await (const batch of inBatches(inputs, sizeOf)) {
      // A small import is over before a worker would have started.
      if (sent === 0 && batch.inputs.length < BATCH.items && batch.bytes < BATCH.bytes)
        return yield await prepareAll(name, batch.inputs);
      const turn = sent++ < BATCHES_FOR_ONE_WORKER ? 0 : sent % workerCount;
      const { worker, answers } = (preparers[turn] ??= startPreparer());
      worker.postMessage({ name, inputs: batch.inputs });
      ahead.push({ answers, bytes: batch.bytes });
      while (isFarAhead()) yield await oldest();
    }
    while (ahead.length > 0) yield await oldest();
  } finally {
    await Promise.all(Object.values(preparers).map(({ worker }) => worker.terminate()));
  }
}
