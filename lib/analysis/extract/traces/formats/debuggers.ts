// Debuggers and memory checkers.
import {
  ADDRESS,
  FILE,
  FILE_AND_LINE,
  frame,
  FRAME_NUMBER,
  HASH_NUMBER,
  SIGNATURE,
  type TraceFormat,
} from "./format";

// Arguments can hold any text, so they run to the first place that follows them.
const GDB_PLACE = String.raw`.*?\) (?:at ${FILE_AND_LINE}|from (?<library>\S+\.(?:so|dylib|dll)(?:\.\d+)*))`;

/** `#1  0x7f… in opal_progress (…) at opal_progress.c:231`. An inlined or innermost frame has no address. */
export const gdb: TraceFormat = {
  name: "gdb",
  hints: ["#0 ", "#1 ", "() from ", "() at ", " in ?? ", "=0x"],
  head: HASH_NUMBER,
  frames: [
    frame`(?:${ADDRESS} in )?${SIGNATURE} \(${GDB_PLACE}`,
    frame`${ADDRESS} in ${SIGNATURE} \(\)?`,
    frame`${SIGNATURE} \((?:\)(?= ?$)|\w+=)`,
    frame`<(?:signal handler called|function called from gdb)>`,
  ],
  opens: /\(gdb\)|\bThread\s\d+\s\(/,
};

/** Under `Program received signal SIGSEGV, Segmentation fault.` gdb prints the innermost frame with no number. */
export const gdbStop: TraceFormat = {
  name: "gdb",
  hints: ["received signal SIG"],
  head: /\b(?<first>received)\ssignal\sSIG(?!INT|TRAP)[A-Z]+,\s[A-Za-z ]{3,30}\.\s+(?:\[Switching[^\]]{1,80}\]\s+)?/g,
  frames: [frame`(?:${ADDRESS} in )?${SIGNATURE} \(${GDB_PLACE}`],
};

const LLDB_MODULE = String.raw`(?:${ADDRESS} )?(?<library>[^\s\x60]+)\x60`;
const LLDB_PLACE = String.raw`(?: \+ \d+)?(?: \[(?:inlined|opt)\])?(?: at ${FILE_AND_LINE}(?::\d+)?)?`;

/** ``frame #1: 0x1004f… libmpi.40.dylib`MPI_Comm_spawn(…) at comm_spawn.c:151:10`` */
export const lldb: TraceFormat = {
  name: "lldb",
  hints: ["frame #"],
  head: FRAME_NUMBER,
  frames: [
    frame`${LLDB_MODULE}${SIGNATURE}${LLDB_PLACE}`,
    // An inlined frame is printed after the name of the function that holds it, which is the next frame.
    frame`${LLDB_MODULE}.*? \[inlined\] (?!at\s)${SIGNATURE}${LLDB_PLACE}`,
    frame`${ADDRESS}(?!\S)`,
  ],
  opens: /\(lldb\)|thread\s#\d/,
};

const VALGRIND_PLACE = String.raw`(?: \((?:(?:with)?in (?<library>[^\s()]+)|${FILE_AND_LINE})\))?`;

/** `==6120==    by 0x5A1B3C4: opal_convertor_pack (opal_convertor.c:259)`. Each `at` starts a trace. */
export const valgrind: TraceFormat = {
  name: "valgrind",
  hints: ["at 0x", "by 0x"],
  head: /(?:==(?:[\d:.]{8,20}\s)?(?<process>\d{1,9})==\s*)?\b(?:(?<first>at)|by)\s+(?=0x[\dA-Fa-f\n]{1,17}:)/g,
  frames: [
    frame`${ADDRESS}: ${SIGNATURE}${VALGRIND_PLACE}`,
    frame`${ADDRESS}: (?:(?<function>\(below main\))|(?=\())${VALGRIND_PLACE.replace(" ", " ?")}`,
  ],
  reach: 60,
  recognises: (frames, before) =>
    frames.length > 1 || /==\d+==/.test(before) || frames.some(({ line }) => line),
};

const SANITIZER_MODULE = String.raw`\((?:<unknown module>|(?<library>[^\s():]+)(?::\w+)?\+${ADDRESS})\)`;

/** ASan and LSan: `#1 0x7f… in malloc asan_malloc_linux.cpp:69`. TSan leaves out the address. */
export const sanitizer: TraceFormat = {
  name: "asan",
  hints: ["#0 0x", "#1 0x", "Sanitizer"],
  head: HASH_NUMBER,
  frames: [
    frame`${ADDRESS} in ${SIGNATURE} ${FILE}(?<=\.[\w+]{1,4})(?::(?<line>\d+)(?::\d+)?|(?<=\/\S+)(?!\S))`,
    frame`${ADDRESS} (?:in ${SIGNATURE} )?${SANITIZER_MODULE}`,
    frame`${SIGNATURE} (?:${FILE}:(?<line>\d+)(?::\d+)?|<null>) ${SANITIZER_MODULE}`,
  ],
};

/** elfutils: `#1  0x00007f89a04d73c5 PMPI_Recv`. With `-m` the library follows, and with `-s` the source. */
export const euStack: TraceFormat = {
  name: "eu-stack",
  hints: ["#0 0x", "#1 0x"],
  head: HASH_NUMBER,
  frames: [
    frame`0x[\da-f]{8,16}(?: - 1)? (?!in\b|TID\b)${SIGNATURE}(?: - (?<library>\S+))?(?: ${FILE_AND_LINE}(?::\d+)?)?`,
    frame`0x[\da-f]{8,16}(?: - 1)?(?: - (?<library>\S+)|(?= ?$| TID\b))`,
  ],
  opens: /\bTID\s\d+:/,
};

const DBX_PLACE = String.raw`at ${ADDRESS}(?: \(line ~?(?<line>\d+)\) in "(?<file>[^"]+)")?`;

/** Solaris Studio: `=>[2] opal_progress(), line 189 in "opal_progress.c"`, or with an address in place of the line. */
export const dbx: TraceFormat = {
  name: "dbx",
  hints: ["=>["],
  head: /(?<=^|\s|=>)\[(?<index>\d{1,3})\]\s+(?=[\w:`]+\()/g,
  frames: [
    frame`(?<function>[\w:]+)\([^[]*?\)(?: \(optimized\))?, line (?<line>\d+) in "(?<file>[^"]+)"`,
    frame`(?<function>[\w:]+)\([^[]*?\)(?: \(optimized\))?, ${DBX_PLACE}`,
  ],
  opens: /\(dbx\)/,
};
