// All that was extracted from a thread, with what the source says of it.
import {
  type Printed,
  PrintedBy,
  printedMessages,
  SettingNote,
  TracedMessages,
} from "@/components/diagnosis/evidence";
import { type Place, SourceButton } from "@/components/diagnosis/source-view";
import { TermLink, ValueLink } from "@/components/search/value-links";
import { Section, ShortList } from "@/components/ui/section";
import { cn } from "@/components/ui/styles";
import type { PageFinding, PageFrame, PageTrace, ThreadPage } from "@/lib/features/reading/thread-page";
import { isSetting, writerOf } from "@/lib/features/reading/workarounds";
import type { Diagnosis } from "@/lib/model/diagnosis/diagnosis";
import { frameName } from "@/lib/model/mpi/aliases";
import { frameHref, paramHref, queryTerm, searchHref } from "@/lib/model/routes";
import { formatCount, formatNumber } from "@/lib/platform/format";
import { baseName } from "@/lib/platform/text";
import { anchorOf, LineLink } from "./messages/target";
import { useThread } from "./thread-context";

const sourceOf = (frame: PageFrame, diagnosis?: Diagnosis) =>
  diagnosis?.frames.find(
    (traced) => traced.function === frame.function || traced.function === frame.demangled,
  );

/** The source of each printed message and frame, by the anchor of its line. */
export function tracedLinesOf(page: ThreadPage, ids: number[], diagnosis?: Diagnosis): Map<string, Place> {
  const lines = new Map<string, Place>();
  for (const trace of page.traces)
    for (const frame of trace.frames) {
      const place = sourceOf(frame, diagnosis);
      const anchor = anchorOf({ ...trace, line: frame.at });
      // Frames whose line is not known all point at the trace's first.
      const isShared = trace.frames.some((other) => other !== frame && other.at === frame.at);
      if (place && !isShared) lines.set(anchor, place);
    }
  for (const { at, ...place } of diagnosis?.messages ?? [])
    lines.set(anchorOf({ ...at, message: ids[at.message] ?? 0 }), place);
  return lines;
}

function FrameRow({ trace, frame }: { trace: PageTrace; frame: PageFrame }) {
  const { file, line, library } = frame;
  const name = frame.demangled ?? frame.function ?? "";
  const place = sourceOf(frame, useThread().diagnosis.data);
  return (
    <li className="flex items-center gap-2 font-mono text-xs leading-6">
      <ValueLink href={frameHref(frameName(name))} className="truncate">
        {name}
      </ValueLink>
      <span className="flex min-w-8 flex-1 basis-0 justify-end text-[11px] text-muted *:min-w-0 *:shrink *:truncate">
        {place ? (
          <SourceButton place={place} />
        ) : file ? (
          <TermLink field="file" value={baseName(file)} title={file}>
            {baseName(file)}
            {line !== undefined && `:${line}`}
          </TermLink>
        ) : (
          library && <TermLink field="lib" value={library} />
        )}
      </span>
      <LineLink place={{ ...trace, line: frame.at }} />
    </li>
  );
}

/** The message has each trace whole, so only the frames that say something are listed. */
export function Traces() {
  const { thread } = useThread();
  if (thread.traces.length === 0) return null;
  return (
    <Section title="Stack traces" count={thread.totals.trace}>
      <ShortList first={1} className="flex flex-col gap-2">
        {thread.traces.map((trace, index) => {
          const frames = trace.frames.filter((frame) => !frame.noise && frame.function !== null);
          return (
            <li key={index}>
              <div className="flex items-center justify-between gap-2 text-xs text-muted">
                <span className="truncate">
                  {frames.length < trace.frameCount && `${frames.length} of `}
                  {formatCount(trace.frameCount, "frame")}
                  {trace.count > 1 && `, ${trace.count} copies`}, {writerOf(thread, trace)}
                </span>
                <LineLink place={trace} />
              </div>
              <ShortList first={6}>
                {frames.map((frame, depth) => (
                  <FrameRow key={depth} trace={trace} frame={frame} />
                ))}
              </ShortList>
            </li>
          );
        })}
      </ShortList>
    </Section>
  );
}

type Describe = (finding: PageFinding) => string;
/** `term` is the search field, and its value, that finds the threads that share a finding. */
type Kind = { title: string; text: Describe; term?: [string, Describe] };

