import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useCommands } from "@/components/keyboard/commands";
import { Badge } from "@/components/ui/badge";
import { ButtonKey } from "@/components/ui/kbd";
import { Section, ShortList } from "@/components/ui/section";
import { reveal } from "@/components/ui/styles";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { plainVersion } from "@/lib/model/mpi/version";
import type { CheckedSetting, ReportPlace } from "@/lib/model/source/traced";
import { formatCount } from "@/lib/platform/format";
import { SourceButton } from "./source-view";

const isFaulty = ({ verdict }: CheckedSetting) => verdict === "absent" || verdict === "deprecated";

/** The last row of the answer. Folded, it says what was traced, and warns of a setting that does nothing. */
export function Evidence({ diagnosis, children }: { diagnosis?: Diagnosis; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const row = useRef<HTMLDivElement>(null);
  // It lies below the reply, so its key would otherwise seem to do nothing.
  useEffect(() => {
    if (open) reveal(row.current);
  }, [open]);
  useCommands([
    { group: "Answer", label: "Show or hide the evidence", keys: ["v"], run: () => setOpen(!open) },
  ]);
  const { messages = [], frames = [], settings = [], threads = [] } = diagnosis ?? {};
  const traced = [
    messages.length > 0 && formatCount(messages.length, "message"),
    frames.length > 0 && formatCount(frames.length, "frame"),
  ].filter(Boolean);
  const alike = threads.filter(({ verdict }) => verdict === "alike").length;
  const faulty = new Set(settings.filter(isFaulty).map(({ name }) => name));
  return (
    <div ref={row} className="scroll-mt-14">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-9 w-full flex-wrap items-center gap-x-3 px-4 py-1 text-left text-xs text-muted hover:text-ink"
      >
        <span className="flex w-24 items-center gap-1 font-medium">
          Evidence <ChevronRight aria-hidden className={open ? "size-3.5 rotate-90" : "size-3.5"} />
        </span>
        {traced.length > 0 && <span>{traced.join(" and ")} traced to the source</span>}
        {alike > 0 && <span>{alike} somewhat alike</span>}
        {faulty.size > 0 && <Badge tone="warn">{formatCount(faulty.size, "setting")} to check</Badge>}
        <span className="ml-auto">
          <ButtonKey keys="v" />
        </span>
      </button>
      <div hidden={!open} className="rounded-b-xl border-t bg-sunken *:last:border-0">
        {children}
        <p className="px-4 py-2.5 text-xs text-muted not-only:hidden">
          No trace, error or setting was found in it.
        </p>
      </div>
    </div>
  );
}

/** Each printed message, with the one or more places that may have printed it. */
export const printedMessages = ({ messages, ambiguous }: Diagnosis) => [
  ...messages.map((message) => ({ ...message, candidates: [message] })),
  ...ambiguous.map((message) => ({ ...message, topic: null, callers: [] })),
];
export type Printed = ReturnType<typeof printedMessages>[number];

export function PrintedBy({ message: { topic, candidates, callers } }: { message: Printed }) {
  return (
    <div className="flex w-full flex-wrap items-center gap-x-3 text-muted">
      {candidates.length > 1 && "One of"}
      {candidates.map((place) => (
        <span key={`${place.repo} ${place.path}:${place.line}`} className="contents">
          <SourceButton place={place} />
          {topic && <code className="wrap-anywhere">[{topic}]</code>}
          {callers.length > 0 && "shown by"}
          {callers.slice(0, 3).map(({ path, line }) => (
            <SourceButton key={`${path}:${line}`} place={{ ...place, path, line }} />
          ))}
        </span>
      ))}
    </div>
  );
}

type MessageProps = { title: string; messages: Printed[]; linkTo?: (at: ReportPlace) => ReactNode };

export function TracedMessages({ title, messages, linkTo }: MessageProps) {
  if (messages.length === 0) return null;
  return (
    <Section title={title} count={messages.length}>
      <ShortList first={3} className="grid grid-cols-1 gap-1.5">
        {messages.map((message, index) => (
          <li key={index} className="text-xs">
            <div className="flex items-start justify-between gap-2">
              <code className="my-0.5 line-clamp-2 leading-5 wrap-anywhere">{message.printed}</code>
              {linkTo?.(message.at)}
            </div>
            <PrintedBy message={message} />
          </li>
        ))}
      </ShortList>
    </Section>
  );
}

function faultOf({ verdict, lastIn, firstIn }: CheckedSetting): string {
  if (verdict === "deprecated") return "Deprecated";
  if (lastIn) return `Removed after ${plainVersion(lastIn)}`;
  return firstIn ? `Not before ${plainVersion(firstIn)}` : "Not in this release";
}

/** What the reporter's release says of a setting. */
export function SettingNote({ setting }: { setting: CheckedSetting }) {
  const { verdict, description, nearest, synonyms, source } = setting;
  const better = verdict === "deprecated" ? synonyms[0] : nearest;
  if (!isFaulty(setting) && !description && !source) return null;
  return (
    <div className="flex w-full items-start justify-between gap-x-3 text-xs leading-5 text-muted @max-lg:flex-col">
      <p className="min-w-0 py-0.5 wrap-anywhere">
        {isFaulty(setting) && (
          <Badge tone={verdict === "absent" ? "bad" : "warn"} className="mr-1.5">
            {faultOf(setting)}
          </Badge>
        )}
        {better && (
          <span className="text-ink">
            {verdict === "deprecated" ? "Its name is now" : "The nearest name is"} <code>{better}</code>.{" "}
          </span>
        )}
        {description}
        {setting.default && (
          <>
            {" "}
            (default: <code>{setting.default}</code>)
          </>
        )}
      </p>
      {source && <SourceButton place={source} />}
    </div>
  );
}
