import type { MouseEvent, ReactNode } from "react";
import { toast, type Action as ToastAction } from "sonner";
import { ButtonKey } from "@/components/ui/kbd";
import { messageOf } from "@/lib/platform/errors";
import { formatCount } from "@/lib/platform/format";
import { nameOf, type Step } from "./step";

/** One toast is reused, so that quick triage does not stack them up. */
const id = "triage";
const UNTIL_CLOSED = { duration: Infinity, closeButton: true };
/** A long message needs the toast's whole width, so its button goes below it. */
const BUTTON_BELOW = { classNames: { toast: "flex-wrap", content: "basis-4/5!" } };

export const about = ({ target }: Step): string =>
  target.all || target.threads.length > 0 ? nameOf(target) : "";

const lines = (first: string, ...rest: ReactNode[]) => (
  <>
    <span className="line-clamp-1 wrap-anywhere text-muted">{first}</span>
    {rest.map((line, index) => (
      <p key={index} className="wrap-anywhere text-ink">
        {line}
      </p>
    ))}
  </>
);

/** A click on a toast's button that leaves the toast open, to say what came of it. */
const keepingOpen = (run: () => void) => (event: MouseEvent) => {
  event.preventDefault();
  run();
};

export function toastDone(title: string, name: string, undo: () => void, verb = "Undo"): void {
  const label = (
    <span className="flex items-center gap-1.5">
      {verb} <ButtonKey keys="z" />
    </span>
  );
  toast(title, {
    id,
    description: lines(name),
    action: { label, onClick: keepingOpen(undo) },
    duration: 6000,
  });
}

export function toastPlain(title: string, name = ""): void {
  toast(title, { id, description: lines(name), action: undefined, duration: 4000 });
}

export function toastFailed(step: Step, error: unknown, action?: ToastAction): void {
  toast.dismiss(id);
  const description = lines(about(step), messageOf(error));
  toast.error(`${step.undoes ? "Not undone" : "Not saved"}: ${step.label}`, {
    description,
    action,
    ...UNTIL_CLOSED,
    ...BUTTON_BELOW,
  });
}

/** It cannot be said that the step was not saved: only its answer may have been lost. */
export function toastWaiting({ key, label }: Step, waiting: number, error: unknown, retry: () => void): void {
  toast.warning(`Not confirmed yet: ${label}`, {
    id: key,
    description: lines("", `${messageOf(error)} Still trying to save ${formatCount(waiting, "action")}.`),
    action: { label: "Try again", onClick: keepingOpen(retry) },
    duration: Infinity,
    ...BUTTON_BELOW,
  });
}

export function toastOverruled(step: Step, overruled: { text: string }[]): void {
  const texts = overruled.map(({ text }) => `It ${text}.`);
  const description = lines(
    step.label,
    ...texts.slice(0, 5),
    texts.length > 5 && "The history has the rest.",
  );
  toast.warning("The threads’ decisions differed", { description, ...UNTIL_CLOSED });
}
