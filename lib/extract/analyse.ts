import { segmentBody } from "@/lib/body/segment";
import type { Analysis, AnalysisInput, Finding } from "./analysis";

/** Raise it whenever `analyse` finds more or otherwise, so that stored messages are offered a reindex. */
export const EXTRACTOR_VERSION = 1;

export function analyse({ body }: AnalysisInput): Analysis {
  const findings = body
    .split("\n")
    .flatMap((text, index) =>
      [...text.matchAll(/-mca (\w+) (\S+)/g)].map(([, name = "", value = ""]): Finding => ({
        kind: "param",
        name,
        value,
        zone: "own",
        line: index + 1,
      })),
    );
  return { segments: segmentBody(body), traces: [], findings, evidence: [] };
}
