// Why a build fails: that of the library itself, or that of a program against it.
import { componentFolder } from "@/lib/analysis/source/read/mca-settings";
import { kindOf } from "@/lib/analysis/signatures/clues";
import { LIBRARIES } from "@/lib/model/diagnosis/areas";
import { newAdvice } from "@/lib/model/diagnosis/cause";
import { SYSTEM_FAULTS } from "@/lib/model/diagnosis/faults";
import {
  LIBRARY_BUILD_FAULTS,
  LIBRARY_PREFIXES,
  PROGRAM_BUILD_FAULTS,
} from "@/lib/model/diagnosis/build-faults";
import { STACK_FUNCTION } from "@/lib/model/source/signs";
import { baseName, oneLine } from "@/lib/platform/text";
import type { Facts } from "./facts";
import { areSeveral, isWarning } from "./printed-errors";
import { BUILD_ERROR, OWN_TREE } from "./trouble";
import { lookUp, paragraphs, quoted, remedy, type Verdict, verdict } from "./verdict";

const COMPILED_FILE = /([\w./+-]+\.(?:[ch]|cc|cpp|[fF]90|inl))(?::\d+|\(\d+\)|", [Ll]ine [\d=])/;
const MISSING_SYMBOL = /undefined reference to [`'"‘]([\w.:]+)/;
const FROM_THE_MPI = /\blib(?:mpi|open-|mca_)[\w.-]*(?:\([\w.-]+\))?: undefined reference/;
const REMOVED_FROM_MPI = PROGRAM_BUILD_FAULTS.filter(({ isOfRelease }) => isOfRelease);
/** Open MPI cannot do without these. */
const NEEDED = /^(?:hwloc|event|pmix|ess|rte|timer|threads|installdirs)\/|\/(?:base|ob1|self|basic|tcp)$/;

const NAME_IN_ERROR = /['‘`]([a-z\d]+)_\w+['’]/gi;

/** A component that is named after the library that it calls shares that library's prefix. Its own names start with mca_. */
function wrappedLibrary(path: string, line: string, builds: string): string | undefined {
  const component = componentFolder(path)?.[1];
  return [...line.matchAll(NAME_IN_ERROR)]
    .map(([, prefix = ""]) =>
      prefix === component ? component : LIBRARY_PREFIXES.find(([one]) => one.test(prefix))?.[1],
    )
    .find((library) => library !== undefined && library !== builds);
}

/** The configure option that leaves out the part in which make stops. */
function leavingOut({ output, said, project }: Facts, path: string, symbol: string) {
  const folder = [...output.matchAll(/(?:Entering|Leaving) directory\s+[`'](\S+)'/g)].at(-1)?.[1];
  const place = path.includes("/mca/") ? path : `${folder ?? path}/`;
  const tag =
    componentFolder(place)?.join("/") ?? /^mca_([a-z]+_[a-z\d]+)_/.exec(symbol)?.[1]?.replace("_", "/");
  const [part, option] = place.includes("contrib/vt/")
    ? ["VampirTrace", "--disable-vt"]
    : place.includes("oshmem/")
      ? ["OpenSHMEM", "--disable-oshmem"]
      : // Other components are linked with those in common/.
        tag && !NEEDED.test(tag) && !tag.startsWith("common/")
        ? [`the ${tag} component`, `--enable-mca-no-build=${tag.replace("/", "-")}`]
        : [];
  if (!option || project !== "openmpi" || said.includes(option)) return [];
  const text = `The build stops in ${part}. If you do not need that, configure can leave it out.`;
  return [newAdvice("remedy", text, { setting: option })];
}

export function buildCause(facts: Facts): Verdict {
  const { errors, output, project, trouble, mayBeBug } = facts;
  const real = errors.filter((one) => kindOf(one.error) !== "notice" && !isWarning(one));
  const line = (real.find(({ error }) => BUILD_ERROR.test(error.value)) ?? real[0])?.error.value ?? "";
  const told = (
    {
      kind,
      summary,
      advice,
      isUsual = false,
    }: Pick<Verdict, "kind" | "summary" | "advice"> & Partial<Verdict>,
    explanation = summary,
  ) => {
    // Of one error, the reporter knows that it stops the build.
    const first =
      areSeveral(real.filter(({ error }) => BUILD_ERROR.test(error.value))) &&
      !line.startsWith("conftest") &&
      paragraphs("This is the first error of the build:", quoted(line));
    return { ...verdict(kind, summary, line, advice, paragraphs(first, explanation) || null), isUsual };
  };
  const flat = oneLine(output);
  const ofSystem = lookUp(SYSTEM_FAULTS, line);
  if (ofSystem) return ofSystem;
  const symbol = MISSING_SYMBOL.exec(line)?.[1] ?? "";
  if (trouble === "program-build") {
    if (symbol && FROM_THE_MPI.test(line)) {
      const summary = `It is the MPI's own library that needs ${symbol}, so either it was built wrongly or the linker finds parts of another installation.`;
      return told({ kind: "unknown", summary, advice: [] });
    }
    const ofConfigure = line.startsWith("configure:") && lookUp(LIBRARY_BUILD_FAULTS, line);
    const removed = lookUp(REMOVED_FROM_MPI, flat);
    if (removed) return { ...told(removed), evidence: removed.evidence };
    const known = lookUp(PROGRAM_BUILD_FAULTS, flat) ?? ofConfigure;
    if (known) return { ...told(known), kind: mayBeBug ? "unknown" : known.kind, evidence: known.evidence };
    if (!symbol || STACK_FUNCTION.test(symbol))
      return told({ kind: "unknown", summary: "A build fails.", advice: [] }, "");
    return told({
      kind: "unknown",
      isUsual: true,
      summary: `${symbol} is no function of MPI, so the linker lacks another library.`,
      advice: remedy(
        "Find the library that defines it with `nm`, and put that on the link line after whatever uses it. If it is there with other underscores, the two were built with different Fortran conventions.",
      ),
    });
  }

  const name = LIBRARIES[project ?? ""]?.name ?? "the library";
  const path = COMPILED_FILE.exec(line)?.[1] ?? "";
  const without = leavingOut(facts, path, symbol);
  const isOwnSource = path !== "" && (OWN_TREE.test(`${path} ${output}`) || !/^\/|conftest/.test(path));
  const known =
    lookUp(LIBRARY_BUILD_FAULTS, line) ?? (isOwnSource ? null : lookUp(LIBRARY_BUILD_FAULTS, flat));
  if (STACK_FUNCTION.test(symbol) && without.length > 0) {
    const summary = `${symbol} is a function of ${name}'s own that was not compiled, so this looks like a bug in ${name} that shows with these options.`;
    return told({ kind: "mpi", summary, advice: without });
  }
  if (known)
    return told(
      { ...known, kind: mayBeBug ? "unknown" : known.kind, advice: [...without, ...known.advice] },
      line.startsWith("configure") && !known.isUsual ? "" : undefined,
    );
  const wrapped = wrappedLibrary(path, line, name);
  if (wrapped) {
    const summary = `${baseName(path)} does not fit the headers of the ${wrapped} that is installed, which may be older or newer than this release of ${name} expects.`;
    return told({ kind: "unknown", summary, advice: without });
  }
  const summary = `${baseName(path)} is part of ${name}'s own source, so this looks like a bug in ${name} that shows with this compiler or these options.`;
  // A function that is not declared would only fail to link.
  const warning = /\[-Werror[=,](?:-W)?(?!-W|implicit)([\w-]+)\]/.exec(line)?.[1];
  const allowing = remedy(
    warning &&
      `It is a warning that is treated as an error, so \`-Wno-error=${warning}\` in CFLAGS may get you past it.`,
  );
  return isOwnSource
    ? told({ kind: "mpi", summary, advice: without.length > 0 ? without : allowing })
    : told({ kind: "unknown", summary: `The build of ${name} fails.`, advice: without }, "");
}
