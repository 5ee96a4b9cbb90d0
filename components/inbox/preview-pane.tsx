import type { ReactNode } from "react";
import { OutcomeButtons, TriageButtons, type TriageCommand } from "@/components/actions/commands";
import { useApi, useDebounced } from "@/components/api/hooks";
import { Sentence } from "@/components/diagnosis/answer";
import { SameProblem } from "@/components/diagnosis/earlier-threads";
import { Outcome } from "@/components/diagnosis/outcome";
import { ComponentLink, TermLink } from "@/components/search/value-links";
import { hasEnded, Marks, TrackerLine } from "@/components/triage/marks";
import { SuggestedComponents } from "@/components/triage/suggested-components";
import { StatusBadge } from "@/components/ui/badge";
import { AppLink } from "@/components/ui/navigation";
import { Notice } from "@/components/ui/notice";
import { FixLink } from "@/components/upstream/github-link";
import { LinkState, roleLabel } from "@/components/upstream/link-facts";
import type { ThreadUpstream } from "@/lib/features/diagnose/thread-upstream";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { threadHref } from "@/lib/model/routes";
import type { FoundThread } from "@/lib/model/search/search-result";
import type { ThreadPreview } from "@/lib/model/threads/detail";
import { linkKey, linkUrl } from "@/lib/model/threads/link-target";
import { linksOf, type Thread } from "@/lib/model/threads/thread";
import { formatCount } from "@/lib/platform/format";
import { rowHref, When } from "./columns";

function PreviewSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="grid grid-cols-1 gap-1">
      <h3 className="truncate text-xs font-medium text-muted">{title}</h3>
      {children}
    </section>
  );
}

type Props = { preview: ThreadPreview };

function MachineText({ title, children }: { title: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <PreviewSection title={title}>
      <div className="rounded-md border bg-sunken px-2.5 py-1.5 font-mono text-xs leading-5">{children}</div>
    </PreviewSection>
  );
}

const term = (field: string, value: string, text = value) => (
  <TermLink key={value} field={field} value={value} className="line-clamp-3 wrap-anywhere">
    {text}
  </TermLink>
);

/** What the reporter ran, and how it failed. */
function Report({ preview: { versions, command, params, frames, errors } }: Props) {
  const shownErrors = errors.slice(0, frames.length > 0 ? 1 : undefined);
  return (
    <>
      {versions.length > 0 && (
        <PreviewSection title="Versions named">
          <div className="flex flex-wrap gap-1 text-xs leading-5 *:rounded *:bg-hover *:px-1.5">
            {versions.map(({ product, version }) =>
              term("version", `${product}=${version}`, `${product} ${version}`),
            )}
          </div>
        </PreviewSection>
      )}
      <MachineText title={command ? "Command line" : "MCA parameters"}>
        {command
          ? [
              <code key="command" className="line-clamp-4 wrap-anywhere">
                {command}
              </code>,
            ]
          : params.map(({ name, value }) => term("mca", `${name}=${value}`))}
      </MachineText>
      <MachineText title="Top frames">
        {frames.map((frame, depth) => (
          // A library that does not fit wraps out of sight.
          <div key={depth} className="flex h-5 flex-wrap justify-between gap-x-3 overflow-hidden">
            {frame.function ? term("frame", frame.function, frame.demangled) : "??"}
            <span className="truncate text-muted">{frame.library}</span>
          </div>
        ))}
      </MachineText>
      <MachineText title={shownErrors.length > 1 ? "Errors" : "Error"}>
        {shownErrors.map((error) => term("error", error))}
      </MachineText>
    </>
  );
}

/** The last reply comes first, as it usually says how the thread ended. */
function Conversation({ preview: { excerpt, lastReply } }: Props) {
  const parts = [
    { title: `Last reply, by ${lastReply?.author ?? "an unknown author"}`, text: lastReply?.excerpt },
    { title: "First lines of the report", text: excerpt },
  ];
  return parts.map(
    ({ title, text }) =>
      text && (
        <PreviewSection key={title} title={title}>
          <p className="line-clamp-6 wrap-anywhere">{text}</p>
        </PreviewSection>
      ),
  );
}

/** A row that the cursor only passes over is not worth a diagnosis. */
const REST_MS = 200;

/** The diagnosis in brief: its sentence, and a thread about the same problem. */
function BriefAnswer({ thread: { id, revision } }: { thread: Thread }) {
  const path = `/threads/${id}/diagnosis`;
  const { data, error } = useApi<Diagnosis>(useDebounced(path, REST_MS), revision);
  const same = data?.threads.find(({ confident }) => confident);
  return (
    <>
      <p aria-busy={!data && !error} className="min-h-10 font-medium wrap-anywhere">
        {data ? (
          <Sentence diagnosis={data} />
        ) : (
          <span className="font-normal text-muted">{error ?? "Diagnosing…"}</span>
        )}
      </p>
      {same && (
        <PreviewSection title="Same problem">
          <ul>
            <SameProblem thread={same} />
          </ul>
        </PreviewSection>
      )}
    </>
  );
}

type DecisionProps = { thread: Thread; preview: ThreadPreview | undefined };

