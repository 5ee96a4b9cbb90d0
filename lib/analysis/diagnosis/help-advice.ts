// What to do about a help message: its own advice, and what its fields and the reporter's settings add to that.
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import { PMIX_FALLBACKS } from "@/lib/model/diagnosis/faults";
import type { CheckedSetting } from "@/lib/model/source/traced";
import { adviceIn } from "./help-text";
import type { Printed } from "./printed-errors";
import { remedy } from "./verdict";

/** A help message guesses that a value was left out, and cannot see that the reporter's settings have it. */
function isDoneAlready(sentence: string, settings: CheckedSetting[]): boolean {
  const wanted = /\b(?:forg[eo]t\w*|specify|add|include)\b[^".]*"(\w+)"/i.exec(sentence)?.[1];
  return settings.some(
    ({ value }) => !value.startsWith("^") && value.split(",").some((one) => one === wanted),
  );
}

/** Only `self` is left when every transport that was asked for has failed to start. */
function aboutTransports(text: string, settings: CheckedSetting[]): string | null {
  const asked = /BTLs attempted: self\s*$/m.test(text) && settings.find(({ name }) => name === "btl")?.value;
  if (!asked || asked.startsWith("^")) return null;
  const unused = asked.split(",").filter((name) => !/^(?:self|sm|vader|)$/.test(name));
  return unused.length > 0
    ? `Only self was attempted, so ${unused.join(" and ")} did not start on that node. \`--mca btl_base_verbose 100\` shows why.`
    : "Your btl setting allows no transport between nodes, or between separately started jobs. Add tcp to it, or leave the setting out.";
}

/** For a message that no component of a framework could be used. */
function aboutFramework(text: string, settings: CheckedSetting[]): Advice[] {
  const framework = /\bFramework: +(\w+)/.exec(text)?.[1];
  if (!framework) return [];
  const fallback = PMIX_FALLBACKS[framework];
  if (fallback) {
    const sentence =
      "That happens when the launcher's PMIx has a component which the program's lacks. Build both with one PMIx, or until then put this in the environment.";
    return [newAdvice("remedy", sentence, { setting: `PMIX_MCA_${framework}=${fallback}` })];
  }
  if (/PMI[xX]|PRR?TE/.test(text)) return [];
  const chosen = settings.find(({ name, value }) => name === framework && !value.startsWith("^"));
  const why = settings.some(({ name }) => name === `${framework}_base_verbose`)
    ? ""
    : ` If it is there, \`--mca ${framework}_base_verbose 100\` shows why it cannot be used.`;
  return [
    ...remedy(
      `Check with \`ompi_info | grep ' ${framework}:'\` on that node that your build has ${chosen?.value ?? "the component that you want"}.${why}`,
    ),
    ...remedy(chosen && `Without your ${framework} setting, Open MPI picks a component that works there.`),
  ];
}

export function helpAdvice({ text, source }: Printed, settings: CheckedSetting[]): Advice[] {
  const place = source && {
    repo: source.repo,
    release: source.release,
    path: source.path,
    line: source.line,
  };
  // People trim messages, and the source has the rest.
  const own = adviceIn(text);
  const whole = adviceIn(source?.format ?? "");
  const sentences = (whole.length >= own.length ? whole : own).filter((one) => !isDoneAlready(one, settings));
  return [
    ...remedy(aboutTransports(text, settings)),
    ...aboutFramework(text, settings),
    ...sentences.map((sentence) => newAdvice("help", sentence, { source: place ?? null })),
  ];
}
