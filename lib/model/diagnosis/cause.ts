import { z } from "zod";
import { sourcePlaceSchema } from "@/lib/model/source/traced";

export const adviceSchema = z.object({
  text: z.string(),
  basis: z
    .enum(["workaround", "answer", "cure", "help", "setting", "remedy", "docs", "upgrade", "experiment"])
    .describe(
      "A maintainer's `workaround`; the inferred `answer` of a thread; a setting said to `cure`; the message's own `help` text; a wrong `setting`; the usual `remedy`; a page of the `docs`; an `upgrade` to the newest release; or an `experiment` that narrows it down",
    ),
  setting: z.string().nullable().describe("As one would type it"),
  thread: z.int().nullable().describe("The thread that it comes from"),
  source: sourcePlaceSchema.nullable().describe("The help text or page of the docs that says so"),
});
export type Advice = z.output<typeof adviceSchema>;

export const newAdvice = (basis: Advice["basis"], text: string, more: Partial<Advice> = {}): Advice => ({
  text,
  basis,
  setting: null,
  thread: null,
  source: null,
  ...more,
});

export const causeSchema = z.object({
  kind: z
    .enum(["mpi", "application", "setup", "unknown"])
    .describe("A bug in the MPI stack, the user's program, or the command line, install and site"),
  summary: z.string().describe("One plain sentence. For an unknown cause it says what is seen"),
  evidence: z.array(z.string()).describe("The lines of the report that it rests on"),
  advice: z.array(adviceSchema).describe("What to try, best first"),
});
export type Cause = z.output<typeof causeSchema>;

/** Whether it comes from another thread than the one that is answered. */
export const isPassedOn = ({ thread }: Advice, own: number | null): boolean =>
  thread !== null && thread !== own;
