"use client";

import { useMemo, useSyncExternalStore } from "react";
import { z } from "zod";

const KEY = "mpi-triage-trail";
const trailSchema = z.object({ href: z.string(), ids: z.array(z.int()), current: z.int() });

/** The list that a thread was opened from: its address, its order and the row last looked at. It is the tab's own. */
export type Trail = z.output<typeof trailSchema>;

/** A browser may refuse storage, or hold another version's trail. Either way there is none. */
function orNull<Value>(attempt: () => Value): Value | null {
  try {
    return attempt();
  } catch {
    return null;
  }
}

export function saveTrail(trail: Trail): void {
  orNull(() => sessionStorage.setItem(KEY, JSON.stringify(trail)));
}

export function forgetTrail(): void {
  orNull(() => sessionStorage.removeItem(KEY));
}

const neverChanges = () => () => undefined;

/** Null on the server, and so while a page that was loaded afresh hydrates. */
export function useTrail(): Trail | null {
  const stored = useSyncExternalStore(
    neverChanges,
    () => orNull(() => sessionStorage.getItem(KEY)),
    () => null,
  );
  return useMemo(() => orNull(() => trailSchema.parse(JSON.parse(stored ?? ""))), [stored]);
}
