import { useMutation, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { api } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { Checkbox, Field, Textarea } from "@/components/ui/form";
import { JobProgress, Notice } from "@/components/ui/notice";
import { ScrollList } from "@/components/ui/section";
import {
  MASK,
  OUTSIDE_WARNING,
  type Place,
  type Places,
  placesSchema,
  type RedactionPreview,
} from "@/lib/model/import/redaction";
import { isActive, type Job, type Progress } from "@/lib/model/jobs/job";
import { threadHref } from "@/lib/model/routes";
import { messageOf } from "@/lib/platform/errors";
import { formatCount } from "@/lib/platform/format";

type Request = { secrets: string[]; messageId?: number };
type Link = Omit<Place, "kind">;

/** Follows the job to its end. `signal` cancels it. */
async function run(
  request: Request & { dryRun?: boolean },
  onProgress: (progress: Progress | null) => void,
  signal?: AbortSignal,
): Promise<Places> {
  onProgress(null);
  let job = await api<Job>("POST", "/redactions", request);
  while (isActive(job)) {
    if (signal?.aborted) await api("POST", `/jobs/${job.id}/cancel`);
    else onProgress(job.progress);
    job = await api<Job>("GET", `/jobs/${job.id}?wait=1`);
  }
  if (job.state !== "done") throw new Error(job.error ?? "It was stopped. A redaction goes on by itself.");
  return placesSchema.parse(job.result);
}

function Links({ heading, links, total }: { heading: string; links: Link[]; total?: number }) {
  if (links.length === 0) return null;
  return (
    <div>
      <p className="mb-1">{heading}</p>
      <ScrollList label={heading} total={total}>
        {links.map(({ text, threadId, messageId }, index) => (
          <li key={index}>
            {threadId ? (
              <a
                href={threadHref(threadId, messageId ? { messageId } : undefined)}
                target="_blank"
                rel="noreferrer"
                className="underline"
              >
                {text}
              </a>
            ) : (
              text
            )}
          </li>
        ))}
      </ScrollList>
    </div>
  );
}

function WhatGoes({ preview: { author, originals, attachments, decisions } }: { preview: RedactionPreview }) {
  return (
    <ul className="list-disc space-y-0.5 pl-10 text-muted wrap-anywhere">
      <li>its text, subject and author{author && ` (${author})`}</li>
      <li>
        {formatCount(originals, "original")} and {formatCount(attachments, "attachment")}
      </li>
      {decisions.map(({ kind, text }, index) => (
        <li key={index}>
          a {kind} taken from it: <q>{text}</q>
        </li>
      ))}
    </ul>
  );
}

function WhatStays({ preview: { quotedBy, sameSubject } }: { preview: RedactionPreview }) {
  const links = (messages: typeof quotedBy) =>
    messages.map(({ id, threadId }) => ({
      text: `Message ${id} in thread ${threadId}`,
      threadId,
      messageId: id,
    }));
  return (
    <>
      <Links heading="These repeat its words, and keep all but the secrets:" links={links(quotedBy)} />
      <Links heading="These keep its subject:" links={links(sameSubject)} />
    </>
  );
}

function Found({ found, isDone }: { found: Places; isDone: boolean }) {
  const { places, placeCount, unsearched, backups } = found;
  return (
    <>
      {placeCount === 0 && <p>No other place {isDone ? "had" : "has"} it.</p>}
      <Links
        heading={`It ${isDone ? "was" : "will be"} purged from ${formatCount(placeCount, "place")}:`}
        links={places}
        total={placeCount}
      />
      {!isDone && backups.length > 0 && (
        <p>The data folder&apos;s {formatCount(backups.length, "automatic backup")} will be purged too.</p>
      )}
      <Links heading="These cannot be searched, and stay:" links={unsearched.map((text) => ({ text }))} />
    </>
  );
}

type FormProps = { preview: RedactionPreview; onDone: () => void; onClose: () => void };

function RedactForm({ preview, onDone, onClose }: FormProps) {
  const [typed, setTyped] = useState(preview.possibleSecrets.join("\n"));
  const [isWhole, setWhole] = useState(true);
  const request: Request = {
    secrets: typed.split("\n").filter((line) => line.trim()),
    messageId: isWhole ? preview.messageId : undefined,
  };
  const [searched, setSearched] = useState(request);
  const [progress, setProgress] = useState<Progress | null>(null);
  const search = useQuery({
    queryKey: ["redaction", searched],
    queryFn: ({ signal }) => run({ ...searched, dryRun: true }, setProgress, signal),
  });
  const redaction = useMutation({
    mutationFn: () => run(request, setProgress),
    onSuccess: onDone,
    networkMode: "always",
  });
  // Only what was shown can be confirmed.
  const isSearched = JSON.stringify(request) === JSON.stringify(searched);
  const error = redaction.error ?? (isSearched ? search.error : null);
  const found = redaction.data ?? (isSearched ? search.data : undefined);

  return (
    <div className="space-y-3">
      {!redaction.isSuccess && (
        <fieldset disabled={redaction.isPending} className="space-y-3">
          <Field
            label={`Secrets, one on each line. Each becomes ${MASK} wherever it occurs, in later imports too`}
          >
            <Textarea
              rows={2}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              autoComplete="off"
              spellCheck={false}
              className="font-mono"
            />
          </Field>
          <div>
            <Checkbox checked={isWhole} onChange={({ target }) => setWhole(target.checked)}>
              Delete this message whole
            </Checkbox>
            {isWhole && <WhatGoes preview={preview} />}
          </div>
        </fieldset>
      )}
      {found && <Found found={found} isDone={redaction.isSuccess} />}
      {isSearched && search.isFetching && <JobProgress label="Searching" progress={progress} />}
      {isWhole && <WhatStays preview={preview} />}
      <Notice tone="warn">{OUTSIDE_WARNING}</Notice>
      {redaction.isPending && <JobProgress label="Redacting" progress={progress} />}
      {error && <Notice tone="bad">{messageOf(error)}</Notice>}
      <DialogButtons
        cancel={
          <Button onClick={onClose}>
            {redaction.isSuccess ? "Done" : redaction.isPending ? "Close; it goes on" : "Cancel"}
          </Button>
        }
      >
        {!redaction.isSuccess &&
          (isSearched && !search.isError ? (
            <Button
              variant="danger"
              disabled={!found || redaction.isPending}
              onClick={() => redaction.mutate()}
            >
              Redact for good
            </Button>
          ) : (
            <Button
              variant="primary"
              onClick={() => (isSearched ? void search.refetch() : setSearched(request))}
            >
              Find every place
            </Button>
          ))}
      </DialogButtons>
    </div>
  );
}

export function RedactDialog({ messageId, onClose }: { messageId: number; onClose: () => void }) {
  const { data: preview, error } = useApi<RedactionPreview>(`/messages/${messageId}/redaction`);
  const [isDone, setDone] = useState(false);
  const router = useRouter();
  function onDone() {
    setDone(true);
    router.refresh();
  }
  return (
    <Dialog title={isDone ? "It is redacted" : "Redact for good?"} onClose={onClose}>
      {preview ? (
        <RedactForm preview={preview} onDone={onDone} onClose={onClose} />
      ) : (
        <Notice tone={error ? "bad" : "neutral"}>{error ?? "Looking for copies and quotes…"}</Notice>
      )}
    </Dialog>
  );
}
