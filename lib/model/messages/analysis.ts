import type { z } from "zod";
import type { Post } from "@/lib/model/outcomes/post";
import type { frameSchema } from "./extraction";
import type { Attachment } from "./post";

/** A run of a body's lines. Lines count from 1, `end` is included, and the segments cover the body in order. */
export type Segment = {
  /** `log` is the writer's own machine output or code. `footer` holds signatures and list footers. */
  kind: "prose" | "log" | "quote" | "footer";
  start: number;
  end: number;
};

/** Where a fact was found: a line (from 1) of the body or of an attachment. The subject is line 0. */
export type Place = {
  zone: "subject" | "own" | "quote" | "attachment";
  line: number;
  /** The attachment's index in its message. */
  attachment?: number;
};

/** The place alone, without the fact found there. */
export function placeOf({ zone, line, attachment }: Place): Place {
  return attachment === undefined ? { zone, line } : { zone, line, attachment };
}

export type Frame = z.output<typeof frameSchema>;

export type Trace = Place & {
  format: string;
  /** Innermost first. */
  frames: Frame[];
  endLine: number;
  /** How often the message holds it, as from many ranks. */
  count: number;
};

/** Mail damage can cost a frame its file or library, so a named frame is known by its name. */
export const frameKey = (frame: Frame) => frame.function ?? `(${frame.library ?? ""})`;

/** Equal for two copies of a trace. */
export const traceKey = ({ frames }: Pick<Trace, "frames">) => frames.map(frameKey).join("\n");

/**
 * | kind      | name                                  | value                          |
 * | --------- | ------------------------------------- | ------------------------------ |
 * | param     | MCA parameter                         | as typed                       |
 * | env       | variable                              | as typed                       |
 * | version   | product                               | version                        |
 * | configure | the flag up to `=`, with its dashes   | what follows `=`, or ""        |
 * | error     | the line, with what varies masked     | the line as printed            |
 * | help      | Open MPI's help file                  | topic                          |
 * | location  | source file named outside a trace     | line number, or ""             |
 * | link      | owner/repo                            | PR or issue number             |
 * | hardware  | adapter, fabric, firmware, cpu or gpu | its usual name                 |
 * | symptom   | crash, hang, leak, wrong-result, …    | ""                             |
 * | command   | the launcher, such as mpirun          | the whole command line         |
 */
export type FindingKind =
  | "param"
  | "env"
  | "version"
  | "configure"
  | "error"
  | "help"
  | "location"
  | "link"
  | "hardware"
  | "symptom"
  | "command";

export type Finding = Place & {
  kind: FindingKind;
  name: string;
  value: string;
  /** What the writer says of a setting or version: they run it, propose it to another, or it cures the problem. */
  stance?: "uses" | "proposes" | "cures";
  /** A cure that helps in place of the one before it, and not together with that. */
  isAlternative?: true;
  /**
   * high: a version that is said to fail, or that a trace or a form's field gives.
   * low: an error known only by its wording, a version in a path or one that works with none beside it, or a source file in a log's prefix.
   */
  confidence?: "high" | "low";
  /** What a link's address says that it is. */
  linkKind?: "pull" | "issue";
  /** An error of several lines, whole, and its last line. Its `value` has only the parts that identify it. */
  block?: string;
  endLine?: number;
};

/** An error is known by its masked text, since the printed line differs from rank to rank. */
export const findingKey = ({ kind, name, value }: Finding) =>
  kind === "error" ? `error\n${name}` : `${kind}\n${name}\n${value}`;

/** One reason to think that a message is about a component. */
export type Evidence = Place & {
  tag: string;
  weight: number;
  reason: string;
  /** It only says which MPI the message is about, and is never shown or enough for a suggestion. */
  context?: true;
};

/** All that is derived from one message. Plain JSON, stored as it is. */
export type Analysis = {
  /** The line of a paste that is read as its subject, and not as part of its body. */
  heading?: string;
  segments: Segment[];
  traces: Trace[];
  findings: Finding[];
  evidence: Evidence[];
  /** Missing in what release 0.1.0 stored, until that is read again. */
  posts?: Post[];
};

/** A thread is a list of these, oldest first. A pasted report is a list of one. */
export type AnalysedMessage = { analysis: Analysis; byReporter: boolean };

export type AnalysisInput = {
  subject: string | null;
  list: string | null;
  body: string;
  attachments: Attachment[];
};

export const reporterFindings = (messages: readonly AnalysedMessage[]): Finding[] =>
  messages.flatMap(({ analysis, byReporter }) => (byReporter ? analysis.findings : []));
