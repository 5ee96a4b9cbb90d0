import { oneLine } from "@/lib/platform/text";
import { type Finder, phrases } from "./finder";

type Kind = "adapter" | "fabric" | "firmware" | "cpu" | "gpu";

/** `$1` in a name stands for the pattern's group. Where capitals tell a name from a word, a pattern has no `i`. */
const HARDWARE: readonly [Kind, string, RegExp][] = [
  ["adapter", "ConnectX-$1", /\b(?:[Cc]onnect-?[Xx]|CONNECTX|CX)[\s-]?([2-8])(?!\.?\d)/],
  ["adapter", "ConnectX", /\bConnect-?X\b(?![\s-]?[2-8])/i],
  ["adapter", "Connect-IB", /\bConnect-?IB\b/i],
  ["adapter", "BlueField", /\bBlueField/i],
  ["adapter", "InfiniHost", /\bInfiniHost|\bmthca\d|\bMT2(?:3108|520[48])\b/i],
  ["adapter", "TrueScale", /\bTrue ?Scale\b|\bInfiniPath\b|\bqib\d/i],
  [
    "fabric",
    "InfiniBand",
    /\bInfini-?band\b|\b(?:[SDQFEHN]DR) IB\b|\bIB (?:[SDQFEHN]DR|network|fabric|cards?|switch)/i,
  ],
  ["fabric", "Omni-Path", /\b[Oo]mni[\s-]?[Pp]ath\b|\bOPA\b|\bhfi1/],
  ["fabric", "EFA", /\bEFA\b|Elastic Fabric Adapter|PROVIDER="?efa/],
  ["fabric", "Slingshot", /\b[Ss]lingshot\b|PROVIDER="?cxi/],
  ["fabric", "RoCE", /\bRoCE/i],
  ["fabric", "iWARP", /\biWARP\b/i],
  ["fabric", "Myrinet", /\bMyrinet\b/i],
  ["fabric", "Aries", /\bCray (?:Aries|XC\d0)/],
  [
    "firmware",
    "$1",
    /\b(?:firmware|fw)(?:[\s_]ver(?:sion)?)?(?: is)?[\s:=]{1,30}v?(\d{1,2}\.\d{1,2}\.\d{1,4})\b/i,
  ],
  ["cpu", "x86_64", /\b(?:x86[_-]64|amd64)\b/i],
  ["cpu", "i386", /\bi[36]86\b/],
  ["cpu", "aarch64", /\b(?:aarch64|arm64|ARMv8|Graviton\d?|ThunderX2?|A64FX|Apple (?:M[1-4]|Silicon))\b/i],
  ["cpu", "ppc64le", /\bp(?:pc|owerpc)64(?:le|el)\b/i],
  ["cpu", "POWER$1", /\bPOWER ?([5-9]|10)\b|\bPower([5-9]|10)\b/],
  ["cpu", "ppc64", /\bp(?:pc|owerpc)64\b/i],
  ["cpu", "ia64", /\b(?:ia-?64|Itanium\d?)\b/i],
  ["cpu", "sparc", /\bsparc(?:64|v9)?\b/i],
  ["cpu", "riscv64", /\brisc-?v(?:64)?\b/i],
  ["cpu", "s390x", /\bs390x\b/],
  ["cpu", "Xeon Phi", /\bXeon Phi\b|\bKNL\b|Knights Landing/],
  ["cpu", "EPYC", /\bEPYC\b/i],
  ["gpu", "$1", /\b([VAH]100|GH200|MI[123][05]0[AX]?)\b/],
];
const PATTERNS = HARDWARE.map(([kind, name, pattern]) => ({
  kind,
  name,
  pattern: phrases([pattern], `${pattern.flags}g`),
}));
const MAX_OF_A_KIND = 20;

export const hardware: Finder = {
  hints: [],
  *find({ text }) {
    for (const { kind, name, pattern } of PATTERNS) {
      let left = name.includes("$1") ? MAX_OF_A_KIND : 1;
      for (const match of text.matches(pattern)) {
        const value = oneLine(name.replace("$1", () => match[1] ?? match[2] ?? ""));
        yield { kind: "hardware", name: kind, value, offset: match.index };
        if (--left === 0) break;
      }
    }
  },
};
