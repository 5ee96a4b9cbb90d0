// When a maintainer would call two reports the same problem. One wrong "same" costs more than many "alike".
import { isUnspecificFrame } from "@/lib/mpi/noise";
import { ROUTINE_STRENGTH } from "./clues";
import type { Overlap } from "./compare";
import type { Profile } from "./profile";

/** By how many times a match by words alone must lead the next thread. */
const CLEAR_LEAD = 1.45;

const namesAProblem = ({ errors }: Profile) => errors.some(({ strength }) => strength === 1);
const hasSpecificTrace = ({ traces }: Profile) => traces.flat().some(({ name }) => !isUnspecificFrame(name));
const hasProof = (profile: Profile) => namesAProblem(profile) || hasSpecificTrace(profile);

/** The same crash site or the same telling error, and nothing on the other of the two that speaks against it. */
export function isSameProblem({ frames, errors, words }: Overlap, report: Profile, thread: Profile): boolean {
  if (errors.contradicted && errors.best < 0.9) return false;
  const errorsDiffer = namesAProblem(report) && namesAProblem(thread) && errors.best < 0.5;
  const tracesDiffer = hasSpecificTrace(report) && hasSpecificTrace(thread) && (frames?.likeness ?? 0) < 0.2;
  const sameCrash = frames !== null && frames.sameTop && frames.likeness >= 0.4;
  const sameError = errors.best >= 0.65 && errors.explained >= 0.35;
  const rewordedError = errors.best >= 0.5 && errors.explained >= 0.5 && words.share >= 0.4;
  // A report of nothing but a warning is about that warning.
  const onlyWarns = !hasProof(report) && !hasProof(thread) && errors.pairs[0]?.strength === ROUTINE_STRENGTH;
  const sameWarning = onlyWarns && errors.explained >= 0.6 && words.share >= 0.45;
  return (sameCrash && !errorsDiffer) || ((sameError || rewordedError) && !tracesDiffer) || sameWarning;
}

/** A report with no log at all, which tells in its own words of a thread's crash or error, and of no other's. */
export function isRetelling({ words }: Overlap, report: Profile, thread: Profile, lead: number): boolean {
  const isProse = report.errors.length + report.traces.length === 0;
  return isProse && hasProof(thread) && words.share >= 0.25 && words.termsOfArt >= 2 && lead >= CLEAR_LEAD;
}