/** What maintainers have decided. A duplicate shows the fix and workaround of the thread that it repeats. */
function Decisions({ thread, preview }: DecisionProps) {
  const { components, assignee, duplicateOf } = thread;
  const original = duplicateOf === null ? null : preview?.duplicated;
  const links = new Map(
    [thread, original].flatMap((of) => (of ? linksOf(of) : [])).map((link) => [linkKey(link), link]),
  );
  const path = useDebounced(`/threads/${thread.id}/upstream`, REST_MS);
  const { data: upstream } = useApi<ThreadUpstream>(links.size > 0 ? path : null, thread.revision);
  const linkFacts = upstream ? [...upstream.links, ...upstream.duplicatedLinks] : [];
  const fixedIn = thread.fixedIn ?? original?.fixedIn;
  const workaround = thread.workaround ?? original?.workaround;
  const facts: Record<string, Exclude<ReactNode, Promise<unknown>>> = {
    Components:
      components.length > 0 && components.map((tag) => <ComponentLink key={tag} tag={tag} className="h-5" />),
    Assignee: assignee && <TermLink field="assignee" value={assignee} />,
    "Duplicate of": duplicateOf && (
      <AppLink href={threadHref(duplicateOf)} className="line-clamp-2 text-accent hover:underline">
        #{duplicateOf} {original?.id === duplicateOf && original.subject}
      </AppLink>
    ),
    Links:
      links.size > 0 &&
      [...links.values()].map((link) => {
        const key = linkKey(link);
        const known = linkFacts.find((one) => one.key === key);
        return (
          <span key={key} className="flex flex-wrap gap-x-1.5">
            <FixLink name={key} url={linkUrl(link)} />{" "}
            <span className="text-muted">{roleLabel(link.role, known)}</span>
            {known && <LinkState link={known} />}
          </span>
        );
      }),
    "Fixed in": fixedIn && `${fixedIn.product} ${fixedIn.version}`,
    Workaround: workaround && <code className="line-clamp-4">{workaround}</code>,
    Notes: preview?.notes.length
      ? preview.notes.map(({ id, text }) => (
          <p key={id} className="line-clamp-4 w-full whitespace-pre-wrap">
            {text}
          </p>
        ))
      : null,
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  if (known.length === 0) return null;
  return (
    <dl className="grid grid-cols-[5rem_1fr] gap-x-2 gap-y-1.5 text-xs leading-5">
      {known.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="font-medium text-muted">{name}</dt>
          <dd className="flex min-w-0 flex-wrap gap-1 wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Suggestions({ thread, preview }: DecisionProps) {
  if (thread.suggestedComponents.length === 0) return null;
  return (
    <PreviewSection title="Suggested">
      <SuggestedComponents
        thread={thread}
        suggestions={preview?.suggestions}
        linkTo={({ reason, message, ...place }) => (
          <AppLink
            href={threadHref(thread.id, { messageId: message, ...place })}
            className="truncate leading-6 hover:underline"
          >
            {reason}
          </AppLink>
        )}
      />
    </PreviewSection>
  );
}

type PaneProps = { thread: FoundThread; next?: FoundThread; commands: TriageCommand[]; onOpen: () => void };

/** The next row's preview is loaded too, so that it is there before the cursor is. */
const usePreview = (thread?: FoundThread) =>
  useApi<ThreadPreview>(
    thread ? `/threads/${thread.id}/preview` : null,
    `${thread?.revision} ${thread?.messageCount}`,
  );

export function PreviewPane({ thread, next, commands, onOpen }: PaneProps) {
  const { data, error, loading } = usePreview(thread);
  usePreview(next);
  const { reporter, status, resolution } = thread;
  return (
    <aside
      aria-label="Preview"
      aria-busy={loading}
      className="hidden w-[clamp(21rem,24vw,32rem)] shrink-0 flex-col border-l xl:flex"
    >
      <div className="grid grid-cols-1 gap-1.5 border-b px-4 py-3">
        <div className="flex min-h-5 flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          <StatusBadge status={status} resolution={resolution} />
          <Marks thread={thread} />
          <span className="ml-auto tabular-nums">#{thread.id}</span>
        </div>
        <h2 className="line-clamp-3 text-base leading-5 font-semibold wrap-anywhere">
          <AppLink href={rowHref(thread)} onNavigate={onOpen} className="hover:underline">
            {thread.subject}
          </AppLink>
        </h2>
        <p className="truncate text-xs text-muted">
          {reporter ? <TermLink field="from" value={reporter} /> : "Unknown author"}
          {" · "}
          {thread.startedAt ? <When time={thread.startedAt} /> : "unknown date"}
          {" · "}
          {thread.answered ? formatCount(thread.messageCount - 1, "reply", "replies") : "unanswered"}
        </p>
        {thread.tracker && <TrackerLine tracker={thread.tracker} />}
        <TriageButtons commands={commands} className="mt-1" />
      </div>
      <div
        key={thread.id}
        className="grid min-h-0 grid-cols-1 content-start gap-3 overflow-y-auto px-4 pt-3 pb-24"
      >
        {status !== "resolved" && hasEnded(thread) && (
          <section
            aria-label="How it ended"
            className="grid grid-cols-1 gap-1.5 rounded-lg border px-2.5 py-2"
          >
            <Outcome thread={thread} />
            <OutcomeButtons thread={thread} commands={commands} />
          </section>
        )}
        <BriefAnswer thread={thread} />
        <Decisions thread={thread} preview={data} />
        <Suggestions thread={thread} preview={data} />
        {error && <Notice tone="bad">The preview could not be loaded. {error}</Notice>}
        {loading && <div className="h-32 animate-pulse rounded-md bg-sunken" />}
        {data && <Report preview={data} />}
        {data && <Conversation preview={data} />}
      </div>
    </aside>
  );
}
