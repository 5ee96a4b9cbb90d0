import { z } from "zod";
import { labelOf } from "@/components/ui/badge";
import type { Action } from "@/lib/model/threads/action";
import { isIssueAddress, linkKey, parseLinkTarget } from "@/lib/model/threads/link-target";
import { type Thread, threadSchema } from "@/lib/model/threads/thread";
import { formatCount } from "@/lib/platform/format";

const targetSchema = z.object({
  threads: z.array(threadSchema),
  /** All that match a query, of which `threads` are those on the screen. */
  all: z.object({ query: z.string(), count: z.int(), asOf: z.string().optional() }).optional(),
});

/** One request: some actions, or an undo. It is plain data, so that a closing tab can store it. */
export const stepSchema = z.object({
  /** Sent with every attempt, so that the server does the step once. */
  key: z.string(),
  /** As a toast says it: "Tagged pml/ucx". */
  label: z.string(),
  target: targetSchema,
  // An action that the server will refuse must still be reported, and must not cost the others.
  actions: z.array(z.custom<Action>(Boolean)),
  /** The key of an earlier step, or the id of a batch from the history. */
  undoes: z.union([z.string(), z.int()]).optional(),
  skipChanged: z.boolean().optional(),
});
export type Step = z.output<typeof stepSchema>;

/** What an action is aimed at, as it was on the screen when the key was pressed. */
export type Target = Step["target"] & {
  /** Called when an action is done with the threads for now, as resolving is. */
  moveOn?: () => void;
};

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const newStep = (fields: Partial<Step>): Step =>
  stepSchema.parse({ label: "", target: { threads: [] }, actions: [], ...fields, key: newKey() });

export const actionStep = (target: Target, actions: Action[]): Step =>
  newStep({ target, actions, label: actions.map(describe).join(" · ") });

/** Whether the action finishes with a thread for now, so that the next one opens. */
export function advancesToNextThread(action: Action): boolean {
  if (action.kind === "status") return action.status === "needs-info";
  if (action.kind === "snooze") return action.until !== null;
  return ["resolve", "accept-outcome", "duplicate", "archive"].includes(action.kind);
}

export function onlyThread({ threads, all }: Target): Thread | undefined {
  return !all && threads.length === 1 ? threads[0] : undefined;
}

export function nameOf(target: Target): string {
  return onlyThread(target)?.subject ?? formatCount(target.all?.count ?? target.threads.length, "thread");
}

/** Reads `12`, `#12` or the address of its page. Anything else is NaN. */
export const threadNumberIn = (text: string): number =>
  Number(/^(?:#|\S*\/threads\/)?([1-9]\d{0,8})(?:[#?]\S*)?$/.exec(text)?.[1]);

function shortLink(url: string): string {
  const target = parseLinkTarget(url);
  return target ? linkKey(target) : url;
}

function describe(action: Action): string {
  switch (action.kind) {
    case "accept":
      return "Accepted the suggestion";
    case "tag":
      return `Tagged ${action.tag}`;
    case "untag":
      return `Removed ${action.tag}`;
    case "reject":
      return `Rejected ${action.tag}`;
    case "link":
      return `Linked ${shortLink(action.url)} (${isIssueAddress(action.url) ? "issue" : (action.role ?? "fix")})`;
    case "unlink":
      return `Unlinked ${shortLink(action.url)}`;
    case "status":
      return `Marked as ${labelOf(action.status).toLowerCase()}`;
    case "resolve":
      return `Resolved as ${labelOf(action.resolution).toLowerCase()}`;
    case "duplicate":
      return `Marked as a duplicate of #${action.of}`;
    case "reopen":
      return "Reopened";
    case "archive":
      return "Archived";
    case "seen":
      return "Marked the new mail as seen";
    case "assign":
      return action.assignee === null ? "Unassigned" : `Assigned to ${action.assignee}`;
    case "note":
      return "Added a note";
    case "remove-note":
      return "Removed a note";
    case "title":
      return action.text === null ? "Restored the subject" : "Changed the title";
    case "workaround":
      return action.text === null ? "Removed the workaround" : "Recorded the workaround";
    case "outcome":
      return action.outcome
        ? `Corrected the outcome to ${action.outcome.replaceAll("-", " ")}`
        : "Restored the inferred outcome";
    case "accept-outcome":
      return "Resolved it by its outcome";
    case "snooze":
      return action.until ? `Snoozed until ${action.until.slice(0, 10)}` : "Ended the snooze";
    case "target":
      return action.blocker ? `Marked as a blocker of ${action.series}` : `Targeted ${action.series}`;
    case "untarget":
      return `Removed the target ${action.series}`;
    case "merge":
      return `Merged with #${action.with}`;
    case "split":
      return "Split the thread";
    case "dismiss-fix":
      return `Dismissed ${shortLink(action.url)}`;
    case "version":
      return action.version
        ? `Set the version to ${action.version.product} ${action.version.version}`
        : "Restored the inferred version";
  }
}
