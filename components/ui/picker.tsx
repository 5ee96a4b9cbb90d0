"use client";

import { Command } from "cmdk";
import type { ReactNode } from "react";

export type Choice = { id: string; label: ReactNode; hint?: ReactNode; pick: () => void };

type Props = {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  /** Already narrowed to `text`, best first. */
  groups: [heading: string, choices: Choice[]][];
  empty: ReactNode;
};

/** Those whose text holds every word typed: an equal text first, then those that start so. */
export function narrow<Item>(items: readonly Item[], typed: string, textOf: (item: Item) => string): Item[] {
  const wanted = typed.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = (text: string) => (text === wanted ? 0 : text.startsWith(wanted) ? 1 : 2);
  return items
    .map((item) => ({ item, text: textOf(item).toLowerCase() }))
    .filter(({ text }) => words.every((word) => text.includes(word)))
    .sort((a, b) => rank(a.text) - rank(b.text))
    .map(({ item }) => item);
}

/** A text field over a list: arrows move and Enter picks. */
export function Picker({ label, placeholder, text, onText, groups, empty }: Props) {
  const shown = groups.filter(([, choices]) => choices.length > 0);
  return (
    <Command
      label={label}
      shouldFilter={false}
      loop
      // The pointer may lie where the list opens, and must not change what Enter picks.
      disablePointerSelection
      vimBindings={false}
    >
      <Command.Input
        autoFocus
        value={text}
        onValueChange={onText}
        placeholder={placeholder}
        className="h-9 w-full rounded-md border border-line-strong bg-canvas px-2.5 text-base placeholder:text-muted"
      />
      <Command.List
        label={label}
        hidden={shown.length === 0}
        className="-mx-2 mt-2 max-h-80 scroll-py-8 overflow-y-auto"
      >
        {shown.map(([heading, choices]) => (
          <Command.Group
            key={heading}
            heading={<span className="block px-2 pt-2 pb-1 text-xs font-medium text-muted">{heading}</span>}
          >
            {choices.map(({ id, label, hint, pick }) => (
              <Command.Item
                key={id}
                value={id}
                onSelect={pick}
                className="flex h-8 cursor-pointer items-center justify-between gap-3 rounded-md px-2 hover:bg-hover data-[selected=true]:bg-accent-soft"
              >
                <span className="truncate">{label}</span>
                {hint && <span className="flex shrink-0 items-center text-xs text-muted">{hint}</span>}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      {shown.length === 0 && (
        <p role="status" className="px-1 pt-4 pb-1 text-muted">
          {empty}
        </p>
      )}
    </Command>
  );
}
