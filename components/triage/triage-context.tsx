"use client";

import { useRouter } from "next/navigation";
import {
  type ComponentType,
  createContext,
  type ReactNode,
  use,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
  useSyncExternalStore,
  useTransition,
} from "react";
import { useActor, useHasRole } from "@/components/accounts/actor";
import { useCommands } from "@/components/keyboard/commands";
import { type Action, actionSchema } from "@/lib/model/threads/action";
import { IDLE, type QueueState } from "./action-queue";
import { TriageSession } from "./session";
import type { Step, Target } from "./step";

/** `act` closes the dialog, unless the actions are invalid: then `fault` says why, and what was typed stays. */
export type DialogProps = {
  target: Target;
  act: (...actions: Action[]) => void;
  onClose: () => void;
  fault?: string;
};

export type TriageDialog = ComponentType<DialogProps>;

type Triage = {
  session: TriageSession;
  queue: QueueState;
  /** The server has yet to render the page with every action done. */
  stale: boolean;
  open: (dialog: TriageDialog, target: Target) => void;
};

/** A run of quick actions costs one refresh of the page. */
const REFRESH_AFTER_MS = 200;

const TriageContext = createContext<Triage | null>(null);

export function TriageProvider({ children }: { children: ReactNode }) {
  const router = useRouter();
  const [outdated, setOutdated] = useState(false);
  const [refreshing, startRefreshing] = useTransition();
  const { name: actor } = useActor();
  const [session] = useState(() => new TriageSession(actor, () => setOutdated(true)));
  const [dialog, setDialog] = useState<{ Shown: TriageDialog; target: Target; fault?: string }>();
  const queue = useSyncExternalStore(
    session.queue.subscribe,
    () => session.queue.state,
    () => IDLE,
  );
  const saving = queue.pending.length > 0;

  useEffect(() => session.listen(), [session]);
  useEffect(() => {
    if (saving || !outdated) return;
    const timer = setTimeout(() => {
      setOutdated(false);
      startRefreshing(() => router.refresh());
    }, REFRESH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [saving, outdated, router]);

  const undo = {
    group: "General",
    label: "Undo",
    keys: ["z", "mod+z"],
    isFallback: true,
    run: () => session.undo(),
  };
  useCommands(useHasRole("maintainer") ? [undo] : []);

  const stale = saving || outdated || refreshing;
  const triage = useMemo<Triage>(
    () => ({ session, queue, stale, open: (Shown, target) => setDialog({ Shown, target }) }),
    [session, queue, stale],
  );

  const close = () => setDialog(undefined);
  function act(...actions: Action[]) {
    if (!dialog) return;
    const { error } = actionSchema.array().safeParse(actions);
    if (error) return setDialog({ ...dialog, fault: error.issues[0]?.message });
    close();
    session.act(dialog.target, ...actions);
  }
  return (
    <TriageContext value={triage}>
      {children}
      {dialog && <dialog.Shown target={dialog.target} fault={dialog.fault} act={act} onClose={close} />}
    </TriageContext>
  );
}

export function useTriage(): Triage {
  const triage = use(TriageContext);
  if (!triage) throw new Error("useTriage is for pages inside the app's layout.");
  return triage;
}

export function useOnUndo(listener: (step: Step) => void): void {
  const { session } = useTriage();
  const onUndo = useEffectEvent(listener);
  useEffect(() => session.onUndo((step) => onUndo(step)), [session]);
}
