import { useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { isTaken, isTextField, keyName, replay } from "./key-events";

/** Something that a key or the palette can do. The help is made from the same list. */
export type Command = {
  label: string;
  group: string;
  /** Each is `KeyboardEvent.key`, perhaps after `mod+` (Ctrl or ⌘); a space joins a sequence, as in `g i`. */
  keys?: string[];
  /** Holding its key down runs it again. */
  repeats?: boolean;
  /** It is on every page, and gives way where a page has its own use for the key. */
  isFallback?: boolean;
  run: () => void;
};

type Source = { current: Command[] };

/** Keys that wait during a hold. The browser keeps the rest, such as Tab and its own shortcuts. */
const WAITS = /^(?:.|Enter|Backspace|Escape|Arrow(?:Up|Down)|mod\+(?:k|z|Enter))$/;

/** Runs commands by their keys. Keys typed while the next page is on its way wait for it, in order. */
class Keyboard {
  private readonly sources = new Set<Source>();
  private readonly waiting: KeyboardEvent[] = [];
  private holds = 0;
  private replaying = false;
  private prefix = "";

  get commands(): Command[] {
    return [...this.sources].flatMap(({ current }) => current);
  }

  add(source: Source): () => void {
    this.sources.add(source);
    return () => this.sources.delete(source);
  }

  /** Makes keys wait until the function that it returns is called. */
  hold(): () => void {
    this.holds++;
    return () => {
      this.holds--;
      setTimeout(() => this.replayNext());
    };
  }

  listen(): () => void {
    const stop = new AbortController();
    const { signal } = stop;
    window.addEventListener("keydown", (event) => this.holdBack(event), { capture: true, signal });
    window.addEventListener("keydown", (event) => this.dispatch(event), { signal });
    return () => stop.abort();
  }

  private holdBack(event: KeyboardEvent): void {
    if (this.replaying || !WAITS.test(keyName(event) ?? "")) return;
    if (this.waiting.length === 0 && (this.holds === 0 || isTextField(event.target))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) this.waiting.push(event);
  }

  private replayNext(): void {
    const event = this.holds === 0 ? this.waiting.shift() : undefined;
    if (!event) return;
    this.replaying = true;
    replay(event);
    this.replaying = false;
    setTimeout(() => this.replayNext());
  }

  private dispatch(event: KeyboardEvent): void {
    const key = keyName(event);
    if (key === null) return;
    const typed = this.prefix + key;
    this.prefix = "";
    if (event.defaultPrevented || isTaken(key, event.target)) return;
    const bound = this.commands.filter(({ keys }) => keys?.includes(typed));
    const command = bound.find(({ isFallback }) => !isFallback) ?? bound[0];
    if (command) {
      event.preventDefault();
      // Rendered before the next key is read, so that it meets the new row or the open dialog.
      if (command.repeats || !event.repeat) flushSync(command.run);
    } else if (this.commands.some(({ keys }) => keys?.some((keys) => keys.startsWith(`${typed} `)))) {
      this.prefix = `${typed} `;
    }
  }
}

/** The tab's one keyboard. Only effects and handlers touch it, so the server's copy stays empty. */
export const keyboard = new Keyboard();

/** Offers these commands to the keys, the palette and the help, while the component is on the page. */
export function useCommands(commands: Command[]): void {
  const source = useRef(commands);
  useLayoutEffect(() => {
    source.current = commands;
  });
  useLayoutEffect(() => keyboard.add(source), []);
}

/** Makes keys wait while `active`, as the thread that they are meant for is not on the screen yet. */
export function useHeldKeys(active: boolean): void {
  useLayoutEffect(() => (active ? keyboard.hold() : undefined), [active]);
}
