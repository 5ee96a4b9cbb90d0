// The setting that takes a job around the component or transport that the report points at.
import { componentFolder } from "@/lib/analysis/source/read/mca-settings";
import { areaOf } from "@/lib/model/diagnosis/areas";
import { type Advice, newAdvice } from "@/lib/model/diagnosis/cause";
import type { ExaminedReport } from "@/lib/model/diagnosis/report";
import { reporterFindings } from "@/lib/model/messages/analysis";
import { canonicalTag } from "@/lib/model/mpi/components";
import { WEIGHT } from "@/lib/model/mpi/evidence";
import type { CheckedSetting } from "@/lib/model/source/traced";
import type { Facts } from "./facts";
import { mayBeCause } from "./printed-errors";

/** Frameworks that fall back on another component, and the components that they fall back on. */
const FALLBACKS: Record<string, string[]> = {
  pml: ["ob1"],
  mtl: [],
  btl: ["self", "tcp"],
  coll: ["basic", "libnbc", "self", "inter"],
  osc: ["pt2pt", "sm"], // Only sm can make a window of shared memory.
  io: [],
};

const isOptional = (framework: string, component: string) =>
  component !== "base" && !(FALLBACKS[framework] ?? [component]).includes(component);

function leavingOut(framework: string, component: string, settings: CheckedSetting[]): string {
  if (framework === "pml" || framework === "mtl") {
    // ob1 sends through the BTLs, and a list of only the local ones would leave it no way to another node.
    const btl = settings.find(({ name }) => name === "btl")?.value;
    const isLocal = btl
      ?.split(",")
      .every((name) => name === "self" || canonicalTag(`btl/${name}`) === "btl/sm");
    return isLocal ? `--mca pml ob1 --mca btl ${btl},tcp` : "--mca pml ob1";
  }
  const chosen = settings.find(({ name }) => name === framework)?.value;
  if (!chosen) return `--mca ${framework} ^${component}`;
  if (chosen.startsWith("^")) return `--mca ${framework} ${chosen},${component}`;
  const others = chosen
    .split(",")
    .filter((name) => canonicalTag(`${framework}/${name}`) !== canonicalTag(`${framework}/${component}`));
  if (framework === "btl") return `--mca btl ${[...new Set([...others, "tcp", "self"])].join()}`;
  return `--mca ${framework} ${others.join() || `^${component}`}`;
}

/** The component that the evidence points at, under the name that it has in the reporter's release. */
function suspect({ summary: { components, running }, traced }: ExaminedReport): string[] {
  const tag = components[0]?.tag ?? "";
  const folder = [...traced.frames, ...traced.messages]
    .map(({ repo, path }) => (repo === "open-mpi/ompi" ? componentFolder(path) : null))
    .find((one) => one && canonicalTag(one.join("/")) === tag);
  if (folder) return folder;
  if (tag === "mxm") return running?.product === "openmpi" ? ["mtl", "mxm"] : [];
  // These have had other names, and only the source would tell which.
  return /^(?:btl\/sm|io\/romio|coll\/accelerator)$/.test(tag) ? [] : tag.split("/");
}

const wordsOf = (text: string) => text.toLowerCase().split(/[^a-z\d]+/);

function hasRunWithout({ said, report }: Facts, framework: string, component: string): boolean {
  const values = reporterFindings(report.messages).flatMap(({ kind, name, value }) =>
    kind === "param" && name === framework ? value : [],
  );
  return (
    new Set(values).size > 1 ||
    [...said.toLowerCase().matchAll(/(?:\^|\bwithout[ -]|\bdisabl\w+ (?:the )?)([\w,/]+)/g)].some(
      ([, names = ""]) => wordsOf(names).includes(component),
    )
  );
}

function withoutComponent(facts: Facts): Advice | null {
  const { report, settings, project } = facts;
  const [framework, component] = suspect(report);
  if (!framework || !component || !isOptional(framework, component) || (project ?? "openmpi") !== "openmpi")
    return null;
  // What fails is printed, and nothing in that points at the component: the reporter only speaks of it.
  const isOnlyMentioned = report.summary.components[0]?.evidence.every(
    ({ weight }) => weight <= WEIGHT.prose,
  );
  if (isOnlyMentioned && facts.errors.some(mayBeCause)) return null;
  // One who names it in their subject needs no proof of that.
  const isKnown = wordsOf(facts.subject).includes(component);
  if (hasRunWithout(facts, framework, component) || (isKnown && facts.trouble === "performance")) return null;
  // A subject that names two components does not say which fails.
  const isNamed = ({ tag }: { tag: string }) => wordsOf(facts.subject).includes(tag.split("/")[1] ?? "/");
  if (
    !report.summary.trace &&
    facts.errors.length === 0 &&
    report.summary.components.filter(isNamed).length > 1
  )
    return null;
  const setting = leavingOut(framework, component, settings);
  const replaced = settings.filter(({ name }) => setting.includes(`--mca ${name} `));
  if (replaced.some(({ name, value }) => `${setting} `.startsWith(`--mca ${name} ${value} `))) return null;
  const names = [...new Set(replaced.map(({ name }) => name))].join(" and ");
  const instead = names && `, with this in place of your ${names} setting`;
  const text = isKnown
    ? `To get going meanwhile, you may be able to run without the ${framework}/${component} component${instead}.`
    : `To see whether only the ${framework}/${component} component fails, and perhaps to get going meanwhile, run once without it${instead}.`;
  return newAdvice("experiment", text, { setting });
}

/** The same for a part of UCX, libfabric or PMIx. */
function withoutTransport({
  report: { summary, traced },
  errors: [first],
  said,
  prose,
  usesGpuBuffers,
}: Facts): Advice | null {
  const frame = summary.frames[0]?.function;
  const path = traced.frames.find((one) => one.function === frame)?.path;
  const setting = areaOf(first?.source?.path, first?.text, path, frame)?.bypass;
  // A list of the transports that are left has none that reads a GPU's memory.
  if (!setting || said.includes(setting) || (usesGpuBuffers && !setting.includes("^"))) return null;
  // One who writes of the part that it selects has tried that.
  if (!setting.includes("^") && wordsOf(prose).includes(/=(\w+)/.exec(setting)?.[1] ?? "")) return null;
  const text =
    "To see whether only that part fails, and perhaps to get going meanwhile, run once with this in the environment of every process.";
  return newAdvice("experiment", text, { setting });
}

/** A library's own transport is the smaller thing to do without. */
export const bypass = (facts: Facts): Advice | null => withoutTransport(facts) ?? withoutComponent(facts);

/** A component that only warns, as it does of a card that it will not use, can be left out. */
export function silencing(path: string, { settings, report }: Facts): Advice[] {
  const folder = componentFolder(path) ?? [];
  // A framework's shared code warns on behalf of the component that it names.
  const named = report.summary.components.find(({ tag }) => tag.startsWith(`${folder[0]}/`));
  const [framework, component] = folder[1] === "base" && named ? named.tag.split("/") : folder;
  if (
    !framework ||
    !component ||
    !isOptional(framework, component) ||
    settings.some(({ name }) => name === framework)
  )
    return [];
  const text = `If the job runs well and you do not need the ${framework}/${component} component, leave it out to stop the warning.`;
  return [newAdvice("remedy", text, { setting: `--mca ${framework} ^${component}` })];
}
