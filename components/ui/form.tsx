"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type ReactNode, type SubmitEvent, useState } from "react";
import { z } from "zod";
import { messageOf } from "@/lib/platform/errors";
import { Button } from "./button";
import { Notice } from "./notice";
import { type ButtonLook, cn } from "./styles";

const CONTROL =
  "min-w-0 rounded-md border border-line-strong bg-canvas px-2.5 font-normal text-ink placeholder:text-muted";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(CONTROL, "h-8 w-full", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return <textarea className={cn(CONTROL, "block w-full py-2", className)} {...props} />;
}

type SelectProps<Value> = ComponentProps<"select"> & {
  options: readonly Value[];
  labelOf?: (value: Value) => string;
  onPick?: (value: Value) => void;
};

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { options, labelOf = String, onPick, className, ...select } = props;
  function onChange({ target }: { target: HTMLSelectElement }) {
    const picked = options[target.selectedIndex];
    if (picked !== undefined) onPick?.(picked);
  }
  return (
    <select className={cn(CONTROL, "h-8 px-1.5", className)} onChange={onChange} {...select}>
      {options.map((value) => (
        <option key={value} value={value}>
          {labelOf(value)}
        </option>
      ))}
    </select>
  );
}

/** `children` are its label, and `className` is the label's. */
export function Checkbox({ className, children, ...props }: ComponentProps<"input">) {
  return (
    <label className={cn("flex items-center gap-2", className)}>
      <input type="checkbox" className="size-4 shrink-0 accent-accent-solid" {...props} />
      {children}
    </label>
  );
}

type FieldProps = { label: string; className?: string; children: ReactNode };

export function Field({ label, className, children }: FieldProps) {
  return (
    <label className={cn("grid gap-1", className)}>
      <span className="text-xs font-medium text-muted">{label}</span>
      {children}
    </label>
  );
}

export function TextField({ label, ...props }: ComponentProps<"input"> & { label: string }) {
  return (
    <Field label={label}>
      <Input {...props} />
    </Field>
  );
}

export type FormProps = {
  onSubmit: (fields: Record<string, string>) => unknown;
  /** The label of its button. */
  verb: string;
  variant?: ButtonLook["variant"];
  /** Puts the button among others. */
  footer?: (submit: ReactNode) => ReactNode;
  /** Renders the page again after a success. */
  refresh?: boolean;
  className?: string;
  children: ReactNode;
};

export const fieldsOf = (form: HTMLFormElement) =>
  z.record(z.string(), z.string()).parse(Object.fromEntries(new FormData(form)));

/** Hands its named fields to `onSubmit`. A failure shows in place and keeps what was typed; success clears it. */
export function Form({
  onSubmit,
  verb,
  variant = "primary",
  footer,
  refresh,
  className,
  children,
}: FormProps) {
  const router = useRouter();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (pending) return;
    const form = event.currentTarget;
    setPending(true);
    setError(undefined);
    new Promise((resolve) => resolve(onSubmit(fieldsOf(form))))
      .then(() => form.reset())
      .then(() => refresh && router.refresh())
      .catch((failure: unknown) => setError(messageOf(failure)))
      .finally(() => setPending(false));
  }

  const button = (
    <Button type="submit" variant={variant}>
      {verb}
    </Button>
  );
  // POST, so that a submit before the script has loaded puts no password in the address.
  return (
    <form method="post" onSubmit={submit} aria-busy={pending} className={cn("grid gap-3", className)}>
      {children}
      {footer?.(button) ?? button}
      {error && (
        <Notice tone="bad" className="col-span-full">
          {error}
        </Notice>
      )}
    </form>
  );
}
