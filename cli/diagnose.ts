import { Command } from "commander";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { productLabel } from "@/lib/model/diagnosis/labels";
import type { SourcePlace } from "@/lib/model/source/traced";
import { linkKey } from "@/lib/model/threads/link-target";
import { allFixes, type AnyFix, isAlreadyIn, isStated } from "@/lib/model/upstream/fixes";
import { loadDatabase } from "./support/database";
import { forEachFile, report } from "./support/output";

const MAX_ROWS = 5;
const FAULTS = { mpi: "the MPI stack", application: "the program", setup: "the set-up", unknown: "unknown" };

const placeOf = ({ repo, release, path, line }: SourcePlace) => `${repo} ${release} ${path}:${line}`;

function section([heading, rows]: [string, string[]]): string[] {
  const more = rows.length > MAX_ROWS ? [`and ${rows.length - MAX_ROWS} more`] : [];
  return rows.length === 0
    ? []
    : [`\n${heading}`, ...[...rows.slice(0, MAX_ROWS), ...more].map((row) => row.replace(/^(?=.)/gm, "  "))];
}

function describeFix(fix: AnyFix): string {
  const { role, reverted, verdict, releases } = fix;
  const kind = isAlreadyIn(fix) ? "already has" : isStated(fix) ? "fix" : "candidate";
  const label = [kind, role === "mitigates" && "only mitigates", reverted && "reverted"]
    .filter(Boolean)
    .join(", ");
  // "Fixed in" is never said of a candidate.
  const release =
    verdict && kind !== "candidate"
      ? verdict.text
      : releases.length > 0
        ? `First in ${releases.join(", ")}`
        : [];
  return [`${label}: ${linkKey(fix)} ${fix.title}`, release, fix.reasons.slice(0, 2)].flat().join("\n    ");
}

export function describeDiagnosis({
  file,
  cause,
  running,
  changes,
  ...found
}: Diagnosis & { file: string }): string {
  const facts = [
    `Fault: ${FAULTS[cause.kind]}`,
    running && `Runs: ${productLabel(running)}`,
    found.components[0] && `Component: ${found.components[0].tag}`,
  ];
  const sections = {
    "What to try": cause.advice.map(({ text, setting }) => `- ${text}${setting ? ` ${setting}` : ""}`),
    Fixes: allFixes(found)
      .filter(({ weak }) => !weak)
      .map(describeFix),
    ...(changes && {
      [`What changed: it works in ${changes.worksIn}, and fails in ${changes.failsIn}`]: changes.pulls.map(
        (pull) => `${linkKey(pull)} ${pull.title}`,
      ),
    }),
    Threads: found.threads.map(({ verdict, id, subject }) => `${verdict.padEnd(5)} #${id} ${subject}`),
    "Printed by": found.messages.map(
      (message) => `${placeOf(message)}${message.topic ? ` [${message.topic}]` : ""}`,
    ),
    Frames: found.frames.map((frame) => `${frame.function}  ${placeOf(frame)}`),
    Settings: found.settings.map(({ name, value, verdict }) => `${name} = ${value} (${verdict})`),
    "A clone would add the source and the fixes": found.missingClones.map(
      (repo) => `mpi-triage upstream add ${repo}`,
    ),
    Reply: [found.reply],
  };
  const heading = [`${file}: ${cause.summary}`, `  ${facts.filter(Boolean).join(". ")}.`];
  return [...heading, ...Object.entries(sections).flatMap(section)].join("\n");
}

export const diagnoseCommand = new Command("diagnose")
  .description("find the cause and the fix of a report, and draft a reply")
  .argument("<files...>", "each a mail, a saved thread or a log; - is standard input")
  .action(async (files: string[]) => {
    const db = await loadDatabase();
    const { readReport } = await import("@/cli/support/read-report");
    const { diagnoseText } = await import("@/lib/features/diagnose/diagnose");
    await forEachFile(files, async (file) =>
      report({ file, ...(await diagnoseText(db, await readReport(file))) }, describeDiagnosis),
    );
  });
