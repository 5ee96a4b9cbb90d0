"use client";

import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButton, DialogButtons } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/form";
import { AppLink } from "@/components/ui/navigation";
import { Card, Page } from "@/components/ui/page";
import { copyText } from "@/components/ui/toasts";
import type { Agenda, AgendaSection } from "@/lib/model/overview/agenda";
import { formatNumber } from "@/lib/platform/format";

function Section({ title, about, total, href, items }: Omit<AgendaSection, "key">) {
  const all = href && total > 0 && (
    <AppLink href={href} className="text-xs text-accent hover:underline">
      {total > items.length ? `All ${formatNumber(total)}` : `Open ${formatNumber(total)}`}
    </AppLink>
  );
  return (
    <Card title={title} description={about} actions={all}>
      {items.length === 0 && <p className="text-muted">None.</p>}
      <ul className="-mx-2">
        {items.map((item) => (
          <li key={item.href + item.title}>
            <AppLink
              href={item.href}
              className="flex flex-wrap items-baseline justify-between gap-x-4 rounded px-2 py-1 hover:bg-hover"
            >
              <span className="min-w-0 wrap-anywhere">{item.title}</span>
              <span className="text-xs text-muted">{item.detail}</span>
            </AppLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function MarkdownDialog({ markdown, onClose }: { markdown: string; onClose: () => void }) {
  const text = useRef<HTMLTextAreaElement>(null);
  return (
    <Dialog title="The agenda as Markdown" onClose={onClose} className="max-w-3xl">
      <Textarea
        ref={text}
        aria-label="Markdown"
        defaultValue={markdown}
        rows={18}
        className="font-mono text-xs"
      />
      <DialogButtons className="mt-3">
        <Button variant="primary" onClick={() => void copyText(text.current, "The agenda")}>
          Copy
        </Button>
      </DialogButtons>
    </Dialog>
  );
}

export function AgendaView({ since, until, sections, markdown }: Agenda) {
  const actions = (
    <>
      <form className="flex items-center gap-2">
        <Input
          key={since}
          type="date"
          name="since"
          aria-label="First day"
          defaultValue={since}
          max={until}
          className="w-36"
        />
        <Button type="submit">Show</Button>
      </form>
      <DialogButton
        variant="primary"
        dialog={(close) => <MarkdownDialog markdown={markdown} onClose={close} />}
      >
        Markdown
      </DialogButton>
    </>
  );
  return (
    <Page
      title="Agenda"
      description={`From ${since} to the newest mail, of ${until}.`}
      actions={actions}
      className="max-w-5xl gap-4"
    >
      {sections.map(({ key, ...section }) => (
        <Section key={key} {...section} />
      ))}
    </Page>
  );
}
