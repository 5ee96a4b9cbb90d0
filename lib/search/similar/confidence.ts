// When a maintainer would call two reports the same problem. One wrong "same" costs more than many "alike".
import { isUnspecificFrame } from "@/lib/mpi/noise";
import { ROUTINE_STRENGTH } from "./clues";
import type { Overlap } from "./compare";
import { namesAProblem, type Profile } from "./profile";

/** By how many times a match by words alone must lead the next thread. */
const CLEAR_LEAD = 1.25;
const FAR_LEAD = 1.5;
const RETOLD_SHARE = 0.18;
const RETOLD_WEIGHT = 2;

/** The same for a report whose wording the thread largely has. */
const SAME_TEXT_LEAD = 1.2;
/** One of the standard's error classes, which any call can return for any reason. */
const ERROR_CLASS = /\bMPI_ERR_[A-Z_]+/;

const hasSpecificTrace = ({ traces }: Profile) => traces.flat().some(({ name }) => !isUnspecificFrame(name));
export const hasProof = (profile: Profile): boolean => namesAProblem(profile) || hasSpecificTrace(profile);

/** The same crash site or the same telling error, and nothing on the other of the two that speaks against it. */
export function isSameProblem(
  { frames, errors, words }: Overlap,
  report: Profile,
  thread: Profile,
  lead: number,
): boolean {
  if (errors.contradicted && errors.best < 0.9) return false;
  const errorsDiffer = namesAProblem(report) && namesAProblem(thread) && errors.best < 0.5;
  const tracesDiffer = hasSpecificTrace(report) && hasSpecificTrace(thread) && (frames?.likeness ?? 0) < 0.2;
  const sameCrash = frames !== null && frames.sameTop && frames.likeness >= 0.4;
  const onlyAClass = ERROR_CLASS.test(errors.pairs[0]?.report ?? "") && (errors.pairs[1]?.likeness ?? 0) < 1;
  const sameError = errors.best >= 0.65 && errors.explained >= 0.35 && (!onlyAClass || words.share >= 0.3);
  const rewordedError = errors.best >= 0.5 && errors.explained >= 0.5 && words.share >= 0.4;
  // A report of nothing but a warning is about that warning.
  const onlyWarns = !hasProof(report) && !hasProof(thread) && errors.pairs[0]?.strength === ROUTINE_STRENGTH;
  const sameWarning = onlyWarns && errors.explained >= 0.6 && words.share >= 0.3;
  // Much of the trace or of an error, where the words agree and no other thread comes near.
  const standsOut =
    ((frames?.likeness ?? 0) >= 0.4 || errors.best >= 0.65) && words.share >= 0.35 && lead >= FAR_LEAD;
  if (standsOut && !errorsDiffer && !tracesDiffer) return true;
  return (sameCrash && !errorsDiffer) || ((sameError || rewordedError) && !tracesDiffer) || sameWarning;
}

/** A report with no log at all, which tells in its own words of a thread's crash or error, and of no other's. */
export function isRetelling({ words }: Overlap, report: Profile, thread: Profile, lead: number): boolean {
  const isProse = report.errors.length + report.traces.length === 0;
  return (
    isProse &&
    hasProof(thread) &&
    words.share >= RETOLD_SHARE &&
    words.ownWeight >= RETOLD_WEIGHT &&
    words.termsOfArt >= 2 &&
    lead >= CLEAR_LEAD
  );
}

/** A report whose output is no known kind of error or trace, and which one thread has nearly word for word. */
export function isSameText({ words, errors }: Overlap, report: Profile, lead: number): boolean {
  if (hasProof(report) || errors.contradicted) return false;
  return words.share >= 0.4 && words.ownWords >= 5 && words.ownWeight >= 2.5 && lead >= SAME_TEXT_LEAD;
}
