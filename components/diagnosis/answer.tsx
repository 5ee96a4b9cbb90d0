// The card that leads a thread's page and the Match page: a sentence, and then a row for each part of the answer.
import { Copy } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useHasRole } from "@/components/accounts/actor";
import { CountLink, ValueLink } from "@/components/search/value-links";
import { Badge, Guess } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { AppLink } from "@/components/ui/navigation";
import { ShortList } from "@/components/ui/section";
import { cn } from "@/components/ui/styles";
import { copyText } from "@/components/ui/toasts";
import type { Cause } from "@/lib/model/diagnosis/cause";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { frameName } from "@/lib/model/mpi/aliases";
import { frameHref, threadHref } from "@/lib/model/routes";
import { problemHref } from "@/lib/model/threads/known-problem";
import { projectOf } from "@/lib/model/upstream/projects";
import { formatCount } from "@/lib/platform/format";
import { cutAtWord } from "@/lib/platform/text";
import { SourceButton } from "./source-view";

export function AnswerCard({ busy, children }: { busy: boolean; children: ReactNode }) {
  return (
    <section
      aria-label="Answer"
      aria-busy={busy}
      className="@container divide-y rounded-xl border border-line-strong bg-raised"
    >
      {children}
    </section>
  );
}

export function Row({ label, children }: { label: string; children: ReactNode }) {
  return (
    <section aria-label={label} className="flex gap-x-3 px-4 py-2 leading-6 @max-lg:flex-col">
      <h2 className="w-24 shrink-0 text-xs leading-6 font-medium text-muted">{label}</h2>
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </section>
  );
}

/** The diagnosis puts commands and names in backticks. */
const withCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="inline-block rounded bg-hover px-1 text-[0.92em] leading-5">
        {part}
      </code>
    ),
  );

const CAUSES: Record<Cause["kind"], string | null> = {
  mpi: "A bug in the MPI stack",
  application: "The user’s program",
  setup: "The set-up",
  unknown: null,
};
const TOP_FRAMES = 3;
const TOP_LINES = 2;

const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]+/gu, "");
/** However either is wrapped or punctuated. */
const holds = (text: string, part: string) => letters(text).includes(letters(part));

/** The lines and the frames that the sentence rests on, each with its source. */
function Symptom({ diagnosis }: { diagnosis: Diagnosis }) {
  const { cause, failure, messages, frames, fixes, fixCommits } = diagnosis;
  const shownElsewhere = [...failure.frames, ...[...fixes, ...fixCommits].flatMap(({ reasons }) => reasons)];
  const evidence = cause.evidence.filter((line) => !shownElsewhere.includes(line));
  const lines = evidence.length > 0 || !failure.error ? evidence.slice(0, TOP_LINES) : [failure.error];
  const top = failure.frames.slice(0, TOP_FRAMES);
  const topPlace = frames.find((frame) => frame.function === top[0]);
  return (
    <ul className="mt-2 rounded-md bg-sunken px-2.5 py-1 font-mono text-xs leading-6 empty:hidden">
      {lines.map((line) => {
        const place = messages.find(({ printed }) => holds(printed, line) || holds(line, printed));
        const isSaid = holds(cause.summary, line);
        return (
          (place ?? !isSaid) && (
            <li key={line} className="flex justify-between gap-x-3 @max-lg:flex-col">
              <span
                title={line}
                className={cn(
                  "my-0.5 line-clamp-3 leading-5 wrap-anywhere",
                  isSaid && "font-sans text-muted",
                )}
              >
                {isSaid ? "That message is printed by" : line}
              </span>
              {place && <SourceButton place={place} />}
            </li>
          )
        );
      })}
      {top.length > 0 && (
        <li className="flex justify-between gap-x-3 @max-lg:flex-col">
          <span className="flex min-w-0 flex-wrap gap-x-2">
            {top.map((name, depth) => (
              <ValueLink
                key={depth}
                href={frameHref(frameName(name))}
                className="truncate not-first:text-muted not-first:before:content-['‹_'/'']"
              >
                {name}
              </ValueLink>
            ))}
          </span>
          {topPlace && <SourceButton place={topPlace} />}
        </li>
      )}
    </ul>
  );
}

