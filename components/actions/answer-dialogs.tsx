// The dialogs that pick from a thread's own messages: its answer, and its workaround.
import { useState } from "react";
import { useApi } from "@/components/api/hooks";
import { onlyThread } from "@/components/triage/step";
import type { DialogProps } from "@/components/triage/triage-context";
import { outcomeLabel } from "@/components/ui/badge";
import { type Choice, narrow, Picker } from "@/components/ui/picker";
import type { WorkaroundChoices } from "@/lib/features/reading/workarounds";
import type { Thread } from "@/lib/model/threads/thread";
import { hasAnswer, type OutcomeKind, OUTCOMES } from "@/lib/model/threads/vocabulary";
import { ActionDialog } from "./action-dialog";

const MEANINGS: Record<OutcomeKind, string> = {
  solved: "the reporter says that it is gone",
  answered: "somebody gave a real answer",
  open: "it has replies, but the problem remains",
  unanswered: "nobody else wrote",
  "not-a-report": "an announcement, or off topic",
};
const MAX_SHOWN = 100;

const useChoices = (thread?: Thread) =>
  useApi<WorkaroundChoices>(thread ? `/threads/${thread.id}/workarounds` : null);

/** Asks how the thread ended, and then which message holds the answer. */
export function OutcomeDialog(props: DialogProps) {
  const thread = onlyThread(props.target);
  const [text, setText] = useState("");
  const [kind, setKind] = useState<OutcomeKind>();
  const { data, error, loading } = useChoices(thread);

  const kinds = narrow(OUTCOMES, text, outcomeLabel).map((outcome): Choice => ({
    id: outcome,
    label: outcomeLabel(outcome),
    hint: MEANINGS[outcome],
    manual: text === "",
    pick() {
      setText("");
      if (hasAnswer(outcome)) setKind(outcome);
      else props.act({ kind: "outcome", outcome });
    },
  }));
  const restore: Choice = {
    id: "restore",
    label: "Go by the mail again",
    manual: true,
    pick: () => props.act({ kind: "outcome", outcome: null }),
  };
  const answers = (outcome: OutcomeKind) =>
    narrow(data?.messages ?? [], text, (one) => `${one.text} ${one.writer}`)
      .slice(0, MAX_SHOWN)
      .map(({ text: words, message, writer }): Choice => ({
        id: `message ${message}`,
        label: words,
        hint: <span className="max-w-48 truncate">{writer}</span>,
        manual: text === "" && message !== thread?.outcome.answer,
        pick: () => props.act({ kind: "outcome", outcome, answer: message }),
      }));

  return (
    <ActionDialog
      title={kind ? "Which message holds the answer?" : "How did it end?"}
      className={kind && "max-w-2xl"}
      {...props}
    >
      <Picker
        label={kind ? "Answer" : "Outcome"}
        placeholder={kind ? "Its words or its writer…" : "Solved, answered, unsolved…"}
        text={text}
        onText={setText}
        groups={
          kind
            ? [["Messages", answers(kind)]]
            : [
                ["Outcomes", kinds],
                ["Corrected", thread?.outcomeOrigin === "maintainer" && !text ? [restore] : []],
              ]
        }
        empty={kind && loading ? "Reading the thread…" : (error ?? "Nothing has those words.")}
      />
    </ActionDialog>
  );
}

export function WorkaroundDialog(props: DialogProps) {
  const thread = onlyThread(props.target);
  const { data, error, loading } = useChoices(thread);
  const [typed, setTyped] = useState("");
  const record = (text: string | null, message?: number) => () =>
    props.act({ kind: "workaround", text, message });

  const offered = (group: keyof WorkaroundChoices, className?: string): Choice[] =>
    narrow(data?.[group] ?? [], typed, ({ text, writer }) => `${text} ${writer}`).map(
      ({ text, message, writer }) => ({
        id: `${group} ${message} ${text}`,
        label: <span className={className}>{text}</span>,
        hint: <span className="max-w-48 truncate">{writer}</span>,
        manual: typed !== "" || group === "messages",
        pick: record(text, message),
      }),
    );
  const own: Choice[] = typed.trim() ? [{ id: "typed", label: typed, pick: record(typed) }] : [];
  const recorded: Choice[] =
    thread?.workaround && !typed
      ? [{ id: "remove", label: thread.workaround, hint: "Remove", manual: true, pick: record(null) }]
      : [];

  return (
    <ActionDialog title="Record a workaround" className="max-w-2xl" {...props}>
      <Picker
        label="Workaround"
        placeholder="Pick a setting or a message, or write your own"
        text={typed}
        onText={setTyped}
        groups={[
          ["In your own words", own],
          ["Settings in the thread", offered("settings", "font-mono text-xs")],
          ["Messages", offered("messages")],
          ["Recorded", recorded],
        ]}
        empty={loading ? "Reading the thread…" : (error ?? "Write what avoids the problem.")}
      />
    </ActionDialog>
  );
}
