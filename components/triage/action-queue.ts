import { ApiError } from "@/lib/api/client";
import { threadSchema, type Thread } from "@/lib/threads/thread";
import type { Action, ActionRequest, ActionResult } from "@/lib/triage/action";
import { predict } from "./predict";
import type { Target } from "./target";

export type Deed = { target: Target; actions: Action[]; batchId?: number | null };
type Step = { deed: Deed; undoing: boolean };
export type Outcome = Step & ({ result: ActionResult } | { error: unknown });

/** What this tab knows beyond what the server last rendered. */
export type Overlay = { known: ReadonlyMap<number, Thread>; pending: readonly Step[] };
export const NO_OVERLAY: Overlay = { known: new Map(), pending: [] };

export type Server = {
  act: (request: ActionRequest) => Promise<ActionResult>;
  undo: (batchId: number) => Promise<ActionResult>;
};

const UNDO_DEPTH = 100;

/** The thread as it will be once every step on its way has been answered. */
export function overlaid<Shown extends Thread>(thread: Shown, { known, pending }: Overlay): Shown {
  const answered = known.get(thread.id);
  const base = answered && answered.revision > thread.revision ? { ...thread, ...answered } : thread;
  return pending.reduce((shown, { deed, undoing }) => {
    const before = deed.target.threads.find(({ id }) => id === thread.id);
    if (!before) return shown;
    return undoing
      ? { ...shown, ...threadSchema.parse(before), revision: shown.revision }
      : predict(shown, deed.actions);
  }, base);
}

/** Sends one tab's actions one at a time, in order, each with the revision that the one before it left. */
export class ActionQueue {
  overlay = NO_OVERLAY;
  private readonly undoable: Deed[] = [];
  /** The revision that our own last step left. Infinity where a long answer left the thread out. */
  private readonly ownRevisions = new Map<number, number>();
  private readonly listeners = new Set<() => void>();
  private last = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly report: (outcome: Outcome) => void,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  act(target: Target, actions: Action[]): Deed {
    const deed = { target, actions };
    this.undoable.push(deed);
    if (this.undoable.length > UNDO_DEPTH) this.undoable.shift();
    this.enqueue({ deed, undoing: false });
    return deed;
  }

  /** Takes back the latest deed, or the one given, even if it is still on its way. */
  undo(deed = this.undoable.at(-1)): Deed | undefined {
    if (!deed || !this.forget(deed)) return undefined;
    this.enqueue({ deed, undoing: true });
    return deed;
  }

  /** Resolves when every step so far has been answered. */
  settled(): Promise<void> {
    return this.last;
  }

  private forget(deed: Deed): boolean {
    const index = this.undoable.indexOf(deed);
    if (index >= 0) this.undoable.splice(index, 1);
    return index >= 0;
  }

  private publish(threads: Thread[], pending: readonly Step[]): void {
    const known = new Map([...this.overlay.known, ...threads.map((thread) => [thread.id, thread] as const)]);
    this.overlay = { known, pending };
    for (const listener of this.listeners) listener();
  }

  private enqueue(step: Step): void {
    this.publish([], [...this.overlay.pending, step]);
    this.last = this.last.then(() => this.perform(step));
  }

  private async perform(step: Step): Promise<void> {
    const { deed, undoing } = step;
    const finish = (threads: Thread[]) => this.publish(threads, this.overlay.pending.slice(1));
    if (undoing && !deed.batchId) return finish([]);
    try {
      const result = await (deed.batchId
        ? this.server.undo(deed.batchId)
        : this.server.act(this.request(deed)));
      if (!undoing) deed.batchId = result.batchId;
      if (result.batchId === null) this.forget(deed);
      for (const { id } of deed.target.threads) this.ownRevisions.set(id, Infinity);
      for (const { id, revision } of result.threads) this.ownRevisions.set(id, revision);
      finish(result.threads);
      this.report({ ...step, result });
    } catch (error) {
      const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
      if (!undoing) this.forget(deed);
      else if (!refused) this.undoable.push(deed);
      // A conflict brings the threads as they are now. They are shown, yet steps already queued still conflict.
      finish(
        threadSchema
          .array()
          .catch([])
          .parse(refused && error.problem.threads),
      );
      this.report({ ...step, error });
    }
  }

  private request({ target, actions }: Deed): ActionRequest {
    if (target.all) return { query: target.all.query, actions };
    const threads = target.threads.map(({ id, revision: seen }) => {
      const revision = Math.max(seen, this.ownRevisions.get(id) ?? 0);
      return revision === Infinity ? { id } : { id, revision };
    });
    return { threads, actions };
  }
}
