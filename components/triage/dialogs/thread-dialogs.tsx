"use client";

import { useState } from "react";
import { Picker, type Choice } from "@/components/ui/picker";
import { StatusBadge } from "@/components/ui/status-badge";
import { useApi } from "@/components/ui/use-api";
import { queryTerm } from "@/lib/routes";
import type { Sort } from "@/lib/search/search-request";
import type { Thread } from "@/lib/threads/thread";
import type { Target } from "../target";
import { ActionDialog, type DialogProps } from "./action-dialog";

/** `12`, `#12` or the address of its page. */
const THREAD_NUMBER = /^(?:#|\S*\/threads\/)?([1-9]\d{0,8})(?:[#?]\S*)?$/;

/** What to offer before anything is typed. */
function likely({ threads: [thread] }: Target): { heading: string; q: string; sort?: Sort } {
  if (thread?.topFrame)
    return { heading: "Also through its top frame", q: queryTerm("frame", thread.topFrame), sort: "oldest" };
  if (thread?.topError)
    return { heading: "With the same error", q: queryTerm("error", thread.topError), sort: "oldest" };
  const tag = thread?.components[0] ?? thread?.suggestedComponents[0];
  return tag
    ? { heading: `Also about ${tag}`, q: queryTerm("component", tag) }
    : { heading: "Latest threads", q: "" };
}

function ThreadPicker({ target, onPick }: { target: Target; onPick: (id: number) => void }) {
  const [text, setText] = useState("");
  const typed = text.trim();
  const number = Number(THREAD_NUMBER.exec(typed)?.[1]);
  const { heading, ...search } = typed ? { heading: "Threads", q: typed } : likely(target);
  const found = useApi<{ threads: Thread[] }>(`/threads?${new URLSearchParams({ ...search, limit: "20" })}`);
  const numbered = useApi<{ thread: Thread }>(number ? `/threads/${number}/preview` : null);

  const choice = (id: number, thread?: Thread): Choice => ({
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
  const others = (found.data?.threads ?? []).filter(
    ({ id }) => id !== number && !target.threads.some((own) => own.id === id),
  );
  return (
    <Picker
      label="The other thread"
      placeholder="Search, or give a thread’s number…"
      text={text}
      onText={setText}
      groups={[
        ["By number", number && !numbered.error ? [choice(number, numbered.data?.thread)] : []],
        [heading, others.map((thread) => choice(thread.id, thread))],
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
