import { useState } from "react";
import { useApi } from "@/components/api/hooks";
import { type Target, threadNumberIn } from "@/components/triage/step";
import type { DialogProps } from "@/components/triage/triage-context";
import { StatusBadge } from "@/components/ui/badge";
import { type Choice, Picker } from "@/components/ui/picker";
import { type Verdict, VERDICT_LABELS } from "@/lib/model/match/match-result";
import type { Thread } from "@/lib/model/threads/thread";
import { ActionDialog } from "./action-dialog";

function ThreadPicker({ target, onPick }: { target: Target; onPick: (id: number) => void }) {
  const [text, setText] = useState("");
  const typed = text.trim();
  const number = threadNumberIn(typed);
  const [own] = target.threads;
  const [heading, path] =
    typed || !own
      ? ["Threads", `/threads?${new URLSearchParams({ q: typed, limit: "20" })}`]
      : ["Somewhat alike", `/threads/${own.id}/similar?limit=10`];
  const found = useApi<{ threads: (Thread & { verdict?: Verdict })[] }>(path);
  const numbered = useApi<{ thread: Thread }>(number ? `/threads/${number}/preview` : null);

  const choice = (id: number, thread?: Thread, manual = false): Choice => ({
    manual,
    id: String(id),
    label: (
      <>
        <span className="mr-2 text-muted tabular-nums">#{id}</span>
        {thread?.subject}
      </>
    ),
    hint: thread && <StatusBadge status={thread.status} resolution={thread.resolution} />,
    pick: () => onPick(id),
  });
  const isOther = (id: number) => target.threads.every((thread) => thread.id !== id);
  const others = (found.data?.threads ?? []).filter(({ id }) => id !== number && isOther(id));
  const withVerdict = (wanted: Verdict) => others.filter(({ verdict = "alike" }) => verdict === wanted);
  const byHand = (thread: Thread) => choice(thread.id, thread, true);
  return (
    <Picker
      label="The other thread"
      placeholder="Search, or give a thread’s number…"
      text={text}
      onText={setText}
      groups={[
        [
          "By number",
          number && isOther(number) && !numbered.error ? [choice(number, numbered.data?.thread)] : [],
        ],
        [VERDICT_LABELS.same, withVerdict("same").map((one) => choice(one.id, one))],
        [VERDICT_LABELS["cross-post"], withVerdict("cross-post").map(byHand)],
        [VERDICT_LABELS.regression, withVerdict("regression").map(byHand)],
        [heading, withVerdict("alike").map(byHand)],
      ]}
      empty={
        found.loading
          ? "Searching…"
          : (numbered.error ??
            found.error ??
            (typed ? "No other thread matches." : "Type to search for the other thread."))
      }
    />
  );
}

export function DuplicateDialog(props: DialogProps) {
  return (
    <ActionDialog title="Mark as duplicate" {...props}>
      <ThreadPicker target={props.target} onPick={(of) => props.act({ kind: "duplicate", of })} />
    </ActionDialog>
  );
}

export function MergeDialog(props: DialogProps) {
  return (
    <ActionDialog title="Merge with another thread" {...props}>
      <ThreadPicker target={props.target} onPick={(id) => props.act({ kind: "merge", with: id })} />
    </ActionDialog>
  );
}
