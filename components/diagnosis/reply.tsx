import { Copy } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useCommands } from "@/components/keyboard/commands";
import { keyName } from "@/components/keyboard/key-events";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/form";
import { ButtonKey } from "@/components/ui/kbd";
import { cn } from "@/components/ui/styles";
import { copyText } from "@/components/ui/toasts";
import { Row } from "./answer";

/** `from` is the draft that was edited. */
type Edit = { text: string; from: string; copied?: boolean };

/** By report. They are in the tab's memory, so that a look at another thread loses none. */
const edits = new Map<string, Edit>();

function warnOfUncopied(event: Event) {
  if ([...edits.values()].some(({ copied }) => !copied)) event.preventDefault();
}

function useEdit(report: string) {
  const [edit, setEdit] = useState(() => edits.get(report));
  function keep(next?: Edit) {
    if (next) edits.set(report, next);
    else edits.delete(report);
    addEventListener("beforeunload", warnOfUncopied);
    setEdit(next);
  }
  return [edit, keep] as const;
}

/** `outdated`: a newer draft is on its way. `children` are further buttons. */
type Props = { report: string; draft: string; outdated?: boolean; children?: ReactNode };

export function Reply({ report, draft, outdated = false, children }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [edit, keep] = useEdit(report);
  const text = edit?.text ?? draft;
  const waits = outdated && !edit;

  async function copyNow() {
    if ((await copyText(field.current, "The reply")) && edit && edits.get(report) === edit)
      keep({ ...edit, copied: true });
  }
  // Pressed just after a decision, the key copies the draft that knows of it.
  const asked = useRef(false);
  const copy = () => (waits ? (asked.current = true) : void copyNow());
  const onDrafted = useEffectEvent(() => {
    if (asked.current) void copyNow();
    asked.current = false;
  });
  useEffect(() => {
    if (!waits) onDrafted();
  }, [waits]);

  useCommands([
    { group: "Answer", label: "Copy the reply", keys: ["c"], run: copy },
    { group: "Answer", label: "Edit the reply", keys: ["C"], run: () => field.current?.focus() },
  ]);
  function onKeyDown({ nativeEvent, currentTarget }: KeyboardEvent<HTMLElement>) {
    const key = keyName(nativeEvent);
    if (key === "mod+Enter") copy();
    if (key === "mod+Enter" || key === "Escape") currentTarget.blur();
  }

  // The draft is shown whole, since one key copies it. The buttons lead, to stay in sight.
  return (
    <Row label="Reply">
      <div className="mt-0.5 flex flex-wrap items-center gap-1.5">
        <Button size="sm" variant="primary" className="h-7 md:pr-1" onClick={copy}>
          <Copy aria-hidden /> Copy reply <ButtonKey keys="c" />
        </Button>
        {children}
        <p className="ml-auto text-xs text-muted">
          {!edit ? "Nothing is sent from here." : edit.from === draft ? "Edited." : "There is a newer draft."}
        </p>
        {edit && (
          <Button variant="ghost" size="sm" onClick={() => keep()}>
            Discard my edits
          </Button>
        )}
      </div>
      <Textarea
        ref={field}
        aria-label="Draft reply"
        rows={text.split("\n").length}
        value={text}
        onChange={({ target }) =>
          keep(target.value === draft ? undefined : { text: target.value, from: edit?.from ?? draft })
        }
        onKeyDown={onKeyDown}
        className={cn("my-2 field-sizing-content min-h-16 border-line leading-5", waits && "text-muted")}
      />
    </Row>
  );
}
