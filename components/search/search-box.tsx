"use client";

import { CircleHelp, Search } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent } from "react";
import { useCommands } from "@/components/shell/commands/use-commands";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/class-names";
import { Input } from "@/components/ui/field";
import { Kbd } from "@/components/ui/kbd";
import { termAtCaret } from "@/lib/search/query/at-caret";
import { checkQuery } from "@/lib/search/query/parse";
import type { Span } from "@/lib/search/query/query-error";
import { FaultLine } from "./fault-line";
import { LogOffer } from "./log-offer";
import { looksLikeLog } from "./pasted-log";
import { SearchHelp } from "./search-help";
import { SuggestionList } from "./suggestion-list";
import { useSuggestions, type Suggestion } from "./use-suggestions";

/** `error` is why the search for `value` failed on the server. */
type Props = { value: string; onSearch: (query: string) => void; error?: string };

/** `tried` is set once Enter has been pressed on this text: a fault is not shown while it is being typed. */
type Draft = { of: string; text: string; caret: number; tried: boolean };

const draftOf = (value: string): Draft => ({ of: value, text: value, caret: value.length, tried: true });

export function SearchBox({ value, onSearch, error }: Props) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState(draftOf(value));
  const [selection, select] = useState<Span>();
  const [open, setOpen] = useState(false);
  const [chosen, choose] = useState<string>();
  const [dialog, setDialog] = useState<"help" | { log: string }>();
  if (draft.of !== value) setDraft(draftOf(value));

  const { text, caret } = draft;
  const unfinished = open ? termAtCaret(text, caret) : null;
  const suggestions = useSuggestions(unfinished);
  const active = suggestions.findIndex((suggestion) => suggestion.text === chosen);
  const fault = draft.tried ? checkQuery(text) : null;
  const failure = fault?.message ?? (text === value ? error : undefined);

  useLayoutEffect(() => {
    if (!selection) return;
    input.current?.focus();
    input.current?.setSelectionRange(selection.start, selection.end);
  }, [selection]);

  useCommands([
    {
      group: "General",
      label: "Search",
      keys: ["/"],
      run: () => (input.current?.focus(), input.current?.select()),
    },
    { group: "General", label: "Search syntax", run: () => setDialog("help") },
  ]);

  function edit(next: string, at: number) {
    setDraft({ of: value, text: next, caret: at, tried: false });
    choose(undefined);
  }

  function insert(piece: string, { start, end }: Span) {
    const at = start + piece.length;
    edit(text.slice(0, start) + piece + text.slice(end), at);
    select({ start: at, end: at });
    setDialog(undefined);
  }

  function pick(suggestion: Suggestion) {
    if (!unfinished) return;
    insert(suggestion.text, unfinished);
    setOpen(suggestion.text.endsWith(":"));
  }

  function submit(query: string) {
    const found = checkQuery(query);
    setDraft({ of: value, text: query, caret: query.length, tried: true });
    setOpen(false);
    if (found) select(found);
    else onSearch(query.trim());
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const first = unfinished && unfinished.end > unfinished.start ? suggestions[0] : undefined;
    const completion = suggestions[active] ?? (event.key === "Tab" ? first : undefined);
    const startsTerm = /(?:^|\s)$/.test(text.slice(0, event.currentTarget.selectionStart ?? 0));
    if (event.nativeEvent.isComposing) return;
    if (step) {
      setOpen(true);
      choose(suggestions.at(active < 0 ? Math.min(step, 0) : (active + step) % suggestions.length)?.text);
    } else if (completion && (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey)))
      pick(completion);
    else if (event.key === "Escape" && suggestions.length > 0) setOpen(false);
    else if (event.key === "Escape") event.currentTarget.blur();
    else if (event.key === "F1" || (event.key === "?" && startsTerm && termAtCaret(text, caret)))
      setDialog("help");
    else return;
    event.preventDefault();
  }

  const atEnd = { start: text.length, end: text.length };
  const append = (piece: string) => insert(/\S$/.test(text) ? ` ${piece}` : piece, atEnd);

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
            "peer pr-14 pl-8 font-mono text-xs placeholder:font-sans placeholder:text-sm",
            failure && "border-bad",
          )}
          value={text}
          // Not onChange: React withholds that for keys replayed after a navigation.
          onInput={({ currentTarget }) => {
            edit(currentTarget.value, currentTarget.selectionStart ?? 0);
            setOpen(/\S/.test(currentTarget.value.charAt((currentTarget.selectionStart ?? 0) - 1)));
          }}
          onSelect={({ currentTarget }) =>
            setDraft((now) => ({ ...now, caret: currentTarget.selectionStart ?? 0 }))
          }
          onPaste={(event) => {
            const log = event.clipboardData.getData("text");
            if (!looksLikeLog(log)) return;
            event.preventDefault();
            setDialog({ log });
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setOpen(false)}
        />
        <span
          aria-hidden
          className="pointer-events-none absolute top-1.75 right-8 flex text-muted peer-focus:hidden max-sm:hidden"
        >
          <Kbd>/</Kbd>
        </span>
        <Button
          variant="ghost"
          size="icon"
          aria-label="Search syntax"
          title="Search syntax"
          className="absolute top-1 right-1"
          onClick={() => setDialog("help")}
        >
          <CircleHelp />
        </Button>
      </form>
      {suggestions.length > 0 && (
        <SuggestionList id={`${id}-list`} suggestions={suggestions} active={active} onPick={pick} />
      )}
      {failure && (
        <div id={`${id}-fault`} role="alert" className="mt-1.5 text-xs wrap-anywhere text-bad">
          {fault ? <FaultLine query={text} fault={fault} onMend={submit} /> : failure}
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
