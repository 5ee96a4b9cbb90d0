"use client";

import { CircleHelp, Search } from "lucide-react";
import { useId, useRef, useState } from "react";
import { toast } from "sonner";
import { useCommands } from "@/components/keyboard/commands";
import { Button, IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/form";
import { Kbd } from "@/components/ui/kbd";
import { useNavigation } from "@/components/ui/navigation";
import { cn } from "@/components/ui/styles";
import type { QueryFault } from "@/lib/analysis/search/lex";
import { MAX_PASTED_CHARACTERS, overTheLimit } from "@/lib/model/match/match-result";
import { pageHref } from "@/lib/model/routes";
import { LogOffer, looksLikeLog } from "./log-offer";
import { SearchHelp } from "./search-help";
import { SuggestionList } from "./suggestions";
import { useQueryDraft } from "./use-query-draft";

const CONTEXT = 30;

type FaultProps = { query: string; fault: QueryFault; onFix: (query: string) => void };

/** Says what is wrong with a query, shows where, and offers the corrected query if one is known. */
function FaultLine({ query, fault: { message, start, end, suggestion }, onFix }: FaultProps) {
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <code className="font-mono text-ink">
        {start > CONTEXT && "…"}
        {query.slice(Math.max(0, start - CONTEXT), start)}
        <mark className="bg-bad-soft text-bad underline decoration-wavy underline-offset-3">
          {query.slice(start, Math.min(end, start + CONTEXT))}
        </mark>
        {query.slice(end, end + CONTEXT)}
        {query.length > end + CONTEXT && "…"}
      </code>
      <span>{message}</span>
      {suggestion && (
        <Button
          size="sm"
          className="text-ink"
          onClick={() => onFix(query.slice(0, start) + suggestion + query.slice(end))}
        >
          Use “{suggestion}”
        </Button>
      )}
    </div>
  );
}

/** `error` is why the search for `value` failed on the server. With no `onSearch`, it sets the page's `q`. */
type Props = { value: string; onSearch?: (query: string) => void; error?: string };

export function SearchBox({ value, onSearch, error }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<"help" | { log: string }>();
  const showHelp = () => setDialog("help");
  const { navigate } = useNavigation();
  const setQuery = (q: string) => navigate(pageHref(location.pathname, { q }));
  const draft = useQueryDraft(input, { value, onSearch: onSearch ?? setQuery, onHelp: showHelp });
  const { text, suggestions, active, fault, submit } = draft;
  const failure = fault?.message ?? (text === value ? error : undefined);

  function focus() {
    input.current?.focus();
    input.current?.select();
  }
  useCommands([
    { group: "General", label: "Search", keys: ["/"], run: focus },
    { group: "General", label: "Search syntax", run: showHelp },
  ]);

  function append(addition: string) {
    draft.append(addition);
    setDialog(undefined);
  }

  return (
    <div className="relative">
      <form
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          submit(input.current?.value ?? text);
        }}
      >
        <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
        <Input
          ref={input}
          name="q"
          role="combobox"
          aria-label="Search threads"
          aria-autocomplete="list"
          aria-expanded={suggestions.length > 0}
          aria-controls={suggestions.length > 0 ? `${id}-list` : undefined}
          aria-activedescendant={active >= 0 ? `${id}-list-${active}` : undefined}
          aria-invalid={failure !== undefined}
          aria-describedby={failure && `${id}-fault`}
          aria-keyshortcuts="/"
          placeholder="Search words, frame:ucp_*, mca:pml=ucx, or paste a log"
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          enterKeyHint="search"
          className={cn(
            "peer pr-14 pl-8 font-mono text-xs text-ellipsis placeholder:font-sans placeholder:text-sm",
            failure && "border-bad",
          )}
          value={text}
          // Not onChange: React withholds that for keys replayed after a navigation.
          onInput={({ currentTarget }) => draft.onInput(currentTarget)}
          onSelect={({ currentTarget }) => draft.moveCaret(currentTarget.selectionStart ?? 0)}
          onPaste={(event) => {
            const log = event.clipboardData.getData("text");
            if (!looksLikeLog(log)) return;
            event.preventDefault();
            if (log.length > MAX_PASTED_CHARACTERS) toast.error(overTheLimit("The paste"));
            else setDialog({ log });
          }}
          onKeyDown={draft.onKeyDown}
          onBlur={draft.closeSuggestions}
        />
        <span
          aria-hidden
          className="pointer-events-none absolute top-1.75 right-8 flex text-muted peer-focus:hidden max-sm:hidden"
        >
          <Kbd>/</Kbd>
        </span>
        <IconButton label="Search syntax" className="absolute top-1 right-1" onClick={showHelp}>
          <CircleHelp />
        </IconButton>
      </form>
      {suggestions.length > 0 && (
        <SuggestionList id={`${id}-list`} suggestions={suggestions} active={active} onPick={draft.pick} />
      )}
      {failure && (
        <div id={`${id}-fault`} role="alert" className="mt-1.5 text-xs wrap-anywhere text-bad">
          {fault ? <FaultLine query={text} fault={fault} onFix={submit} /> : failure}
        </div>
      )}
      {dialog === "help" && <SearchHelp onPick={append} onClose={() => setDialog(undefined)} />}
      {typeof dialog === "object" && (
        <LogOffer
          log={dialog.log}
          onUseAsQuery={() => append(dialog.log.replace(/\s+/g, " ").trim())}
          onClose={() => setDialog(undefined)}
        />
      )}
    </div>
  );
}
