// What each action changes on a thread. The server and the browser's optimistic update both run these rules.
import { saysWhatToDo } from "@/lib/analysis/outcomes/read-posts";
import { canonicalTag } from "@/lib/model/mpi/components";
import type { PlainAction } from "@/lib/model/threads/action";
import {
  type Decided,
  type DecisionKind,
  type DecisionValue,
  effectiveDecisions,
  effectiveValue,
  parseValue,
} from "@/lib/model/threads/decision";
import { isIssueAddress, linkKey, type LinkTarget, parseLinkTarget } from "@/lib/model/threads/link-target";
import { isClosed, type Thread } from "@/lib/model/threads/thread";
import { hasAnswer, type LinkRole, type Status } from "@/lib/model/threads/vocabulary";
import { Problem } from "@/lib/platform/errors";
import { formatDay } from "@/lib/platform/format";
import { correctedOutcome, openSuggestions, quote, ROLE_WORDS, tagsWith, targetedText } from "./decisions";
import { targetsOf } from "./targets";

export type ThreadState = Pick<
  Thread,
  | ("id" | "subject" | "status" | "hasNewMail" | "duplicateOf" | "suggestedComponents")
  | ("outcome" | "turn" | "snoozedUntil" | "tracker")
> & { decisions: Decided[] };

/** A new value for one kind and key. */
export type Change = {
  kind: DecisionKind;
  key: string;
  /** JSON, or null to remove the decision. */
  value: string | null;
  /** What the history says, after the actor's name. */
  text: string;
  /** A status rule made it, and nobody asked for it. */
  implied?: boolean;
  /** It only marks mail as seen, so the decision keeps its author and date. */
  onlyMarksSeen?: boolean;
};

/** What the actions refer to, looked up beforehand. */
export type ActionContext = {
  actor: string;
  /** The actions go to many threads, which may include the one that the others duplicate. */
  bulk: boolean;
  now: number;
  newKey: () => string;
  /** The keys of links to PRs that are known to be unmerged. */
  unmerged: Set<string>;
  /** By thread id: the key of its first message, and its chain of duplicates, starting with itself. */
  originals: Map<number, { key: string; chain: number[] }>;
  /** A message's key and thread, and the start of its writer's own words. */
  findMessage: (id: number) => { key: string; threadId: number; words: () => string } | undefined;
};

const STATUS_ACTIONS = new Set(["status", "resolve", "reopen", "archive", "duplicate", "accept-outcome"]);
/** Putting a thread aside, or saying what its mail says, does not start work on it. */
const NEVER_OPENING = new Set<DecisionKind>(["snooze", "outcome"]);
const QUOTED_LENGTH = 120;

export const shortQuote = (text: string): string =>
  quote(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);

/** The decisions as they are after the changes. */
export function applyChanges(decisions: Decided[], changes: Change[]): Decided[] {
  const kept = decisions.filter(
    (row) => !changes.some(({ kind, key }) => kind === row.kind && key === row.key),
  );
  return [
    ...kept,
    ...changes.flatMap(({ kind, key, value }) => (value === null ? [] : { kind, key, value })),
  ];
}

/** Collects the changes that a list of actions makes to one thread. */
class Draft {
  changes: Change[] = [];
  outcome: Thread["outcome"];
  private readonly start: Decided[];

  constructor(readonly thread: ThreadState) {
    this.outcome = thread.outcome;
    // A thread is new if it has no status, and also if mail has brought it back from the archive.
    const isNew: Change = { kind: "status", key: "", value: '{"status":"new","resolution":null}', text: "" };
    this.start = applyChanges(thread.decisions, thread.status === "new" ? [isNew] : []);
  }

  get decisions(): Decided[] {
    return applyChanges(this.start, this.changes);
  }

  get status(): DecisionValue<"status"> {
    return effectiveValue(this.decisions, "status") ?? { status: "new", resolution: null };
  }

  get<Kind extends DecisionKind>(kind: Kind, key: string, decisions = this.decisions) {
    return effectiveDecisions(decisions, kind).find((decision) => decision.key === key)?.value;
  }

