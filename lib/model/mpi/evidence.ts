// What points at a component without naming it, and how much each kind of evidence counts.

/** The order of evidence, from the strongest. A suggestion needs `prose` or more. */
export const WEIGHT = {
  /** The innermost meaningful frame of the thread that crashed or is stuck. */
  frame: 14,
  /** The file or library that printed the first error. */
  error: 11,
  sourcePath: 9,
  /** The setting that made the problem go away, for what it turned off. */
  cure: 7,
  /** A setting that the failing run used. */
  setting: 5,
  subject: 4,
  prose: 3,
  /** These only choose among the components of a framework that stronger evidence names. */
  hint: 2,
  remark: 1,
} as const;

/** A pattern and its tag: a component, a framework or a library. */
export type Sign = readonly [pattern: RegExp, tag: string];

export const tagBySign = (signs: readonly Sign[], text: string): string | null =>
  signs.find(([pattern]) => pattern.test(text))?.[1] ?? null;

/** The components through which Open MPI uses a library. The first is meant where nothing says which. */
export const LIBRARY_COMPONENTS: ReadonlyMap<string, readonly string[]> = new Map([
  ["ucx", ["pml/ucx", "osc/ucx", "btl/uct", "spml/ucx"]],
  ["libfabric", ["mtl/ofi", "btl/ofi", "btl/usnic"]],
  ["pmix", ["pmix/pmix", "pmix/external"]],
]);

/** Tested against a frame's function, or its library where it has no name. */
export const FRAME_SIGNS: readonly Sign[] = [
  [/^(?:uc[pts]_|libuc[pt][._])/, "ucx"],
  [/^(?:_*mxm_|libmxm)/, "mxm"],
  [/^(?:fi_|ofi_|rxm_|vrb_|psmx\d?_|psm3_|efa_|cxip_|libfabric)/, "libfabric"],
  [/^(?:_*psm2_|libpsm2)/, "mtl/psm2"],
  [/^(?:hcoll_|hmca_|libhcoll)/, "coll/hcoll"],
  [/^(?:ucc_|libucc[._])/, "coll/ucc"],
  [/^ADIOI?_/, "io/romio"],
  [/^ompi_coll_base_\w+_intra_/, "coll/tuned"], // it chooses among these algorithms, and a tail call hides it
  [/^NBC_/, "coll/libnbc"],
  [/^(?:(?:opal_)?hwloc\d*_|libhwloc)/, "hwloc/hwloc"],
  [/^(?:OPAL_MCA_PMIX|pmix_|PMIx_|libpmix)/, "pmix"],
  [/^(?:prte_|libprrte)/, "prrte"],
  [/^(?:_*mv2_|MPIDI_CH3I_(?:SMP|MRAIL|RDMA|CM_)|MRAILI_|\w+_MV2$)/, "mvapich"],
  [/^(?:I_MPI_|impi_)/, "intelmpi"],
  [/^(?:MPI[RICD]_|MPID[IU]G?_|HYD\w*_|libmpich)/, "mpich"],
];

export const KERNEL_SIGNS: readonly Sign[] = [[/^_*(?:mlx[45]e?_|ib_|rdma_|ipoib_)/, "ofed"]];

