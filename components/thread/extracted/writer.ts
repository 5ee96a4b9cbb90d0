import type { PageFinding, ThreadPage } from "@/lib/reading/thread-page";

const STANCES = { uses: "used by", proposes: "proposed by", cures: "a cure, says" };

/** Who wrote a finding, and what they said of it. The author of a quote is not its writer. */
export function writerOf(
  page: ThreadPage,
  { message, zone, stance }: Pick<PageFinding, "message" | "zone" | "stance">,
): string {
  const author = page.messages.find(({ id }) => id === message)?.author ?? "an unknown author";
  if (zone === "quote") return `quoted by ${author}`;
  return `${stance ? STANCES[stance] : "from"} ${author}`;
}