  /** Setting the value that it started with is no change. */
  set<Kind extends DecisionKind>(
    kind: Kind,
    key: string,
    value: DecisionValue<Kind> | null,
    text: string,
    options: Pick<Change, "implied" | "onlyMarksSeen"> = {},
  ): void {
    // Parsing puts the fields in the schema's order, so that equal values have equal JSON.
    const json = JSON.stringify(value && parseValue(kind, JSON.stringify(value)));
    this.changes = this.changes.filter((change) => change.kind !== kind || change.key !== key);
    if (options.onlyMarksSeen || json !== JSON.stringify(this.get(kind, key, this.start) ?? null))
      this.changes.push({ kind, key, value: value && json, text, ...options });
  }
}

function setStatus(draft: Draft, status: Exclude<Status, "resolved">, implied = false): void {
  const words = { open: isClosed(draft.status) ? "reopened it" : "opened it", archived: "archived it" };
  const text = status === "open" || status === "archived" ? words[status] : `marked it ${status}`;
  draft.set("status", "", { status, resolution: null }, text, { implied });
}

function markSeen(draft: Draft): void {
  const { hasNewMail, status, turn } = draft.thread;
  const wasAnswered = turn === "ours" && (status === "needs-info" || status === "fix-pending");
  if ((hasNewMail || wasAnswered) && !draft.changes.some(({ kind }) => kind === "status"))
    draft.set("status", "", draft.status, "marked its new mail as seen", { onlyMarksSeen: true });
}

/** Resolving it again in the same way only marks its new mail as seen. */
function resolve(draft: Draft, { resolution, fixedIn }: Extract<PlainAction, { kind: "resolve" }>): void {
  if (fixedIn && resolution !== "fixed-elsewhere")
    throw new Problem("invalid", "Only the resolution fixed-elsewhere takes a product and version.");
  const text = `resolved it as ${resolution}${fixedIn ? `, in ${fixedIn.product} ${fixedIn.version}` : ""}`;
  if (fixedIn || draft.status.resolution !== resolution)
    draft.set("status", "", { status: "resolved", resolution, fixedIn }, text);
  markSeen(draft);
}

function markDuplicate(draft: Draft, of: number, { originals, bulk }: ActionContext): void {
  const original = originals.get(of);
  const { id, duplicateOf } = draft.thread;
  if (!original) throw new Problem("not-found", `There is no thread ${of}.`);
  const [originalId] = original.chain;
  if (originalId === id && bulk) return;
  if (originalId === id) throw new Problem("invalid", `Thread ${id} cannot be a duplicate of itself.`);
  if (original.chain.includes(id))
    throw new Problem("conflict", `Thread ${originalId} is a duplicate of thread ${id}. Reopen it first.`);
  const value = { status: "resolved", resolution: "duplicate", duplicateOf: original.key } as const;
  if (draft.status.resolution !== "duplicate" || duplicateOf !== originalId)
    draft.set("status", "", value, `resolved it as a duplicate of thread ${originalId}`);
  markSeen(draft);
}

/** A commit that is already linked is the same link at any length of its hash. */
function linkTarget(draft: Draft, url: string): LinkTarget {
  const target = parseLinkTarget(url);
  if (!target) throw new Problem("invalid", `${url} is not a PR, an issue or a commit.`);
  if (target.commit === null) return target;
  for (const { value } of effectiveDecisions(draft.decisions, "link")) {
    const { repo, commit } = value;
    if (
      repo === target.repo &&
      commit &&
      (commit.startsWith(target.commit) || target.commit.startsWith(commit))
    )
      return { repo, number: null, commit };
  }
  return target;
}

function link(draft: Draft, url: string, role: LinkRole): void {
  const target = linkTarget(draft, url);
  const key = linkKey(target);
  const earlier = draft.get("link", key);
  const isIssue = isIssueAddress(url) || earlier?.isIssue;
  const words = isIssue && role !== "related" ? "the issue that tracks it" : ROLE_WORDS[role];
  const value = { ...target, role, ...(isIssue && { isIssue }) };
  draft.set("link", key, value, `${earlier ? "marked" : "linked"} ${key} as ${words}`);
}

