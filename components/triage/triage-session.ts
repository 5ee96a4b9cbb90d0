import { api, ApiError } from "@/lib/api/client";
import type { Action } from "@/lib/triage/action";
import { ActionQueue, overlaid, type Deed, type Outcome, type Server } from "./action-queue";
import { describeActions } from "./describe";
import { nameOf, type Target } from "./target";
import { toastDone, toastOutcome, toastPlain } from "./toasts";

const SERVER: Server = {
  act: (request) => api("POST", "/actions", request),
  undo: (batchId) => api("POST", `/batches/${batchId}/undo`),
};

/** Whether it is done with a thread for now. */
export function movesOn(action: Action): boolean {
  if (action.kind === "status") return action.status === "needs-info";
  return action.kind === "resolve" || action.kind === "duplicate" || action.kind === "archive";
}

/** One tab's actions: each shows at once, offers undo, and says so if it fails. */
export class TriageSession {
  readonly queue = new ActionQueue(SERVER, (outcome) => this.report(outcome));
  private readonly undoListeners = new Set<(deed: Deed) => void>();

  /** `onStale` is called when what the server rendered is out of date. */
  constructor(private readonly onStale: () => void) {}

  act(target: Target, ...actions: Action[]): void {
    const deed = this.queue.act(target, actions);
    toastDone(deed, () => this.undo(deed));
    if (actions.some(movesOn)) target.moveOn?.();
  }

  undo(which?: Deed): void {
    const deed = this.queue.undo(which);
    if (!deed) return toastPlain("Nothing to undo");
    toastPlain(`Undone: ${describeActions(deed.actions)}`, nameOf(deed.target));
    for (const listener of this.undoListeners) listener(deed);
  }

  onUndo(listener: (deed: Deed) => void): () => void {
    this.undoListeners.add(listener);
    return () => this.undoListeners.delete(listener);
  }

  private report(outcome: Outcome): void {
    const { target, actions } = outcome.deed;
    const current = () => target.threads.map((thread) => overlaid(thread, this.queue.overlay));
    toastOutcome(outcome, {
      undo: () => this.undo(outcome.deed),
      retry: () => this.act({ threads: current(), all: target.all }, ...actions),
    });
    // Next answers a refresh that fails by leaving the page, and the message would go with it.
    const reached =
      "result" in outcome || (outcome.error instanceof ApiError && outcome.error.status === 409);
    if (reached) this.onStale();
  }
}
