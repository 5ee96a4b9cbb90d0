"use client";

import { Copy, SquareArrowOutUpRight } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import { useCommands } from "@/components/shell/commands/use-commands";
import { useThread } from "@/components/thread/thread-context";
import { Button } from "@/components/ui/button";
import { Menu, MENU_ITEM } from "@/components/ui/menu";
import { ReplyDialog } from "./reply-dialog";
import { useUpstream } from "./upstream-context";

/** Copy reply and File upstream. Both only prepare text: the maintainer sends it. */
export function UpstreamActions() {
  const { thread } = useThread();
  const forms = useUpstream().upstream?.issueForms ?? [];
  const [replying, setReplying] = useState(false);
  useCommands([{ group: "Triage", label: "Copy reply…", keys: ["c"], run: () => setReplying(true) }]);
  return (
    <div className="mt-1.5 mb-1 flex flex-wrap gap-1.5">
      <Button size="sm" title="Copy reply (C)" onClick={() => setReplying(true)}>
        <Copy aria-hidden /> Copy reply
      </Button>
      <Menu
        align="start"
        button={
          <Button size="sm" disabled={forms.length === 0}>
            <SquareArrowOutUpRight aria-hidden /> File upstream
          </Button>
        }
      >
        <DropdownMenu.Label className="px-2 py-1 text-xs text-muted">
          Open a filled-in issue form of
        </DropdownMenu.Label>
        {forms.map(({ repo, url }) => (
          <DropdownMenu.Item key={repo} asChild className={MENU_ITEM}>
            <a href={url} target="_blank" rel="noreferrer" className="font-mono text-xs">
              {repo}
            </a>
          </DropdownMenu.Item>
        ))}
      </Menu>
      {replying && <ReplyDialog threadId={thread.id} onClose={() => setReplying(false)} />}
    </div>
  );
}
