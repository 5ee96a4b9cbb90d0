import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/class-names";

/** A suggestion is dashed and ends in a question mark, so that no guess looks like a fact. */
export function ComponentTag({ tag, suggested = false }: { tag: string; suggested?: boolean }) {
  return (
    <Badge
      tone={suggested ? "neutral" : "accent"}
      title={suggested ? "Suggested, not confirmed" : "Confirmed"}
      className={cn(
        "gap-0 font-mono font-normal",
        suggested && "border border-dashed border-line-strong bg-transparent",
      )}
    >
      {tag}
      {suggested && "?"}
    </Badge>
  );
}
