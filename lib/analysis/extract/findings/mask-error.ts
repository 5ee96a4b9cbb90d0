import { memoize, oneLine } from "@/lib/platform/text";

/** Who printed a line. Several can come in a row. */
const SPEAKER = new RegExp(
  `^(?:\\s*(?:${[
    /-?\[\[(?:\d+,\d+|INVALID)\],\w+\]:?|-(?=\[\d)|[\w.-]{1,60}(?::\d+){1,3}\]|libfabric:\d+:\d*:*/,
    /\[[\w.@:\s,-]{0,120}\](?<!\.[ch]:\d+(?::\w+)?\])(?!\w):?/,
    /MPICH (?:ERROR|Notice)|- (?=Abort)/,
    /==\d+==|\*{3}|=\s|\d{1,5} - (?=MPI)/,
    /[\w.-]{1,60}\.\d{2,7}(?=[A-Za-z_]{3})|[\w.-]{1,60}[.:]rank\d+[.:]\S*/,
  ]
    .map(({ source }) => source)
    .join("|")}))+`,
);

/** A number after one of these says which failure it was. */
const CODE_WORDS =
  "errno|err|error|status|signal|code|number|returned|value|rc|ret|res|synd|syndrome|vend|vendor_err|severe";
const CODE = String.raw`(?:\b(?:${CODE_WORDS}|size of)[\s:=#("]{0,4}|failed[\s:(]{1,3}|[a-z]\s\((?=\d{1,3}\)))`;

/** Applied in order. */
const MASKS: readonly [RegExp, string][] = [
  // Compilers and assertions quote in the manner of their locale
  [/`/g, "'"],
  // ORTE's names of processes
  [/\[\[(?:\d+,\d+|INVALID)\],\w+\]|\[\d+,\d+(?:,\d+)?\]/g, "<proc>"],
  [/\[[\w.-]{1,80}:\d+\](?<!\.[ch]:\d+\])/g, "<host>"],
  // A path's folders, unless it is a device's or the kernel's
  [
    /(?<![\w.<>/-])(?!\/(?:dev|proc|sys)\/)[\w.~+-]{0,100}(?:\/[\w.@+-]{1,100}){1,30}\/(?=[\w.+-])|(?<![\w./])(?:\.{1,2}\/)+|(?<![\w./])\w+\/(?=\w+\.[ch]\b)/g,
    "",
  ],
  [/\b[A-Z]:\\(?:[^\\:]{1,60}\\){1,30}|(?:\.\.\\)+(?:[\w.-]{1,60}\\){0,30}/g, ""], // the same on Windows
  // The line in a source file
  [/(?<=\.(?:[chfF]|cc|cpp|cxx|inl|[fF]90|py))(?::\d+(?::\d+)?\b|\(\d+\))/g, ""],
  [/\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?\b/g, "<ip>"],
  [/(?<=\b(?:on (?:node|host)|[Hh]ost(?:name)?:|[Nn]ode:|AT) )(?!\d+\b)[\w.-]*\w/g, "<host>"],
  // A name with a digit after "from" or "on", unless it is a device's or a type's
  [
    /(?<=\b(?:from|to|on|host|node|peer):? ['"]?)(?!mlx|hfi|ib\d|eth|ipv|utf|int|psm)[a-z][a-z-]*\d[\w.-]*\b(?![(:]\S)/g,
    "<host>",
  ],
  [
    /(?<=^slurmstepd)-[\w.-]+(?=:)|(?<=^(?:srun|slurmstepd): error: )[\w.-]*\d[\w.-]*(?=:)|(?<=^mlx5: )[\w.-]+(?=:)/g,
    "<host>",
  ],
  // Session folders and shared-memory files are named after the host and the job
  [/\b((?:vader|sm)_segment|osc_(?:sm|rdma)|openmpi-sessions|ompi(?=\.\S+\.\d))[.-][^\s,)]+/g, "$1"],
  [/\b(mlx[45]|hfi1)_\d+(?::\d+)?/g, "$1_<n>"],
  [
    new RegExp(
      String.raw`(?<!${CODE}(?=0x[\da-f]{1,4}\b))\b0x[\da-f]+\b|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,}\b`,
      "gi",
    ),
    "<addr>",
  ],
  // Any other number that is no code, and no part of a name
  [
    new RegExp(
      String.raw`(?<![\w<]|\w[.-]|[A-Z]\d\/|\s-(?=\d{1,3}\b))(?<!${CODE}-?(?=\d{1,4}\b))\d+(?:[.,]\d+)*(?!x|-bit|st\b|nd\b)`,
      "gi",
    ),
    "<n>",
  ],
];

/** An error line without what differs from run to run: hosts, pids, ranks, folders, addresses and sizes. Codes stay. */
export const maskError = memoize((printed): string => {
  let masked = oneLine(printed)
    .replace(SPEAKER, "")
    .replace(/\s*\*{3}$/, "")
    .trim();
  for (const [pattern, mask] of MASKS) masked = masked.replace(pattern, mask);
  return masked;
});
