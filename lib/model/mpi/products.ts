export type Product = {
  name: string;
  /** How people, banners, modules and packages write it. A space also stands for a line break. */
  spelling: RegExp;
  /** What its versions start with, where that keeps other numbers out. A major version alone must match wholly. */
  shape: RegExp;
};

/** The series that exist, and those to come. A number with no name beside it is a project's only if it is in one. */
export const SERIES: Readonly<Record<string, RegExp>> = {
  openmpi: /^(?:1\.(?:\d|10)(?:\.\d)?|[2-9]\.[01](?:\.\d\d?)?|1(?:\.\d+)?\.x|[2-9](?:\.[01])?\.x)(?![.\d])/,
  mpich: /^(?:1\.[0-5]|[3-9]\.[0-4])(?:\.[\dx])?(?![.\d])/,
};

const DOTTED = /^\d{1,2}\.\d/;
const product = (name: string, spelling: RegExp, shape = DOTTED): Product => ({ name, spelling, shape });

/** Where spellings overlap, the longer comes first. */
export const PRODUCTS: readonly Product[] = [
  product(
    "openmpi",
    /(?:lib)?open[\s_-]?mpi(?:[1-5](?![.\d]))?|ompi|open ?rte|op[enm]{1,3}mpi/,
    /^[1-6](?:\.(?:\d|10|x)(?!\d)|$)/,
  ),
  product("mvapich2", /mvapich-?2(?![.\d])(?:-(?:gdr|x|ea|virt|mic))?|mv2/),
  product("mvapich", /mvapich(?:1(?![.\d])|-plus)?/),
  product("craympich", /cray[\s-]mpich2?/),
  product("mpich", /mpich(?:[23](?![.\d]))?|HYDRA build details/),
  product(
    "intelmpi",
    /intel(?:\(R\))?[\s_-]?(?:oneapi[\s-])?mpi(?: library)?(?: for \w+\*?(?: OS)?)?|impi|oneapi\/mpi/,
    /^(?:20[12]\d|[3-5]\.\d|1[789]\.\d)/,
  ),
  product("spectrummpi", /spectrum[\s_-]?mpi/),
  product("hpcx", /hpc-?x/),
  product("ucx", /(?:open|lib)?ucx0?|UC[TP](?= version)/, /^[12]\.\d/),
  product("ucc", /ucc/),
  product("libfabric", /libfabric(?:1(?![.\d]))?/),
  product("mxm", /mxm/),
  product("hcoll", /hcoll/),
  product("psm2", /(?:lib|opa-)?psm2/),
  product("pmix", /(?:open|lib)?pmix/),
  product("prrte", /prr?te/),
  product("hwloc", /(?:lib)?hwloc|lstopo/),
  product("libevent", /libevent/),
  product("knem", /knem/),
  product("rdma-core", /rdma-core/),
  product("mlnx_ofed", /(?:mlnx|mellanox|nvidia)[\s_-]?ofed(?:[\s_]linux)?|m-?ofed|ofed-internal/),
  product("ofed", /ofed/),
  product("slurm", /slurm(?:-wlm)?/),
  product("torque", /torque/),
  product("cuda", /cuda(?: compilation tools|[\s-]?toolkit)?/, /^(?:\d{1,2}\.\d|(?:[89]|1[0-3])$)/),
  product("rocm", /rocm/),
  product("nccl", /nccl/),
  product("mpi4py", /mpi4py/),
  product("valgrind", /valgrind/),
  product("gcc", /gcc(?:core)?|g\+\+|gfortran|gnu (?:fortran|compilers?)/, /^(?:[2-9]|1\d)(?:\.\d|$)/),
  product("clang", /clang|llvm/, /^(?:[2-9]|[12]\d)(?:\.\d|$)/),
  product(
    "intel",
    /icc|icpc|ifort|icx|ifx|intel(?: (?:fortran )?compilers?|(?=\/))/,
    /^(?:\d{1,2}\.\d|20[12]\d)/,
  ),
  product("pgi", /pgi|pgcc|pgf90/),
  product("nvhpc", /nvhpc/),
  product("kernel", /(?:linux )?kernel|linux(?= version|-\d| [2-6]\.\d+\.\d)/, /^[2-7]\.\d/),
  product(
    "rhel",
    /rhel|red ?hat(?: enterprise(?: linux)?)?(?: (?:server|workstation))?/,
    /^(?:[3-9]|10)(?:\.\d\d?)?$/,
  ),
  product("centos", /centos(?: (?:linux|stream))?/, /^(?:[4-9]|10)(?:\.\d|$)/),
  product("rocky", /rocky(?: ?linux)?/, /^(?:[89]|10)(?:\.\d|$)/),
  product("almalinux", /alma(?: ?linux)?/, /^(?:[89]|10)(?:\.\d|$)/),
  product("fedora", /fedora(?: core)?/, /^\d\d?$/),
  product("ubuntu", /ubuntu(?: linux)?/, /^\d\d?\.(?:04|10)/),
  product("debian", /debian(?: gnu\/linux)?/, /^(?:[3-9]|1\d)(?:\.\d\d?)?$/),
  product("opensuse", /opensuse(?: leap)?/),
  product("sles", /sles|suse linux enterprise(?: server)?/, /^(?:9|1\d)(?:\.\d)?$/),
  product("macos", /mac ?os(?: ?x)?|os ?x/, /^(?:1\d|2[6-9])(?:\.\d|$)/),
  product("freebsd", /freebsd/),
];

const LISTS: readonly [string, RegExp][] = [
  ["openmpi", /\bo-?mpi\b|open[\s-]?mpi/i],
  ["mvapich", /mvapich/i],
  ["mpich", /mpich/i],
  ["ucx", /\bopenucx\b(?!\/(?!ucx\b))|\bucx-group\b/i],
  ["libfabric", /\bofiwg\b|\blibfabric-users\b/i],
  ["prrte", /\bopenpmix\/prrte\b/i],
  ["pmix", /\bopenpmix\b/i],
];

/** The project whose list or tracker a message is from, by the list's name or else the tag in its subject. */
export function productOfList(list: string | null, subject: string | null): string | null {
  // A forwarded mail keeps the tag of the list that it came from, after that of the list that it is on.
  const names = [list ?? "", ...(subject?.slice(0, 200).match(/\[[^\]]{1,40}\]/g) ?? [])];
  return names.flatMap((name) => LISTS.filter(([, pattern]) => pattern.test(name)))[0]?.[0] ?? null;
}
