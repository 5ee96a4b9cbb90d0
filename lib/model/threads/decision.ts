import { z } from "zod";
import { productVersionSchema } from "@/lib/model/messages/extraction";
import { LINK_ROLES, OUTCOMES, RESOLUTIONS, STATUSES } from "@/lib/model/threads/vocabulary";

/**
 * The stored value of each kind of decision. A message is named by one of its keys, never by its id, so that
 * decisions can move to a database rebuilt from the archives.
 *
 * To add a kind, add its value here and its action in action.ts. The compiler then asks for its rules in
 * lib/analysis/threads. History, undo, merges and `decisions export` need no change.
 */
export const DECISION_VALUES = {
  status: z.object({
    status: z.enum(STATUSES),
    resolution: z.enum(RESOLUTIONS).nullable(),
    /** For fixed-elsewhere. */
    fixedIn: productVersionSchema.optional(),
    /** For duplicate: a message of the other thread. */
    duplicateOf: z.string().optional(),
  }),
  /** Its key is the tag. */
  tag: z.object({ verdict: z.enum(["confirmed", "rejected"]) }),
  /** Its key is `owner/repo#N` or `owner/repo@HASH`, in lower case. */
  link: z.object({
    repo: z.string(),
    number: z.int().nullable(),
    commit: z.string().nullable(),
    role: z.enum(LINK_ROLES),
    /** It was given by an issue's address, which is all that tells so until GitHub answers. */
    isIssue: z.literal(true).optional(),
  }),
  /** Its key is that of a link. */
  "dismissed-fix": z.object({}),
  /** The version that fails, in place of the inferred one. */
  version: productVersionSchema,
  /** How it ended, in place of the inferred outcome, and the message that holds the answer. */
  outcome: z.object({ kind: z.enum(OUTCOMES), message: z.string().nullable() }),
  snooze: z.object({ until: z.iso.datetime() }),
  /** Its key is the series. `none` overrides a label of the thread's issue. */
  target: z.object({ level: z.enum(["none", "target", "blocker"]), repo: z.string().nullable() }),
  /**
   * The key of its known problem, or null to keep it out of all. `number` is that problem's id, for the history.
   * `attracts` lets other reports with this thread's signature join the problem.
   */
  problem: z.object({ problem: z.string().nullable(), number: z.int(), attracts: z.boolean() }),
  assignee: z.object({ name: z.string() }),
  title: z.object({ text: z.string() }),
  /** Its key is a random id. */
  note: z.object({ text: z.string() }),
  /** A setting or a sentence, and the message that it was picked from. */
  workaround: z.object({ text: z.string(), message: z.string().nullable() }),
  /** The anchor and the message `with` share a thread. Its key is a random id. */
  merge: z.object({ with: z.string() }),
  /** The messages are cut from the rest of their thread, and each side stays together. Its key is a random id. */
  split: z.object({ messages: z.array(z.string()), rest: z.array(z.string()) }),
};

export type DecisionKind = keyof typeof DECISION_VALUES;
export type DecisionValue<Kind extends DecisionKind> = z.output<(typeof DECISION_VALUES)[Kind]>;

export const isDecisionKind = (kind: string): kind is DecisionKind => Object.hasOwn(DECISION_VALUES, kind);

const SCHEMAS: { [Kind in DecisionKind]: z.ZodType<DecisionValue<Kind>> } = DECISION_VALUES;

export const parseValue = <Kind extends DecisionKind>(kind: Kind, json: string): DecisionValue<Kind> =>
  SCHEMAS[kind].parse(JSON.parse(json));

/** A Decision row without its thread, kind and key. The history keeps it so, and undo puts it back. */
const savedDecisionSchema = z.object({
  id: z.int(),
  anchorMessageId: z.int(),
  value: z.string(),
  actor: z.string(),
  decidedAt: z.int(),
  seenThroughId: z.int(),
  newMailFrom: z.int().nullable().default(null),
  origin: z.string().default("person"),
  overruledBy: z.int().nullable().default(null),
});

export type SavedDecision = z.output<typeof savedDecisionSchema>;

export const oldestFirst = (a: Pick<SavedDecision, "id" | "decidedAt">, b: typeof a): number =>
  a.decidedAt - b.decidedAt || a.id - b.id;

const savedListSchema = z.array(savedDecisionSchema);

export const serialiseDecisions = (rows: SavedDecision[]): string =>
  JSON.stringify(savedListSchema.parse(rows));

/** For rivals from release 0.1.0, which marked none as overruled and let the latest count. */
export function overruleEarlier<Row extends SavedDecision>(rivals: Row[]): Row[] {
  const latest = rivals
    .filter(({ overruledBy }) => !overruledBy)
    .sort(oldestFirst)
    .at(-1);
  return rivals.map((row) =>
    !latest || row === latest || row.overruledBy ? row : { ...row, overruledBy: latest.anchorMessageId },
  );
}

export const parseSavedDecisions = (json: string): SavedDecision[] =>
  overruleEarlier(savedListSchema.parse(JSON.parse(json)));

/** A row of the Decision table. Its columns are described in prisma/schema/decisions.prisma. */
export type Decision = SavedDecision & { threadId: number; kind: string; key: string };

/** As much of a decision as says what was decided. */
export type Decided = Pick<Decision, "kind" | "key" | "value"> & { overruledBy?: number | null };

/** The decisions of one kind that are not overruled, with their values parsed. Each key occurs once. */
export function effectiveDecisions<Kind extends DecisionKind, Row extends Decided>(
  decisions: readonly Row[],
  kind: Kind,
): (Omit<Row, "value"> & { value: DecisionValue<Kind> })[] {
  return decisions
    .filter((decision) => decision.kind === kind && !decision.overruledBy)
    .map((decision) => ({ ...decision, value: parseValue(kind, decision.value) }));
}

/** For a kind that a thread has once. */
export const effectiveValue = <Kind extends DecisionKind>(decisions: readonly Decided[], kind: Kind) =>
  effectiveDecisions(decisions, kind)[0]?.value;
