import { type ClipboardEvent, type DragEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/form";
import { Kbd } from "@/components/ui/kbd";
import { Notice } from "@/components/ui/notice";
import { MAX_PASTED_BYTES, MAX_PASTED_CHARACTERS, overTheLimit } from "@/lib/model/match/match-result";

/** A browser is slow to wrap a long log. */
const MAX_WRAPPED = 100_000;

type Props = { text: string; onText: (text: string) => void };

/** Takes a paste or a dropped file. What is too long is refused before the browser has to lay it out. */
export function ReportBox({ text, onText }: Props) {
  const [refusal, setRefusal] = useState<string>();

  function take(next: string, name = "The text") {
    const fits = next.length <= MAX_PASTED_CHARACTERS;
    setRefusal(fits ? undefined : overTheLimit(name));
    if (fits) onText(next);
  }
  function onPaste(event: ClipboardEvent) {
    if (event.clipboardData.getData("text").length <= MAX_PASTED_CHARACTERS) return;
    event.preventDefault();
    setRefusal(overTheLimit("The paste"));
  }
  function onDrop(event: DragEvent) {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    if (file.size > MAX_PASTED_BYTES) return setRefusal(overTheLimit(file.name));
    file.text().then(
      (content) => take(content, file.name),
      () => setRefusal(`${file.name} could not be read. Drop a text file, or paste its text.`),
    );
  }

  return (
    <div className="top-6 grid grid-cols-[minmax(0,1fr)_auto] items-center gap-2 lg:sticky">
      {refusal && (
        <Notice tone="bad" className="col-span-full">
          {refusal}
        </Notice>
      )}
      <Textarea
        aria-label="Report or log"
        placeholder="Paste a mail or a log, or drop its file here"
        value={text}
        onChange={({ target }) => take(target.value)}
        onPaste={onPaste}
        onDrop={onDrop}
        spellCheck={false}
        wrap={text.length > MAX_WRAPPED ? "off" : "soft"}
        autoFocus
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        className="peer col-span-full h-40 bg-sunken font-mono text-xs leading-5 lg:h-[calc(100dvh-11rem)]"
      />
      {text && (
        <>
          <p className="invisible text-xs text-muted md:peer-focus:visible">
            <Kbd>Esc</Kbd> leaves this box, to use the keys
          </p>
          <Button size="sm" onClick={() => take("")}>
            Clear
          </Button>
        </>
      )}
    </div>
  );
}
