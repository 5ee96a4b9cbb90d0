// What is wrong with the settings of the failing run, in the reporter's release.
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import type { Summary } from "@/lib/model/messages/summary";
import { plainVersion } from "@/lib/model/mpi/version";
import type { CheckedSetting } from "@/lib/model/source/traced";

function whyAbsent({
  nearest,
  lastIn,
  firstIn,
}: Pick<CheckedSetting, "nearest" | "lastIn"> & { firstIn?: string | null }) {
  if (nearest) return ` Did you mean \`${nearest}\`?`;
  if (lastIn) return ` The last release that had it was ${plainVersion(lastIn)}.`;
  return firstIn ? ` It came in ${plainVersion(firstIn)}.` : "";
}

/** One that is set in a file shows only in the help message about it. */
export function settingsInErrors({ errors, settings }: Summary): { name: string; value: string }[] {
  const name = /\b(?:[Pp]arameter|[Vv]ariable): ([a-z]+_\w+)/.exec(errors[0]?.name ?? "")?.[1];
  return name && settings.every((one) => one.name !== name) ? [{ name, value: "" }] : [];
}

export function settingAdvice(settings: CheckedSetting[]): Advice[] {
  return settings.flatMap((setting) => {
    const {
      name,
      verdict,
      synonyms: [replacement],
      source,
      absentComponents,
    } = setting;
    const texts = [
      ...absentComponents.map(
        (one) => `Your release has no ${name} component called \`${one.name}\`.${whyAbsent(one)}`,
      ),
      ...(verdict === "absent"
        ? [`Your release has no setting \`${name}\`, so it has no effect.${whyAbsent(setting)}`]
        : []),
      ...(verdict === "deprecated" && replacement
        ? [`\`${name}\` is deprecated: use \`${replacement}\`.`]
        : []),
    ];
    return texts.map((text) => newAdvice("setting", text, { source }));
  });
}
