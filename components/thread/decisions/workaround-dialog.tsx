"use client";

import { useState } from "react";
import { asTyped, isSetting } from "@/components/thread/extracted/finding-kinds";
import { writerOf } from "@/components/thread/extracted/writer";
import { authorOf } from "@/components/thread/messages/message-header";
import { useThread } from "@/components/thread/thread-context";
import { Dialog } from "@/components/ui/dialog";
import { narrow, Picker, type Choice } from "@/components/ui/picker";
import type { PageFinding } from "@/lib/reading/thread-page";

const LIKELIEST_FIRST = ["cures", "proposes", undefined, "uses"];
const rank = ({ stance }: PageFinding) => LIKELIEST_FIRST.indexOf(stance);

export function WorkaroundDialog({ onClose }: { onClose: () => void }) {
  const { thread, act } = useThread();
  const [typed, setTyped] = useState("");
  const record = (text: string | null, message?: number) => () => {
    onClose();
    act({ kind: "workaround", text, message });
  };

  const settings = narrow(thread.findings.filter(isSetting), typed, asTyped)
    .sort((a, b) => rank(a) - rank(b))
    .map((finding) => ({
      id: asTyped(finding),
      label: <span className="font-mono text-xs">{asTyped(finding)}</span>,
      hint: <span className="max-w-48 truncate">{writerOf(thread, finding)}</span>,
      pick: record(asTyped(finding), finding.message),
    }));
  const written = thread.messages.filter(({ snippet }) => snippet !== "");
  const messages = narrow(written, typed, (message) => `${message.snippet} ${authorOf(message)}`).map(
    (message) => ({
      id: `message ${message.id}`,
      label: message.snippet,
      hint: <span className="max-w-48 truncate">{authorOf(message)}</span>,
      pick: record(message.snippet, message.id),
    }),
  );
  const own: Choice[] = typed.trim() ? [{ id: "typed", label: typed, pick: record(typed) }] : [];
  const recorded: Choice[] =
    thread.workaround && !typed
      ? [{ id: "remove", label: thread.workaround, hint: "Remove", pick: record(null) }]
      : [];

  return (
    <Dialog title="Record a workaround" onClose={onClose} className="max-w-2xl">
      <Picker
        label="Workaround"
        placeholder="Pick a setting or a message, or write your own"
        text={typed}
        onText={setTyped}
        groups={[
          ["Settings in the thread", settings],
          ["In your own words", own],
          ["Recorded", recorded],
          ["Messages", messages],
        ]}
        empty="Write what avoids the problem."
      />
    </Dialog>
  );
}
