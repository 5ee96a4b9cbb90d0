import { flushSync } from "react-dom";
import type { Command } from "./command";
import { isTaken, isTextField, keyName, replay } from "./key-events";

type Source = { current: Command[] };

/** Keys that wait during a hold. The browser keeps the rest, such as Tab and its own shortcuts. */
const WAITS = /^(?:.|Enter|Backspace|Escape|Arrow(?:Up|Down)|mod\+(?:k|z|Enter))$/;

/** Runs commands by their keys. Keys typed while the next page is on its way wait for it, in order. */
export class Keyboard {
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
    const command = this.commands.find(({ keys }) => keys?.includes(typed));
    if (command) {
      event.preventDefault();
      // Rendered before the next key is read, so that it meets the new row or the open dialog.
      if (command.repeats || !event.repeat) flushSync(command.run);
    } else if (this.commands.some(({ keys }) => keys?.some((keys) => keys.startsWith(`${typed} `)))) {
      this.prefix = `${typed} `;
    }
  }
}
