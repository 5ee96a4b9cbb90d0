// The parts of the MPI stack in a reporter's words, by the paths and prefixes of their source.

type Area = {
  /** Matches a path, a file's or a function's name, or a component's tag. */
  pattern: RegExp;
  name: string;
  /** A setting that takes the job around it. Open MPI's own are worked out from the component. */
  bypass?: string;
};

const WITHOUT_VERBS = "UCX_TLS=tcp,sm,self";

/** The first that matches counts, so a component comes before its framework. */
const AREAS: readonly Area[] = [
  {
    pattern: /\buct[/_]cuda[/_](?:cuda_)?ipc|\bcuda_ipc_/,
    name: "UCX's transport between GPUs",
    bypass: "UCX_TLS=^cuda_ipc",
  },
  {
    pattern: /\buct[/_](?:ib|rc|dc|ud)[/_]|\b(?:ib|rc|dc|ud)_\w+\.c\b/,
    name: "UCX's InfiniBand transport",
    bypass: WITHOUT_VERBS,
  },
  {
    pattern: /\buct[/_](?:\w+\/){0,2}cma[/_]|\bcma_\w+\.c\b/,
    name: "UCX's single-copy transport within a node",
    bypass: "UCX_TLS=^cma",
  },
  {
    pattern: /\buct[/_](?:sm|mm)[/_]|\bmm_\w+\.c\b/,
    name: "UCX's shared-memory transport",
    bypass: "UCX_TLS=tcp,self",
  },
  { pattern: /\bPMI2?_[A-Z]\w+ (?:failed|returned)/, name: "the PMI interface to the launcher" },
  {
    pattern: /netmod\/ofi\/|MPIDI_OFI_|\bOFI \w.{0,30} fail/,
    name: "the layer that runs MPICH over libfabric",
    bypass: "FI_PROVIDER=tcp",
  },
  { pattern: /pm\/hydra\/|\bHYD[A-Z]*_/, name: "MPICH's launcher Hydra" },
  { pattern: /romio|\bADIOI?_/, name: "the ROMIO implementation of MPI-IO" },
  { pattern: /btl[/_]tcp/, name: "Open MPI's TCP transport" },
  { pattern: /btl[/_](?:openib|udapl|mvapi)/, name: "Open MPI's InfiniBand transport" },
  {
    pattern: /btl[/_](?:sm|vader)(?![a-z])|\bvader_|shmem[/_:] ?(?:mmap|posix|sysv)/,
    name: "Open MPI's shared-memory transport",
  },
  { pattern: /(?:\b|_)(?:pml|osc|common)[/_]ucx/, name: "the layer that runs Open MPI over UCX" },
  { pattern: /(?:btl|mtl|common)[/_]ofi/, name: "the layer that runs Open MPI over libfabric" },
  { pattern: /mtl[/_]psm|\bPSM2?\b/, name: "the PSM library for QLogic and Omni-Path adapters" },
  { pattern: /(?:\b|_)(?:btl|mtl|bml|pml)[/_]/, name: "Open MPI's point-to-point messaging" },
  { pattern: /(?:\b|_)coll[/_]|\bNBC_/, name: "the collective operations" },
  { pattern: /(?:\b|_)osc[/_]/, name: "Open MPI's one-sided communication" },
  { pattern: /ompio|(?:\b|_)(?:fcoll|fbtl|sharedfp)[/_]/, name: "Open MPI's OMPIO implementation of MPI-IO" },
  { pattern: /(?:common|accelerator)[/_]cuda/, name: "Open MPI's CUDA support" },
  { pattern: /(?:\b|_)(?:oob|rml|grpcomm|routed)[/_:]/, name: "the channel between mpirun and its daemons" },
  { pattern: /(?:\b|_)(?:rmaps|rtc)[/_]/, name: "the code that places processes on nodes and cores" },
  { pattern: /(?:\b|_)ras[/_]/, name: "the code that reads the job's allocation" },
  { pattern: /(?:\b|_)(?:plm|pls|odls)[/_]/, name: "the code that starts the processes" },
  { pattern: /(?:\b|_)ess[/_]/, name: "the start-up of Open MPI's run-time" },
  {
    pattern: /\bdstore|\bgds[/_](?:ds\d\d|shmem)/,
    name: "the shared memory in which PMIx keeps the job's data",
    bypass: "PMIX_MCA_gds=hash",
  },
  { pattern: /\bpmix|\bPMIX ERROR/, name: "the PMIx interface to the launcher" },
];

/** The area of the first of these names that has one. */
export function areaOf(...names: (string | null | undefined)[]): Area | undefined {
  return names.flatMap((name) => AREAS.find(({ pattern }) => name && pattern.test(name)) ?? [])[0];
}

/** What a report can be about, and the command that prints its version and build. */
export const LIBRARIES: Record<string, { name: string; info: string } | undefined> = {
  openmpi: { name: "Open MPI", info: "ompi_info" },
  mpich: { name: "MPICH", info: "mpichversion" },
  mvapich: { name: "MVAPICH", info: "mpiname -a" },
  intelmpi: { name: "Intel MPI", info: "mpirun -V" },
  ucx: { name: "UCX", info: "ucx_info -v" },
  libfabric: { name: "libfabric", info: "fi_info --version" },
  pmix: { name: "PMIx", info: "pmix_info" },
  prrte: { name: "PRRTE", info: "prte_info" },
};
