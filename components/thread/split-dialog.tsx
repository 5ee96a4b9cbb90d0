import { useState } from "react";
import type { DialogProps } from "@/components/triage/triage-context";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { PageMessage } from "@/lib/features/reading/thread-page";
import { formatCount } from "@/lib/platform/format";
import { authorOf, dateOf } from "./messages/message-header";

/** `messages` are those on the page, and `ids` all of the thread's. */
type Props = DialogProps & { messages: PageMessage[]; ids: number[] };

export function SplitDialog({ messages, ids, act, fault, onClose }: Props) {
  const [chosen, setChosen] = useState<number[]>([]);
  // The thread's id stays with its first message, so that one is never offered.
  const movable = messages.filter(({ id }) => id !== ids[0]);
  const toggle = (id: number) =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);

  const split = () => act({ kind: "split", messages: chosen });

  return (
    <Dialog title="Split the thread" onClose={onClose} className="max-w-2xl">
      <p className="text-muted">
        {movable.length === 0
          ? "A thread of one message cannot be split."
          : "Choose the messages that are about something else. They become a thread of their own; the first message stays here."}
      </p>
      <ul className="my-3 max-h-[45vh] divide-y overflow-y-auto rounded-md border empty:hidden">
        {movable.map((message) => (
          <li key={message.id} className="flex items-center pr-2 hover:bg-hover">
            <Checkbox
              checked={chosen.includes(message.id)}
              onChange={() => toggle(message.id)}
              className="min-w-0 flex-1 gap-3 px-3 py-1.5"
            >
              <span className="min-w-0">
                <span className="block truncate">
                  <span className="font-medium">{authorOf(message)}</span>{" "}
                  <span className="text-xs text-muted">{dateOf(message)}</span>
                </span>
                <span className="block truncate text-xs text-muted">{message.snippet}</span>
              </span>
            </Checkbox>
            {message.id !== ids.at(-1) && (
              <Button variant="ghost" size="sm" onClick={() => setChosen(ids.slice(ids.indexOf(message.id)))}>
                From here on
              </Button>
            )}
          </li>
        ))}
      </ul>
      {fault && (
        <Notice tone="bad" className="mb-3">
          {fault}
        </Notice>
      )}
      <DialogButtons>
        <Button variant="primary" disabled={chosen.length === 0} onClick={split}>
          Split off {formatCount(chosen.length, "message")}
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
