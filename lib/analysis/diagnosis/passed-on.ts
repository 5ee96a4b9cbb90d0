// Advice from an earlier thread was given for another release, so its settings are looked up in the reporter's.
import { analyse } from "@/lib/analysis/extract/analyse";
import { checkSetting } from "@/lib/analysis/source/settings/check-setting";
import type { Advice } from "@/lib/model/diagnosis/cause";
import type { ProductVersion } from "@/lib/model/messages/summary";
import type { SourceIndex } from "@/lib/model/source/source-index";
import { settingAdvice } from "./setting-advice";

const MAX_NOTES = 2;

/** A cure that the release surely lacks is left out. Somebody's own words stay, with a note on what has changed. */
export function fittedToRelease(advice: Advice, index: SourceIndex, versions: ProductVersion[]): Advice[] {
  const body = advice.setting ?? advice.text;
  const settings = analyse({ subject: "MPI", list: null, body, attachments: [] })
    .findings.filter(({ kind }) => kind === "param" || kind === "env")
    .map((setting) => checkSetting(index, setting, versions));
  const isLacking = settings.some(
    ({ verdict, absentComponents }) => verdict === "absent" || absentComponents[0],
  );
  if (advice.basis === "cure" && isLacking) return [];
  return [
    advice,
    ...settingAdvice(settings)
      .slice(0, MAX_NOTES)
      .map((note) => ({ ...note, thread: advice.thread })),
  ];
}