function messageIn({ thread }: Draft, id: number, { findMessage }: ActionContext) {
  const message = findMessage(id);
  if (message?.threadId === thread.id) return message;
  throw new Problem("invalid", `Message ${id} is not in thread ${thread.id}.`);
}

function setWorkaround(
  draft: Draft,
  { text, message: id }: Extract<PlainAction, { kind: "workaround" }>,
  context: ActionContext,
): void {
  if (text === null) return draft.set("workaround", "", null, "removed the workaround");
  const value = { text, message: id === undefined ? null : messageIn(draft, id, context).key };
  draft.set("workaround", "", value, `recorded the workaround ${shortQuote(text)}`);
}

function correctOutcome(
  draft: Draft,
  { outcome: kind, answer }: Extract<PlainAction, { kind: "outcome" }>,
  context: ActionContext,
): void {
  if (answer !== undefined && !(kind && hasAnswer(kind)))
    throw new Problem("invalid", "Only a thread that is solved or answered has an answer.");
  if (kind === null) return draft.set("outcome", "", null, "restored the inferred outcome");
  const id = hasAnswer(kind) ? (answer ?? draft.outcome.answer) : null;
  const message = id === null ? null : messageIn(draft, id, context).key;
  draft.outcome = correctedOutcome(draft.outcome, kind, id);
  draft.set("outcome", "", { kind, message }, `corrected the outcome to ${kind}`);
}

/** A workaround that somebody has recorded stays. On many threads, it passes over those with nothing to accept. */
function acceptOutcome(draft: Draft, context: ActionContext): void {
  const { kind, answer, advice, setting } = draft.outcome;
  if (context.bulk && draft.status.status === "resolved") return;
  if (kind === "not-a-report") return resolve(draft, { kind: "resolve", resolution: kind });
  if (!hasAnswer(kind)) {
    if (context.bulk) return;
    throw new Problem(
      "invalid",
      `Thread ${draft.thread.id} has no answer to accept: its outcome is ${kind}.`,
    );
  }
  // A workaround is passed on as a maintainer's word. So an inferred sentence must say what to do, and have been read.
  const isChosen = answer !== null && draft.get("outcome", "");
  const inferred = advice && !context.bulk && saysWhatToDo(advice) ? advice : null;
  const text = setting ?? (isChosen ? (advice ?? messageIn(draft, answer, context).words()) : inferred);
  if (text && !draft.get("workaround", ""))
    setWorkaround(draft, { kind: "workaround", text, message: answer ?? undefined }, context);
  if (draft.status.status === "resolved") markSeen(draft);
  else resolve(draft, { kind: "resolve", resolution: setting ? "workaround" : "answered" });
}

function snooze(draft: Draft, typed: string | null, { now }: ActionContext): void {
  if (typed === null) return draft.set("snooze", "", null, "ended its snooze");
  if (Date.parse(typed) <= now)
    throw new Problem("invalid", `${typed} has passed. Snooze until a later day.`);
  const until = new Date(typed).toISOString();
  // Mail may have ended a snooze until the same day.
  const onlyMarksSeen = draft.thread.snoozedUntil === null && draft.get("snooze", "")?.until === until;
  draft.set("snooze", "", { until }, `snoozed it until ${formatDay(until)}`, { onlyMarksSeen });
}

function confirm(draft: Draft, tag: string | undefined): void {
  if (tag) draft.set("tag", tag, { verdict: "confirmed" }, `tagged it ${tag}`);
}

