import type { LinkRole } from "@/lib/model/threads/vocabulary";
import type { Verdict } from "./fix-table";

/** A verdict is worded for a fix. A mitigation fixes nothing, so to fail with it is no regression either. */
export function verdictText({ outcome, reported, text }: Verdict, role: LinkRole): string {
  if (role !== "mitigates") return text;
  if (outcome === "has-fix") return `Reported on ${reported}, which already has this mitigation.`;
  return text.replace("fixed in", "mitigated in").replace("Fixed in", "Mitigated in");
}
