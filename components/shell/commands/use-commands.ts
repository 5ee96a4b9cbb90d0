"use client";

import { useLayoutEffect, useRef } from "react";
import type { Command } from "./command";
import { Keyboard } from "./keyboard";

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
