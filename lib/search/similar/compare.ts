import { isUnspecificFrame } from "@/lib/mpi/noise";
import { errorComparer, type ErrorMatch } from "./compare-errors";
import { compareFrames, type FrameMatch } from "./compare-frames";
import { compareWords, type WeightedWord, type WordMatch } from "./compare-words";
import type { Comparison } from "./match-result";
import type { Profile, Setting } from "./profile";
import type { Rarity } from "./rarity";

type Overlap = {
  frames: FrameMatch | null;
  errors: ErrorMatch;
  words: WordMatch;
  help: Profile["help"];
  settings: Setting[];
  component: string | undefined;
  symptom: string | undefined;
};

/** What each kind of likeness is worth when it is complete. */
const WORTH = {
  frames: 1,
  errors: 1,
  words: 1.6,
  help: 0.15,
  settings: 0.15,
  component: 0.05,
  symptom: 0.03,
};
const CONTRADICTED = 0.5;
const SHOWN = { frames: 10, errors: 3, words: 6 };

function scoreOf(
  { frames, errors, words, help, settings, component, symptom }: Overlap,
  rarity: Rarity,
): number {
  const rarest = (values: number[]) => Math.max(0, ...values);
  const total =
    WORTH.frames * (frames?.likeness ?? 0) +
    (WORTH.errors * (errors.best + errors.best * errors.explained)) / 2 +
    WORTH.words * words.share +
    WORTH.help * rarest(help.map(({ file, topic }) => rarity.ofTerm("help", file, topic))) +
    WORTH.settings * rarest(settings.map(({ kind, name }) => rarity.ofTerm(kind, name))) +
    (component ? WORTH.component : 0) +
    (symptom ? WORTH.symptom : 0);
  return 1 - Math.exp(-total * (errors.contradicted ? CONTRADICTED : 1));
}

const namesAProblem = ({ errors }: Profile) => errors.some(({ strength }) => strength === 1);
const hasSpecificTrace = ({ traces }: Profile) => traces.flat().some(({ name }) => !isUnspecificFrame(name));

/** The same crash site or the same telling error, and nothing on the other of the two that speaks against it. */
function isSameProblem({ frames, errors, words }: Overlap, report: Profile, thread: Profile): boolean {
  if (errors.contradicted && errors.best < 0.9) return false;
  const errorsDiffer = namesAProblem(report) && namesAProblem(thread) && errors.best < 0.6;
  const tracesDiffer = hasSpecificTrace(report) && hasSpecificTrace(thread) && (frames?.likeness ?? 0) < 0.2;
  const sameCrash = frames !== null && frames.sameTop && frames.likeness >= 0.5;
  const sameError = errors.best >= 0.7 && errors.explained >= 0.35;
  // A report of nothing but a warning is about that warning.
  const sameWarning =
    !namesAProblem(report) &&
    !namesAProblem(thread) &&
    report.traces.length + thread.traces.length === 0 &&
    errors.explained >= 0.8 &&
    words.share >= 0.45;
  return (sameCrash && !errorsDiffer) || (sameError && !tracesDiffer) || sameWarning;
}

function reasonsOf({ frames, errors, words, help, settings, component }: Overlap): string[] {
  const shared = frames?.rows.flatMap(({ report, thread }) => (report && thread ? report : [])) ?? [];
  const [error] = errors.pairs;
  return [
    shared.length > 0 &&
      `${frames?.sameTop ? "Same top frames" : "Shared frames"}: ${shared.slice(0, 3).join(", ")}`,
    error && `${error.likeness > 0.95 ? "Same" : "Similar"} error: ${error.thread ?? error.report}`,
    errors.contradicted && "But an error has another code",
    help[0] && `Same help topic: ${help[0].file} / ${help[0].topic}`,
    settings.length > 0 &&
      `Same setting: ${settings
        .slice(0, 3)
        .map(({ name, value }) => `${name}=${value}`)
        .join(" ")}`,
    component && `Same component: ${component}`,
    words.words.length > 0 && `Shared words: ${words.words.slice(0, SHOWN.words).join(", ")}`,
  ].filter((reason) => typeof reason === "string");
}

/** Compares one report with thread after thread. */
export function comparer(
  report: Profile,
  words: WeightedWord[],
  rarity: Rarity,
): (thread: Profile) => Comparison {
  const compareErrors = errorComparer(report, rarity);
  return (thread) => {
    const overlap: Overlap = {
      frames: compareFrames(report.traces, thread.traces, rarity),
      errors: compareErrors(thread),
      words: compareWords(report, words, thread),
      help: report.help.filter((ours) =>
        thread.help.some(({ file, topic }) => file === ours.file && topic === ours.topic),
      ),
      settings: report.settings.filter((ours) => thread.settings.some(({ key }) => key === ours.key)),
      component: report.components.find((tag) => thread.components.includes(tag)),
      symptom: report.symptoms.find((symptom) => thread.symptoms.includes(symptom)),
    };
    return {
      score: Number(scoreOf(overlap, rarity).toFixed(4)),
      confident: isSameProblem(overlap, report, thread),
      reasons: reasonsOf(overlap),
      frames: overlap.frames?.rows.slice(0, SHOWN.frames) ?? [],
      errors: overlap.errors.pairs
        .slice(0, SHOWN.errors)
        .map((pair) => ({ report: pair.report, thread: pair.thread })),
    };
  };
}
