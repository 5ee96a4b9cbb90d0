import { X } from "lucide-react";
import { useCommands } from "@/components/keyboard/commands";
import { Button } from "@/components/ui/button";
import { ButtonKey } from "@/components/ui/kbd";
import { linkKey } from "@/lib/model/threads/link-target";
import type { AnyFix } from "@/lib/model/upstream/fixes";
import { isOnOffer } from "./fixes";

type Decide = (fix: AnyFix) => void;

/** The buttons that link and dismiss a candidate, and their keys for the first one. Without `decide` there are none. */
export function useFixActions(
  fixes: AnyFix[],
  decide: { link: Decide; dismiss: Decide; onNone: () => void } | null,
) {
  const first = fixes.find(isOnOffer);
  const onFirst = (run: Decide) => () => (first ? run(first) : decide?.onNone());
  useCommands(
    decide
      ? [
          { group: "Answer", label: "Link the first candidate fix", keys: ["L"], run: onFirst(decide.link) },
          {
            group: "Answer",
            label: "Dismiss the first candidate fix",
            keys: ["D"],
            run: onFirst(decide.dismiss),
          },
        ]
      : [],
  );
  return function actions(fix: AnyFix) {
    if (!decide || fix.basis === "linked") return null;
    return (
      <span className="flex shrink-0 gap-1">
        <Button
          size="sm"
          aria-label={`Link ${linkKey(fix)} as ${fix.role === "fix" ? "the fix" : "a mitigation"}`}
          onClick={() => decide.link(fix)}
        >
          Link {fix === first && <ButtonKey keys="L" />}
        </Button>
        <Button
          size="sm"
          variant="ghost"
          aria-label={`Dismiss ${linkKey(fix)}`}
          onClick={() => decide.dismiss(fix)}
        >
          {fix === first ? "Dismiss" : <X />} {fix === first && <ButtonKey keys="D" />}
        </Button>
      </span>
    );
  };
}
