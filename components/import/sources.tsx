"use client";

import { useHasRole } from "@/components/accounts/actor";
import { api } from "@/components/api/client";
import { RequestButton, useApi, useRequest } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButton, DialogButtons } from "@/components/ui/dialog";
import { AppLink } from "@/components/ui/navigation";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/page";
import { ScrollList } from "@/components/ui/section";
import { SAMPLE_SOURCE } from "@/lib/features/samples/sample";
import type { Removal, Source } from "@/lib/model/import/shapes";
import { queryTerm, searchHref } from "@/lib/model/routes";
import { formatCount, formatDay, formatNumber } from "@/lib/platform/format";

type Row = { threadId: number; subject: string; actor?: string; text?: string };

function ThreadList({ label, count, rows }: { label: string; count: number; rows: Row[] }) {
  return (
    <ScrollList label={label} total={count}>
      {rows.map(({ threadId, subject, actor, text }, index) => (
        <li key={index}>
          {text && (
            <p>
              {text} <span className="text-muted">({actor})</span>
            </p>
          )}
          <p className="truncate text-muted">
            #{threadId} {subject}
          </p>
        </li>
      ))}
    </ScrollList>
  );
}

function Consequences({ removal }: { removal: Removal }) {
  const { messages, threads, keptMessages, quarantined, decisionCount, decisions } = removal;
  const { unfollows, duplicateCount, duplicates } = removal;
  return (
    <div className="flex flex-col gap-3">
      <p>
        This deletes {formatCount(messages, "message")} and {formatCount(threads, "whole thread")}
        {quarantined > 0 && `, and ${formatCount(quarantined, "item")} in quarantine`}.
        {keptMessages > 0 &&
          ` It keeps ${formatCount(keptMessages, "message")} that another source holds too.`}
      </p>
      {unfollows && (
        <p className="wrap-anywhere">
          <span className="font-mono text-xs">{unfollows}</span> will no longer be followed.
        </p>
      )}
      {duplicateCount > 0 && (
        <>
          <p>
            {formatCount(duplicateCount, "duplicate")} will lose{" "}
            {duplicateCount === 1
              ? "its original, and the fix or workaround that it shows from there"
              : "their originals, and the fixes and workarounds that they show from there"}
            :
          </p>
          <ThreadList
            label="Duplicates that would lose their original"
            count={duplicateCount}
            rows={duplicates}
          />
        </>
      )}
      {decisionCount === 0 ? (
        <p className="text-muted">No decision is lost.</p>
      ) : (
        <>
          <Notice tone="warn">
            It takes along {formatCount(decisionCount, "decision")}, which importing again will not bring
            back.
          </Notice>
          <ThreadList label="Decisions that would be lost" count={decisionCount} rows={decisions} />
        </>
      )}
    </div>
  );
}

function RemoveDialog({ source: { id, name }, onClose }: { source: Source; onClose: () => void }) {
  const { pending, run } = useRequest();
  const { data: removal, error } = useApi<Removal>(`/sources/${id}/removal`, Number(pending));
  // Confirmed only where the warning was shown, so a decision made since is never lost unseen.
  const remove = () =>
    api("DELETE", `/sources/${id}?confirm=${Boolean(removal?.decisionCount)}`).then(onClose);
  return (
    <Dialog title={`Remove ${name}?`} onClose={onClose}>
      {removal ? (
        <Consequences removal={removal} />
      ) : (
        <Notice tone={error ? "bad" : "neutral"}>{error ?? "Counting what would go with it…"}</Notice>
      )}
      <DialogButtons className="mt-3">
        <Button variant="danger" disabled={!removal || pending} onClick={() => run(remove)}>
          Remove the source
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

function SamplesOffer() {
  return (
    <li className="flex flex-wrap items-center justify-between gap-2">
      <span className="text-muted">
        A dozen invented threads show what the product does. They can be removed again.
      </span>
      <RequestButton request={() => api("POST", "/samples")} busy="Loading…">
        Load sample threads
      </RequestButton>
    </li>
  );
}

export function Sources({ sources }: { sources: Source[] }) {
  const isAdmin = useHasRole("admin");
  const offersSamples = useHasRole("maintainer") && sources.every(({ name }) => name !== SAMPLE_SOURCE);
  if (sources.length === 0 && !offersSamples) return null;
  return (
    <Panel title="Sources">
      {sources.map((source) => (
        <li key={source.id} className="flex items-center gap-3">
          <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-3">
            <AppLink
              href={searchHref(queryTerm("source", source.name))}
              className="truncate leading-6 font-medium hover:underline"
            >
              {source.name}
            </AppLink>
            <span className="text-xs text-muted tabular-nums">
              {formatCount(source.messages, "message")}
              {source.quarantined > 0 && `, ${formatNumber(source.quarantined)} quarantined`} · added{" "}
              {formatDay(source.createdAt)}
            </span>
          </div>
          {isAdmin && (
            <DialogButton
              size="sm"
              aria-label={`Remove ${source.name}`}
              dialog={(close) => <RemoveDialog source={source} onClose={close} />}
            >
              Remove…
            </DialogButton>
          )}
        </li>
      ))}
      {offersSamples && <SamplesOffer />}
    </Panel>
  );
}