function apply(draft: Draft, action: PlainAction, context: ActionContext): void {
  switch (action.kind) {
    case "tag":
      return confirm(draft, canonicalTag(action.tag));
    case "accept":
      return confirm(draft, openSuggestions(draft.decisions, draft.thread.suggestedComponents)[0]);
    case "untag": {
      const tag = canonicalTag(action.tag);
      if (!tagsWith(draft.decisions, "confirmed").includes(tag)) return;
      return draft.set("tag", tag, null, `removed the tag ${tag}`);
    }
    case "reject": {
      const tag = canonicalTag(action.tag);
      return draft.set("tag", tag, { verdict: "rejected" }, `rejected the suggestion ${tag}`);
    }
    case "link":
      return link(draft, action.url, action.role);
    case "unlink": {
      const key = linkKey(linkTarget(draft, action.url));
      return draft.set("link", key, null, `unlinked ${key}`);
    }
    case "dismiss-fix": {
      const key = linkKey(linkTarget(draft, action.url));
      if (draft.get("link", key)?.role === "fix") draft.set("link", key, null, `unlinked ${key}`);
      return draft.set("dismissed-fix", key, {}, `dismissed ${key} as a fix`);
    }
    case "version": {
      if (action.version === null) return draft.set("version", "", null, "restored the inferred version");
      const { product, version } = action.version;
      return draft.set("version", "", { product, version }, `corrected the version to ${product} ${version}`);
    }
    case "outcome":
      return correctOutcome(draft, action, context);
    case "accept-outcome":
      return acceptOutcome(draft, context);
    case "snooze":
      return snooze(draft, action.until, context);
    case "target": {
      const { series, repo, blocker } = action;
      return draft.set(
        "target",
        series,
        { level: blocker ? "blocker" : "target", repo },
        targetedText(action),
      );
    }
    case "untarget": {
      const { series } = action;
      if (!targetsOf(draft.decisions, draft.thread.tracker).some((target) => target.series === series))
        return;
      return draft.set("target", series, { level: "none", repo: null }, `removed the target ${series}`);
    }
    case "status":
      setStatus(draft, action.status);
      return markSeen(draft);
    case "resolve":
      return resolve(draft, action);
    case "reopen":
      return isClosed(draft.status) ? setStatus(draft, "open") : undefined;
    case "archive":
      return draft.status.status === "resolved" ? undefined : setStatus(draft, "archived");
    case "seen":
      return markSeen(draft);
    case "assign": {
      const name = action.assignee === "me" ? context.actor : action.assignee;
      if (name === null) return draft.set("assignee", "", null, "unassigned it");
      return draft.set("assignee", "", { name }, `assigned it to ${name}`);
    }
    case "note":
      return draft.set("note", context.newKey(), { text: action.text }, "added a note");
    case "remove-note":
      return draft.set("note", action.note, null, "removed a note");
    case "title":
      if (action.text === null) return draft.set("title", "", null, "restored its subject");
      if (action.text === draft.thread.subject) return;
      return draft.set("title", "", { text: action.text }, `retitled it ${shortQuote(action.text)}`);
    case "duplicate":
      return markDuplicate(draft, action.of, context);
    case "workaround":
      return setWorkaround(draft, action, context);
    default:
      return action satisfies never;
  }
}

/** The only changes of status that nobody asked for. */
function applyStatusRules(draft: Draft, { unmerged }: ActionContext): void {
  const awaitsMerge = ({ kind, key }: Change) =>
    kind === "link" && unmerged.has(key) && draft.get("link", key)?.role === "fix";
  if (draft.changes.some(awaitsMerge)) setStatus(draft, "fix-pending", true);
  else if (draft.status.status === "new" && draft.changes.some(({ kind }) => !NEVER_OPENING.has(kind)))
    setStatus(draft, "open", true);
}

/** What the actions would change on one thread. Throws a Problem if one is not allowed. */
export function planChanges(thread: ThreadState, actions: PlainAction[], context: ActionContext): Change[] {
  const draft = new Draft(thread);
  for (const action of actions) apply(draft, action, context);
  if (!actions.some(({ kind }) => STATUS_ACTIONS.has(kind))) applyStatusRules(draft, context);
  // Nothing is left to come back to, and a snooze that stayed would hide the thread if it were reopened.
  if (thread.snoozedUntil !== null && thread.status !== "resolved" && draft.status.status === "resolved")
    draft.set("snooze", "", null, "ended its snooze", { implied: true });
  return draft.changes;
}
