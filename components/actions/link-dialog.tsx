import { useState } from "react";
import { useApi } from "@/components/api/hooks";
import { onlyThread } from "@/components/triage/step";
import type { DialogProps } from "@/components/triage/triage-context";
import { type Choice, narrow, Picker } from "@/components/ui/picker";
import type { ThreadPreview } from "@/lib/model/threads/detail";
import { isIssueAddress, linkKey, parseLinkTarget } from "@/lib/model/threads/link-target";
import { linksOf } from "@/lib/model/threads/thread";
import { LINK_ROLES, type LinkRole } from "@/lib/model/threads/vocabulary";
import type { PullChoice } from "@/lib/model/upstream/links";
import { formatDay } from "@/lib/platform/format";
import { ActionDialog } from "./action-dialog";

const ROLE_LABELS: Record<LinkRole, string> = {
  fix: "Fixes it",
  mitigates: "Mitigates it",
  related: "Is related",
};

/** The merged PRs with that number or those words. `link` makes the choice for a key. */
function usePullChoices(text: string, link: (key: string) => Choice): Choice[] {
  const q = text.trim().slice(0, 200);
  const { data } = useApi<{ pulls: PullChoice[] }>(
    q ? `/upstream/pulls?${new URLSearchParams({ q })}` : null,
  );
  return (data?.pulls ?? []).map((pull) => ({
    ...link(linkKey(pull)),
    id: `merged ${linkKey(pull)}`,
    label: (
      <span title={`${linkKey(pull)}: ${pull.title}`}>
        <span className="font-mono text-xs text-muted">
          {pull.repo.split("/")[1]}#{pull.number}
        </span>{" "}
        {pull.title}
      </span>
    ),
    hint: `${pull.isBackport ? "backport, " : ""}${formatDay(pull.mergedAt)}`,
  }));
}

export function LinkDialog(props: DialogProps) {
  const thread = onlyThread(props.target);
  const [text, setText] = useState("");
  const [role, setRole] = useState<LinkRole>("fix");
  const preview = useApi<ThreadPreview>(thread ? `/threads/${thread.id}/preview` : null);

  const typed = parseLinkTarget(text);
  const number = text.trim().replace(/^#/, "");
  const linked = thread ? linksOf(thread).map(linkKey) : [];
  const cited = (preview.data?.links ?? [])
    .map((link) => linkKey(link).toLowerCase())
    .filter((key) => !linked.includes(key));
  const offered = (keys: string[]) => (typed ? [] : narrow(keys, text, (key) => key));
  const link = (url: string): Choice => ({
    id: url,
    label: <span className="font-mono">{url}</span>,
    hint: isIssueAddress(text) && role !== "related" ? "Tracks it" : ROLE_LABELS[role],
    // A number alone means the PR with just that number.
    manual: !typed && number !== "" && !url.endsWith(`#${number}`),
    // The address tells an issue from a PR, and its key does not.
    pick: () => props.act({ kind: "link", url: typed ? text.trim() : url, role }),
  });
  const unlink = (url: string): Choice => ({
    ...link(url),
    id: `unlink ${url}`,
    hint: "Unlink",
    manual: true,
    pick: () => props.act({ kind: "unlink", url }),
  });
  const merged = usePullChoices(typed ? "" : text, link);

  return (
    <ActionDialog title="Link a PR" {...props}>
      <Picker
        label="PR, issue or commit"
        placeholder="Number, title words, GitHub URL or owner/repo#123"
        text={text}
        onText={setText}
        groups={[
          ["Link", typed ? [link(linkKey(typed))] : []],
          ["Cited in the thread", offered(cited).map(link)],
          ["Merged PRs", merged],
          ["Linked", offered(linked).map(unlink)],
        ]}
        empty="Give the GitHub address of a PR, issue or commit, or owner/repo#N. With an indexed clone, a number or words of a title will do."
      />
      <div role="radiogroup" aria-label="Role" className="mt-3 flex flex-wrap gap-x-4 gap-y-1 border-t pt-3">
        {LINK_ROLES.map((choice) => (
          <label key={choice} className="flex h-6 items-center gap-1.5">
            <input
              type="radio"
              name="role"
              checked={choice === role}
              onChange={() => setRole(choice)}
              className="accent-accent-solid"
              onKeyDown={(event) => {
                if (event.key !== "Enter" || !typed) return;
                event.preventDefault();
                link(linkKey(typed)).pick();
              }}
            />
            {ROLE_LABELS[choice]}
          </label>
        ))}
      </div>
    </ActionDialog>
  );
}
