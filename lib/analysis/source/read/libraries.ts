// The names under which a release installs its shared libraries, and the objects that they export.
import { KEYS } from "@/lib/analysis/source/text/keys";
import type { FileFacts } from "@/lib/model/source/source-index";

/** Open MPI, PRRTE and PMIx keep libtool's `current:revision:age` of each library here. */
export const VERSION_FILE = "VERSION";

export function readLibraries(facts: FileFacts, text: string): void {
  for (const [index, line] of text.split("\n").entries()) {
    const [, name, current, age] = /^(lib\w+)_so_version=(\d+):\d+:(\d+)/.exec(line) ?? [];
    // The main branch has zeros until it becomes a release.
    if (!name || current === "0") continue;
    const key = KEYS.library(`${name}.so.${Number(current) - Number(age)}`);
    facts.symbols.push({ key, line: index + 1, endLine: index + 1, owner: null });
  }
}

/** Open MPI's handles, such as MPI_COMM_WORLD, are the addresses of objects that this header declares. */
export const MPI_HEADER = "ompi/include/mpi.h.in";

export function readObjects(facts: FileFacts, text: string): void {
  for (const [index, line] of text.split("\n").entries()) {
    const name = /^OMPI_DECLSPEC extern [\w *]*?(ompi_\w+) *(?:;|__mpi|$)/.exec(line)?.[1];
    if (name)
      facts.symbols.push({ key: KEYS.object(name), line: index + 1, endLine: index + 1, owner: null });
  }
}