const nameOf: Describe = ({ name }) => name;
const valueOf: Describe = ({ value }) => value;
const setting: Describe = ({ name, value }) => `${name}=${value}`;
const joined =
  (mark: string): Describe =>
  ({ name, value }) =>
    value === "" ? name : `${name}${mark}${value}`;
const flagName: Describe = ({ name }) => name.replace(/^-+/, "");

const FINDING_KINDS: Record<string, Kind> = {
  error: { title: "Errors", text: valueOf, term: ["error", nameOf] },
  param: { title: "MCA parameters", text: setting, term: ["mca", setting] },
  env: { title: "Environment", text: setting, term: ["env", setting] },
  version: { title: "Versions", text: joined(" "), term: ["version", setting] },
  command: { title: "Command lines", text: valueOf },
  configure: { title: "Configure flags", text: joined("="), term: ["configure", flagName] },
  hardware: { title: "Hardware", text: valueOf, term: ["hardware", valueOf] },
  help: { title: "Help topics", text: joined(" / "), term: ["help", setting] },
  location: { title: "Source locations", text: joined(":"), term: ["file", joined(":")] },
};

function Value({ kind, finding }: { kind: Kind; finding: PageFinding }) {
  if (!kind.term) return kind.text(finding);
  const href = searchHref(queryTerm(kind.term[0], kind.term[1](finding)));
  if (finding.kind !== "param") return <ValueLink href={href}>{kind.text(finding)}</ValueLink>;
  return (
    <>
      <ValueLink href={paramHref(finding.name)} title="What people have set it to">
        {finding.name}
      </ValueLink>
      <ValueLink href={href} className="font-semibold">
        <span className="font-normal text-muted"> = </span>
        {finding.value}
      </ValueLink>
    </>
  );
}

type RowProps = { page: ThreadPage; kind: Kind; finding: PageFinding; printed?: Printed };

function FindingRow({ page, kind, finding, printed }: RowProps) {
  const checked = useThread().diagnosis.data?.settings.find(
    ({ name }) => isSetting(finding) && name === finding.name,
  );
  const namesWriter = isSetting(finding) || finding.kind === "version";
  return (
    <li className="flex flex-wrap items-start gap-x-2 text-xs">
      <div className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-3 py-1">
        <span className="line-clamp-3 font-mono wrap-anywhere">
          <Value kind={kind} finding={finding} />
        </span>
        {namesWriter && (
          <span
            className={cn(
              "ml-auto truncate text-[11px]",
              finding.stance === "cures" ? "font-medium text-good" : "text-muted",
            )}
          >
            {writerOf(page, finding)}
          </span>
        )}
      </div>
      <LineLink place={finding} />
      {printed && <PrintedBy message={printed} />}
      {checked && <SettingNote setting={checked} />}
    </li>
  );
}

/** The text counts too: a message is traced at its first copy, and at the last line of a wrapped one. */
function isSameError(
  { kind, value, message, line, attachment }: PageFinding,
  { printed, at }: Printed,
  ids: number[],
) {
  const isThere =
    ids[at.message] === message && at.attachment === attachment && at.line <= line && line <= at.endLine;
  return kind === "error" && (isThere || value.includes(printed));
}

/** An error is listed once, with the code that prints it. `ids` are those of all the thread's messages. */
export function Findings({ ids }: { ids: number[] }) {
  const { thread: page, diagnosis } = useThread();
  const traced = diagnosis.data ? printedMessages(diagnosis.data) : [];
  const others = traced.filter((one) => !page.findings.some((finding) => isSameError(finding, one, ids)));
  const sections = Object.entries(FINDING_KINDS).map(([name, kind]) => {
    const findings = page.findings.filter((finding) => finding.kind === name);
    const total = page.totals[name] ?? 0;
    return (
      total > 0 && (
        <Section key={name} title={kind.title} count={total}>
          <ShortList first={["error", "command", "location"].includes(name) ? 3 : 6}>
            {findings.map((finding, index) => (
              <FindingRow
                key={index}
                page={page}
                kind={kind}
                finding={finding}
                printed={traced.find((one) => isSameError(finding, one, ids))}
              />
            ))}
          </ShortList>
          {total > findings.length && (
            <p className="text-xs text-muted">
              Another {formatNumber(total - findings.length)} are not listed. Search finds them all.
            </p>
          )}
        </Section>
      )
    );
  });
  return (
    <>
      {sections}
      <TracedMessages
        title="Other output"
        messages={others}
        linkTo={(at) => <LineLink place={{ ...at, message: ids[at.message] ?? 0 }} />}
      />
    </>
  );
}
