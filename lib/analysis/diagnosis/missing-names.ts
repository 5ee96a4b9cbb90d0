// Which releases have the library, function or object that a loader or a linker misses.
import { KEYS } from "@/lib/analysis/source/text/keys";
import { reportedReleases } from "@/lib/analysis/source/trace/releases";
import type { ProductVersion } from "@/lib/model/messages/summary";
import { plainVersion } from "@/lib/model/mpi/version";
import { STACK_FUNCTION } from "@/lib/model/source/signs";
import { hasFile, type SourceIndex } from "@/lib/model/source/source-index";
import { projectOf } from "@/lib/model/upstream/projects";
import { paragraphs, remedy, type Verdict, verdict } from "./verdict";

const LIBRARY = /\b(lib[\w-]+\.so\.\d+): cannot open/;
const SYMBOL = /(?:undefined symbol:|undefined reference to|Symbol not found:) [`'"‘]?_?(\w+)/;
/** MPICH and all the MPIs that are built on it use this name too, so it does not tell which is meant. */
const MPICH_ABI = "libmpi.so.12";

function missingIn(error: string): { name: string; keys: number[] } | null {
  const library = LIBRARY.exec(error)?.[1];
  if (library) return library === MPICH_ABI ? null : { name: library, keys: [KEYS.library(library)] };
  const symbol = SYMBOL.exec(error)?.[1];
  // Every MPI has the standard's functions, and most generate them.
  const isOwn = symbol && STACK_FUNCTION.test(symbol) && !/^p?mpi_/i.test(symbol);
  return isOwn ? { name: symbol, keys: [KEYS.function(symbol), KEYS.object(symbol)] } : null;
}

/** Where the reporter's own release lacks the name, that is the cause. */
export function withMissingName(cause: Verdict, index: SourceIndex, versions: ProductVersion[]): Verdict {
  const missing = cause.kind === "mpi" ? null : missingIn(cause.evidence.join(" "));
  // A library's own definition lies less deep than that in a copy which another bundles.
  const files = missing ? index.symbols(missing.keys).sort((a, b) => a.path.length - b.path.length) : [];
  const repo = files[0]?.repo;
  if (!missing || !repo) return cause;
  const finals = index.releases.filter((one) => one.repo === repo && !one.isBranch);
  const having = finals.filter((release) => files.some(({ fileId }) => hasFile(release, fileId)));
  const [first, last] = [having[0], having.at(-1)];
  if (!first || !last || having.length === finals.length) return cause;

  const { label } = projectOf(repo);
  const [from, to] = [plainVersion(first.name), plainVersion(last.name)];
  const range = last === finals.at(-1) ? `${from} and later` : first === last ? from : `${from} to ${to}`;
  const { fit, releases: own } = reportedReleases(index.releases, repo, versions);
  const isOf = `is part of ${label} ${range}`;
  const isKnown = fit === "exact" || fit === "series";
  if (isKnown && own.some((release) => having.includes(release))) return cause;
  if (isKnown) {
    const isLinking = cause.evidence.some((line) => line.includes("undefined reference"));
    const summary = `${missing.name} ${isOf}, and not of the release in use: what asks for it was ${isLinking ? "written for" : "built with"} another ${label}.`;
    const advice = isLinking
      ? `Build it with one of those releases of ${label}.`
      : `Build that again with the ${label} that you now have, or run it with the one that it was built with.`;
    return verdict("setup", summary, cause.evidence.join(" "), remedy(advice), summary);
  }
  const sentence = `${cause.summary.includes(missing.name) ? "That" : missing.name} ${isOf}.`;
  const opening = cause.opening?.endsWith(".")
    ? `${cause.opening} ${sentence}`
    : paragraphs(cause.opening, `${missing.name} ${isOf}.`);
  return { ...cause, opening, summary: `${cause.summary} ${sentence}` };
}
