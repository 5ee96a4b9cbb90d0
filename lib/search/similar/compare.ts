import { errorComparer, type ErrorMatch } from "./compare-errors";
import { compareFrames, type FrameMatch } from "./compare-frames";
import { compareWords, type WeightedWord, type WordMatch } from "./compare-words";
import { hasProof, isRetelling, isSameProblem, isSameText } from "./confidence";
import type { Comparison } from "./match-result";
import type { Profile, Setting } from "./profile";
import type { Rarity } from "./rarity";

export type Overlap = {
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
/** A report is less likely about a thread that shows no crash and no error. */
const WITHOUT_PROOF = 0.85;
const CONTRADICTED = 0.5;
/** Below this, threads share a word or two and no more. */
const LEAST_SCORE = 0.12;
/** What the best unrelated thread reaches in an archive of some size. In a tiny one, a lead is measured from here. */
const CHANCE_SCORE = 0.22;
const SHOWN = { frames: 10, errors: 3, words: 6 };

function scoreOf(
  { frames, errors, words, help, settings, component, symptom }: Overlap,
  thread: Profile,
  rarity: Rarity,
): number {
  const rarest = (values: number[]) => Math.max(0, ...values);
  const total =
    WORTH.frames * (frames?.likeness ?? 0) +
    (WORTH.errors * (errors.best + errors.best * errors.explained)) / 2 +
    WORTH.words * words.share * (hasProof(thread) ? 1 : WITHOUT_PROOF) +
    WORTH.help * rarest(help.map(({ file, topic }) => rarity.ofTerm("help", file, topic))) +
    WORTH.settings * rarest(settings.map(({ kind, name }) => rarity.ofTerm(kind, name))) +
    (component ? WORTH.component : 0) +
    (symptom ? WORTH.symptom : 0);
  return 1 - Math.exp(-total * (errors.contradicted ? CONTRADICTED : 1));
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

/** Each thread with how it compares: the confident ones first, then by score. */
export function compareAll<Candidate extends { profile: Profile }>(
  report: Profile,
  words: WeightedWord[],
  candidates: Candidate[],
  rarity: Rarity,
): [Candidate, Comparison][] {
  const compareErrors = errorComparer(report, rarity);
  const overlapWith = (thread: Profile): Overlap => ({
    frames: compareFrames(report.traces, thread.traces, rarity),
    errors: compareErrors(thread),
    words: compareWords(report, words, thread),
    help: report.help.filter((ours) =>
      thread.help.some(({ file, topic }) => file === ours.file && topic === ours.topic),
    ),
    settings: report.settings.filter((ours) => thread.settings.some(({ key }) => key === ours.key)),
    component: report.components.find((tag) => thread.components.includes(tag)),
    symptom: report.symptoms.find((symptom) => thread.symptoms.includes(symptom)),
  });
  const scored = candidates
    .map((candidate) => {
      const overlap = overlapWith(candidate.profile);
      return { candidate, overlap, score: scoreOf(overlap, candidate.profile, rarity) };
    })
    .sort((a, b) => b.score - a.score);
  const runnerUp = Math.max(scored[1]?.score ?? 0, CHANCE_SCORE);

  return scored
    .filter(({ score }) => score >= LEAST_SCORE)
    .map(({ candidate, overlap, score }): [Candidate, Comparison] => [
      candidate,
      {
        score: Number(score.toFixed(4)),
        confident:
          isSameProblem(overlap, report, candidate.profile, score / runnerUp) ||
          isSameText(overlap, report, score / runnerUp) ||
          isRetelling(overlap, report, candidate.profile, score / runnerUp),
        reasons: reasonsOf(overlap),
        frames: overlap.frames?.rows.slice(0, SHOWN.frames) ?? [],
        errors: overlap.errors.pairs
          .slice(0, SHOWN.errors)
          .map((pair) => ({ report: pair.report, thread: pair.thread })),
      },
    ])
    .sort(([, a], [, b]) => Number(b.confident) - Number(a.confident));
}