/** What it is, after whose fault it is. That is a guess until people have named the fix. */
export function Sentence({ diagnosis: { cause, fixes, fixCommits } }: { diagnosis: Diagnosis }) {
  const Kind = [...fixes, ...fixCommits].some(({ confident, role }) => confident && role === "fix")
    ? Badge
    : Guess;
  return (
    <>
      {CAUSES[cause.kind] && <Kind className="mr-2 align-[1px]">{CAUSES[cause.kind]}</Kind>}
      {withCode(cause.summary)}
    </>
  );
}

export function Headline({ diagnosis, children }: { diagnosis: Diagnosis; children?: ReactNode }) {
  const { problem } = diagnosis;
  return (
    <div className="px-4 py-3">
      <p className="text-[15px] leading-6 font-medium wrap-anywhere">
        <Sentence diagnosis={diagnosis} />
      </p>
      {problem && (
        <p className="text-xs leading-6 text-muted">
          <AppLink href={problemHref(problem.id)} className="text-accent underline">
            Known problem {problem.id}
          </AppLink>
          , with{" "}
          <CountLink query={problem.query} className="underline">
            {formatCount(problem.count, "report")}
          </CountLink>
        </p>
      )}
      {children}
      <Symptom diagnosis={diagnosis} />
    </div>
  );
}

export const PendingHeadline = () => (
  <div role="status" className="px-4 py-3">
    <p className="text-[15px] leading-6 text-muted">Diagnosing…</p>
    <div className="mt-2 h-24 animate-pulse rounded-md bg-sunken" />
  </div>
);

/** A setting as one would type it. */
export function Setting({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  return (
    <span className="inline-flex max-w-full items-start rounded bg-hover pl-1.5 align-top">
      <code ref={code} className="text-xs leading-6">
        {text}
      </code>
      <IconButton label={`Copy ${text}`} onClick={() => void copyText(code.current, "The setting")}>
        <Copy />
      </IconButton>
    </span>
  );
}

/** Advice in somebody else's words. */
const QUOTED: Partial<Record<Cause["advice"][number]["basis"], string>> = {
  workaround: "Workaround:",
  answer: "An earlier answer:",
};

const ANSWER_CHARS = 220;

/** The reply below has all of it. */
const startOf = (answer: string) => cutAtWord(answer.replace(/\s+/g, " "), ANSWER_CHARS);

/** `ownId` is the thread on the page, which needs no link to itself. */
export function Advice({ advice, ownId }: { advice: Cause["advice"]; ownId?: number }) {
  if (advice.length === 0) return null;
  return (
    <Row label="What to try">
      <ShortList first={3} className="grid grid-cols-1 gap-0.5">
        {advice.map(({ text, basis, setting, source, thread }, index) => (
          <li key={index} className="flex items-start justify-between gap-x-3 @max-lg:flex-col">
            <p
              className={cn(
                "min-w-0 whitespace-pre-line",
                advice.length > 1 && "ml-4 list-item list-disc marker:text-muted",
              )}
            >
              {QUOTED[basis] && <span className="text-muted">{QUOTED[basis]} </span>}
              {basis === "answer" ? startOf(text) : withCode(text)} {setting && <Setting text={setting} />}
            </p>
            {source && <SourceButton place={source} />}
            {thread !== null && thread !== ownId && (
              <AppLink
                href={threadHref(thread)}
                className="shrink-0 text-xs leading-6 text-accent hover:underline"
              >
                from #{thread}
              </AppLink>
            )}
          </li>
        ))}
      </ShortList>
    </Row>
  );
}

/** Says what a clone would add to this answer. */
export function MissingClones({ repos }: { repos: string[] }) {
  const canAdd = useHasRole("admin");
  if (repos.length === 0) return null;
  const names = new Intl.ListFormat("en").format(repos.map((repo) => projectOf(repo).label));
  return (
    <p className="px-4 py-2 text-xs leading-5 text-muted">
      With a clone of {names}, this would also trace the messages and frames to their source, check the
      settings, and search for a fix.{" "}
      {canAdd ? (
        <AppLink href="/settings/upstream" className="text-accent underline">
          Add a clone
        </AppLink>
      ) : (
        "An admin can add one."
      )}
    </p>
  );
}
