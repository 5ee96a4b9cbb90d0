import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { KeyHint } from "@/components/shell/commands/key-hint";
import { AppLink } from "@/components/shell/navigation-provider";
import { useTriage } from "@/components/triage/triage-context";
import { Button } from "@/components/ui/button";
import { ComponentTag } from "@/components/ui/component-tag";
import { threadHref } from "@/lib/routes";
import type { ThreadPreview } from "@/lib/threads/detail";
import type { Thread } from "@/lib/threads/thread";
import { linkKey, linkUrl } from "@/lib/triage/link-target";
import { TermLink } from "./cells";
import { PreviewSection } from "./preview-section";

type Props = { thread: Thread; preview: ThreadPreview | undefined };

const MOST_EVIDENCE = 2;

/** What maintainers have decided. A duplicate shows the fix and workaround of the thread that it repeats. */
export function Decisions({ thread, preview }: Props) {
  const { components, assignee, duplicateOf } = thread;
  const original = duplicateOf === null ? null : preview?.duplicated;
  const links = new Map(
    [thread, original]
      .flatMap((of) => (of ? [...of.links, ...of.commits] : []))
      .map((link) => [linkKey(link), link]),
  );
  const fixedIn = thread.fixedIn ?? original?.fixedIn;
  const workaround = thread.workaround ?? original?.workaround;
  const facts: Record<string, Exclude<ReactNode, Promise<unknown>>> = {
    Components:
      components.length > 0 &&
      components.map((tag) => (
        <TermLink key={tag} field="component" value={tag} className="flex hover:no-underline">
          <ComponentTag tag={tag} />
        </TermLink>
      )),
    Assignee: assignee && <TermLink field="assignee" value={assignee} />,
    "Duplicate of": duplicateOf && (
      <AppLink href={threadHref(duplicateOf)} className="line-clamp-2 text-accent hover:underline">
        #{duplicateOf} {original?.id === duplicateOf && original.subject}
      </AppLink>
    ),
    Links:
      links.size > 0 &&
      [...links].map(([key, link]) => (
        <span key={key}>
          <a
            href={linkUrl(link)}
            target="_blank"
            rel="noreferrer"
            className="font-mono text-accent hover:underline"
          >
            {key}
          </a>{" "}
          <span className="text-muted">{link.role}</span>
        </span>
      )),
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

export function Suggestions({ thread, preview, canDecide }: Props & { canDecide: boolean }) {
  const { session } = useTriage();
  if (thread.suggestedComponents.length === 0) return null;
  const decide = (kind: "tag" | "reject", tag: string) => () =>
    session.act({ threads: [thread] }, { kind, tag });
  return (
    <PreviewSection title="Suggested">
      {thread.suggestedComponents.map((tag, rank) => (
        <div key={tag}>
          <div className="flex h-6 items-center gap-0.5">
            <ComponentTag tag={tag} suggested />
            {canDecide && (
              <>
                <Button
                  variant="ghost"
                  size="sm"
                  aria-label={`Accept ${tag}`}
                  className="ml-auto px-1"
                  onClick={decide("tag", tag)}
                >
                  <Check /> Accept{" "}
                  {rank === 0 && (
                    <span aria-hidden className="flex">
                      <KeyHint keys="a" />
                    </span>
                  )}
                </Button>
                <Button
                  variant="ghost"
                  size="icon"
                  aria-label={`Reject ${tag}`}
                  title="Reject"
                  onClick={decide("reject", tag)}
                >
                  <X />
                </Button>
              </>
            )}
          </div>
          {preview?.suggestions
            .find((suggestion) => suggestion.tag === tag)
            ?.evidence.slice(0, rank === 0 ? MOST_EVIDENCE : 1)
            .map(({ reason, message, line, zone }, index) => (
              <AppLink
                key={index}
                title={reason}
                href={threadHref(thread.id, {
                  messageId: message,
                  line: zone === "attachment" ? undefined : line,
                })}
                className="block truncate text-xs leading-5 text-muted hover:text-ink hover:underline"
              >
                {reason}
              </AppLink>
            ))}
        </div>
      ))}
    </PreviewSection>
  );
}
