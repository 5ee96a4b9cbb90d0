"use client";

import { Copy } from "lucide-react";
import { useRef } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useApi } from "@/components/ui/use-api";

export function ReplyDialog({ threadId, onClose }: { threadId: number; onClose: () => void }) {
  const { data, error } = useApi<{ text: string }>(`/threads/${threadId}/reply`);
  const draft = useRef<HTMLTextAreaElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(draft.current?.value ?? "");
      toast("The reply is on the clipboard");
      onClose();
    } catch {
      // Browsers give no clipboard to a page served over plain HTTP from another machine.
      draft.current?.select();
      toast("The reply is selected: copy it with Ctrl+C or ⌘C");
    }
  }

  return (
    <Dialog title="Draft reply" onClose={onClose} className="max-w-2xl">
      {error && <Notice tone="bad">{error}</Notice>}
      {!error && !data && (
        <p role="status" className="text-muted">
          Drafting…
        </p>
      )}
      {data && (
        <>
          <Textarea
            ref={draft}
            aria-label="Reply"
            rows={14}
            defaultValue={data.text}
            className="font-mono text-xs leading-5"
          />
          <div className="mt-3 flex items-center justify-between gap-3">
            <p className="text-xs text-muted">Paste it into your mail. Nothing is sent from here.</p>
            <Button autoFocus variant="primary" onClick={() => void copy()}>
              <Copy aria-hidden /> Copy
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
