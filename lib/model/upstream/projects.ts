import { z } from "zod";

type Project = {
  repo: string;
  /** As in a version finding. */
  product: string;
  label: string;
  /** Another MPI library's trace or version says nothing about this one. */
  isMpi?: true;
  /** A file that only this project has, by which its clone is recognised. */
  ownFile?: string;
  /** Where a path that a frame prints enters the source tree. */
  sourceRoot?: RegExp;
};

export const KNOWN_PROJECTS: readonly Project[] = [
  {
    repo: "open-mpi/ompi",
    product: "openmpi",
    label: "Open MPI",
    ownFile: "ompi/tools/ompi_info/Makefile.am",
    isMpi: true,
    sourceRoot: /(?:^|\/)((?:ompi|opal|orte|oshmem)\/(?:mca|mpi|runtime|class|util|datatype|request)\/.+)$/,
  },
  { repo: "pmodels/mpich", product: "mpich", label: "MPICH", ownFile: "src/env/mpichversion.c", isMpi: true },
  {
    repo: "openucx/ucx",
    product: "ucx",
    label: "UCX",
    ownFile: "ucx.pc.in",
    sourceRoot: /(?:^|\/)(src\/uc[mpst]\/.+)$/,
  },
  {
    repo: "ofiwg/libfabric",
    product: "libfabric",
    label: "libfabric",
    ownFile: "libfabric.pc.in",
    sourceRoot: /(?:^|\/)(prov\/\w+\/src\/.+)$/,
  },
  { repo: "openpmix/openpmix", product: "pmix", label: "PMIx", ownFile: "src/client/pmix_client_fence.c" },
  { repo: "openpmix/prrte", product: "prrte", label: "PRRTE", ownFile: "src/tools/prted/Makefile.am" },
  { repo: "open-mpi/hwloc", product: "hwloc", label: "hwloc", ownFile: "hwloc.pc.in" },
];

/** The projects that nearly every report concerns. The dashboard offers to clone them. */
export const CORE_PROJECTS = KNOWN_PROJECTS.filter(({ product }) => product !== "hwloc");

const OTHER_MPI = /^(mvapich|intelmpi|cray|spectrum|msmpi)/;

/** Where release branches once had a repository of their own, whose PRs were numbered apart. */
export const FORMER_RELEASE_REPOS: Record<string, { repo: string; until: string; lastNumber: number }> = {
  "open-mpi/ompi": { repo: "open-mpi/ompi-release", until: "2016-10-01", lastNumber: 1500 },
};

/** The repository that holds this one's history now. */
export function canonicalRepo(repo: string): string {
  return Object.entries(FORMER_RELEASE_REPOS).find(([, former]) => former.repo === repo)?.[0] ?? repo;
}

/** Any other repository is taken to be the home of the product of its name. */
export function projectOf(repo: string): Project {
  const name = repo.slice(repo.indexOf("/") + 1);
  return (
    KNOWN_PROJECTS.find((project) => project.repo === canonicalRepo(repo)) ?? {
      repo,
      product: name,
      label: name,
    }
  );
}

const placeOf = (repo: string) => KNOWN_PROJECTS.findIndex((project) => project.repo === repo);

/** PRRTE began as a copy of Open MPI, and a commit that both hold is the older project's. */
export const olderFirst = (a: string, b: string): number => placeOf(a) - placeOf(b);

/** False for an MPI library other than the one that the reporter runs. */
export function mayConcern(repo: string, reportedProduct: string | undefined): boolean {
  const { isMpi, product } = projectOf(repo);
  if (!isMpi || !reportedProduct || reportedProduct === product) return true;
  return (
    !OTHER_MPI.test(reportedProduct) &&
    !KNOWN_PROJECTS.some((one) => one.isMpi && one.product === reportedProduct)
  );
}

/** `owner/repo`, in lower case since GitHub ignores case. */
export const repoNameSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^[a-z\d][a-z\d-]{0,38}\/(?!\.\.?$)[\w.-]{1,100}$/,
    "Give the repository as OWNER/REPO, such as open-mpi/ompi.",
  );