/** Who printed an error, where it names no source file of a component. */
export const ERROR_SIGNS: readonly Sign[] = [
  [/Read -1, expected/, "btl/sm"], // cross memory attach
  [
    /\bUCX (?:ERROR|FATAL|WARN)|\b(?:ib_mlx5_log|uc[pt]_\w+|[rud]c_(?:verbs|mlx5)\w*|ud_ep)\.(?:c|inl)\b/,
    "ucx",
  ],
  [/\bUCC (?:ERROR|FATAL|WARN)/, "coll/ucc"],
  [/\bMXM (?:ERROR|FATAL|WARN)/, "mxm"],
  [/\blibfabric:|\bfi_[a-z_]+\b.*fail|\bOFI \w+.*fail|\bPSM3 /, "libfabric"],
  [/\bPSM2 |\bhfi_\w+:/, "mtl/psm2"],
  [/\bipath_\w+:/, "mtl/psm"],
  [/\bADIOI?_/, "io/romio"],
  [/\bhcoll\b|\[LOG_CAT_/i, "coll/hcoll"],
  [/^(?:srun|slurmstepd|sbatch)\S* (?:error|fatal)/, "slurm"],
  [/^ssh\w*: |^Host key verification|^Permission denied(?: \(|, please)/, "plm/ssh"],
  [/\b(?:orted|prted): (?:[Cc]ommand )?not found/, "plm/ssh"],
  [/\bPMIX ERROR\b|\bpmix_\w+\.c\b|\bPMIx?(?:_Init| server| support)\b/i, "pmix"],
  [/^\W*hwloc\b/, "hwloc/hwloc"],
  [/\bPRTE[ _]ERROR/, "prrte"],
  [/MVAPICH|\bmv2_|\bmpispawn|\bmpirun_rsh/, "mvapich"],
  [/\bOpenFabrics\b/, "btl/openib"],
  [/\blib(?:ibverbs|rdmacm)(?::|\.so)/, "ofed"], // every user of verbs prints these, ibv_devinfo too
  [/\b(?:mapping|ranking) (?:policy|directive)|\bmapper\b/, "rmaps"],
  [/Fatal error in P?MPI|\bHYD\w*_|\bsrc\/(?:mpid?|pm)\//, "mpich"],
];

export const VARIABLE_SIGNS: readonly Sign[] = [
  [/^UCX_/, "ucx"],
  [/^MXM_/, "mxm"],
  [/^FI_/, "libfabric"],
  [/^HCOLL_/, "coll/hcoll"],
  [/^PSM2_/, "mtl/psm2"],
  [/^(?:MV2|MVP|VIADEV)_/, "mvapich"],
  [/^I_MPI_/, "intelmpi"],
  [/^MPIR_CVAR_/, "mpich"],
];

/** Names that mean one thing wherever they occur: in a subject, a sentence, or after `--with-`. */
export const WORD_SIGNS: readonly Sign[] = [
  [/^ucx$/, "ucx"],
  [/^(?:mxm|yalla|ikrit)$/, "mxm"],
  [/^(?:libfabric|ofi|(?:cxi|efa|verbs|psm3|opx|rxm)\sprovider|prov\/\w+)$/, "libfabric"],
  [/^(?:vader|knem|xpmem)$/, "btl/sm"],
  [/^(?:openib|udcm)$/, "btl/openib"],
  [/^smcuda$/, "btl/smcuda"],
  [/^usnic$/, "btl/usnic"],
  [/^ugni$/, "btl/ugni"],
  [/^scif$/, "btl/scif"],
  [/^udapl$/, "btl/udapl"],
  [/^psm2$/, "mtl/psm2"],
  [/^psm$/, "mtl/psm"],
  [/^hcoll$/, "coll/hcoll"],
  [/^fca$/, "coll/fca"],
  [/^ucc$/, "coll/ucc"],
  [/^libnbc$/, "coll/libnbc"],
  [/^ompio$/, "io/ompio"],
  [/^romio$/, "io/romio"],
  [/^rank\s?files?$/, "rmaps/rank_file"],
  [/^[rs]sh$/, "plm/ssh"],
  [/^pmix$/, "pmix"],
  [/^(?:prr?te|prterun)$/, "prrte"],
  [/^mvapich2?$/, "mvapich"],
  [/^(?:mpich2?|hydra)$/, "mpich"],
  [/^intel\s?mpi$/, "intelmpi"],
  [/^(?:mlnx_|m)?ofed$/, "ofed"],
  [/^slurm$/, "slurm"],
];

/** The framework that carries out a call of MPI, as C or mpi4py names it. */
export const CALL_SIGNS: readonly Sign[] = [
  [/\bP?MPI[_.]File[_.]/i, "io"],
  [/\bP?MPI[_.](?:Win[_.]|R?(?:Put|Get|(?:Get_)?Accumulate)\b|Fetch_and_op|Compare_and_swap)/i, "osc"],
  [
    /\bP?MPI(?:_|\.\w*comm\.)I?(?:Barrier|Bcast|(?:All)?(?:reduce|gather)|Scatter|Alltoall|(?:Ex)?scan|Neighbor_)/i,
    "coll",
  ],
];

/** What shows which project a message is about. Output and settings say more than a name, which any writer may drop. */
export const PROJECT_SIGNS: readonly [tag: string, weight: number, pattern: RegExp][] = [
  ["ucx", 12, /\bucx_perftest\b|\bio_demo\b/],
  ["ucx", 12, /^#+ Setup and versions|UCX version used/m], // the form of its tracker
  ["libfabric", 12, /^prov\/\w/], // as its tracker's subjects begin
  ["libfabric", 12, /\bfi_(?:pingpong|rdm\w*|msg\w*)\b|\bfabtests\b/],
  ["mvapich", 12, /\[print_backtrace\]|:mpi_rank_\d|\bMV2_[A-Z]|\bmpirun_rsh\b/],
  ["intelmpi", 12, /MPI startup\(\)|\bI_MPI_[A-Z]|\/impi\/|oneapi\/mpi\//],
  [
    "openmpi",
    11,
    /mca\s+["']?[a-z]+[_"'\s]|OMPI_MCA_|mca-params|\b(?:mca|ompi|opal|orte)_[a-z]+|\b(?:btl|pml|mtl|osc)[_/][a-z]/,
  ],
  [
    "openmpi",
    11,
    /libopen-(?:pal|rte)|\bhelp-\S+\.txt|ORTE_ERROR|MPI_ERRORS_ARE_FATAL \(|Process received signal|repo[ _]rev/,
  ],
  ["mpich", 10, /\berror stack:|Fatal error in P?MPI_|BAD TERMINATION|\bHYD\w*_|\bMPID[I_]|\bch[34]:/],
  [
    "openmpi",
    5,
    /open[\s_-]?mpi|\b(?:OMPI|ORTE|BTL|PML|MTL|vader|smcuda|ompio|prterun)\b|\bhpc-?x\b|Read -1, expected/i,
  ],
  ["mpich", 4, /\bmpich|\bhydra\b/i],
];
/** A list or a tracker outweighs every sign. */
export const LIST_WEIGHT = 20;
