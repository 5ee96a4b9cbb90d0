import type { Worker } from "node:worker_threads";
import { Problem } from "@/lib/errors";
import { startWorker } from "@/lib/start-worker";
import { tooSlow, type ReadAnswer, type ReadRequest } from "./read-protocol";

type Job = { request: ReadRequest; settle: (answer: ReadAnswer) => void };

/** Also on two cores, so that quick searches pass slow ones. */
const MAX_WORKERS = 4;
export const READY_WORKERS = 2;

/** Threads that each hold a read-only connection to one database. */
export class WorkerPool {
  /** The last is the one used last, whose caches are the warmest. */
  private readonly idle: Worker[] = [];
  private readonly busy = new Map<Worker, Job>();
  private readonly waiting: Job[] = [];

  constructor(private readonly file: string) {
    while (this.idle.length < READY_WORKERS) this.idle.push(this.start());
  }

  /** Settles by the deadline, whatever the worker is doing. Its timer is what keeps the process alive meanwhile. */
  run(request: ReadRequest): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const job: Job = {
        request,
        settle(answer) {
          clearTimeout(timer);
          if ("output" in answer) resolve(answer.output);
          else if ("error" in answer)
            reject(new Error(`The task ${request.name} failed.`, { cause: answer.error }));
          else reject(new Problem(answer.problem.kind, answer.problem.message, answer.problem.details));
        },
      };
      const timer = setTimeout(() => {
        const neverStarted = remove(this.waiting, job);
        reject(neverStarted ? new Problem("busy", "Too many searches are running. Try again.") : tooSlow());
      }, request.deadline - Date.now());
      this.waiting.push(job);
      this.dispatch();
    });
  }

  /** Waits for what is running, since ending a thread inside a native call is not safe. */
  async close(): Promise<void> {
    const workers = [...this.idle.splice(0), ...this.busy.keys()];
    await Promise.all(
      workers.map((worker) => {
        worker.ref();
        worker.postMessage("close");
        return new Promise((resolve) => worker.once("exit", resolve));
      }),
    );
  }

  private start(): Worker {
    const worker = startWorker("read", { workerData: this.file });
    const finish = (answer: ReadAnswer) => {
      this.busy.get(worker)?.settle(answer);
      this.busy.delete(worker);
    };
    worker.on("message", (answer: ReadAnswer) => {
      finish(answer);
      this.idle.push(worker);
      this.dispatch();
    });
    worker.on("error", (error) => {
      finish({ error });
      remove(this.idle, worker);
      this.dispatch();
    });
    worker.unref();
    return worker;
  }

  private dispatch(): void {
    while (this.busy.size < MAX_WORKERS) {
      const job = this.waiting.shift();
      if (!job) return;
      const worker = this.idle.pop() ?? this.start();
      this.busy.set(worker, job);
      worker.postMessage(job.request);
    }
  }
}

function remove<Item>(items: Item[], item: Item): boolean {
  const index = items.indexOf(item);
  if (index >= 0) items.splice(index, 1);
  return index >= 0;
}
