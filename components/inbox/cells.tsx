import { MailPlus } from "lucide-react";
import type { ReactNode } from "react";
import { AppLink } from "@/components/shell/navigation-provider";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/class-names";
import { ComponentTag } from "@/components/ui/component-tag";
import { formatDay, formatTime } from "@/lib/format";
import { queryTerm, searchHref } from "@/lib/routes";
import type { Thread } from "@/lib/threads/thread";

type TermProps = {
  field: string;
  value: string;
  className?: string;
  tabIndex?: number;
  children?: ReactNode;
};

/** A value that leads to the threads that share it. */
export function TermLink({ field, value, className, tabIndex, children = value }: TermProps) {
  return (
    <AppLink
      href={searchHref(queryTerm(field, value))}
      title={typeof children === "string" ? children : undefined}
      tabIndex={tabIndex}
      className={cn("hover:text-ink hover:underline", className)}
    >
      {children}
    </AppLink>
  );
}

/** In the table, where Tab goes from row to row. */
export const CellLink = (props: TermProps) => <TermLink tabIndex={-1} {...props} />;

export const Unknown = () => <span className="italic">unknown</span>;

const DAY = 86_400_000;

/** In days, since a source may give no more than the day. */
function ago(time: string, now: number): string {
  const days = Math.floor(now / DAY) - Math.floor(Date.parse(time) / DAY);
  if (days < 0 || days > 30) return formatDay(time);
  return days === 0 ? "today" : days === 1 ? "yesterday" : `${days} days ago`;
}

export function When({ time, now }: { time: string | null; now: number }) {
  if (time === null) return <Unknown />;
  return (
    <time dateTime={time} title={formatTime(time)} className="tabular-nums">
      {ago(time, now)}
    </time>
  );
}

export function Components({ thread: { components, suggestedComponents } }: { thread: Thread }) {
  const [first, ...rest] = components.length > 0 ? components : suggestedComponents;
  if (first === undefined) return null;
  return (
    <span className="flex min-w-0 items-center gap-1">
      <CellLink field="component" value={first} className="flex min-w-0 overflow-hidden hover:no-underline">
        <ComponentTag tag={first} suggested={components.length === 0} />
      </CellLink>
      {rest.length > 0 && <span title={rest.join(", ")}>+{rest.length}</span>}
    </span>
  );
}

export function Signature({ thread: { topFrame, topError } }: { thread: Thread }) {
  const text = topFrame ?? topError;
  return text && <CellLink field={topFrame ? "frame" : "error"} value={text} className="font-mono" />;
}

/** What must be known beside a subject. */
export function Marks({ thread }: { thread: Thread }) {
  return (
    <>
      {thread.subjectOrigin === "derived" && (
        <Badge title="It has no subject, so this is taken from its text">derived title</Badge>
      )}
      {thread.hasNewMail && (
        <Badge tone="warn">
          <MailPlus aria-hidden />
          new mail
        </Badge>
      )}
    </>
  );
}
