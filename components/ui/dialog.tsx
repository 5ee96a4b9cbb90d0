import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ComponentProps, type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { isTextField } from "@/components/keyboard/key-events";
import { Button, IconButton } from "./button";
import { Form, type FormProps } from "./form";
import { cn, reveal } from "./styles";

type Props = {
  title: string;
  onClose: () => void;
  /** Its one field only filters a list, so there is nothing to lose. */
  disposable?: boolean;
  className?: string;
  children: ReactNode;
};

let latestOpener: Element | null = null;

/** Tracks the fields that somebody has typed in. `typed` gives the last one that still has text. */
function useTypedText() {
  const fields = useRef(new Set<HTMLInputElement | HTMLTextAreaElement>());
  const typed = () => [...fields.current].findLast((field) => field.isConnected && field.value.trim());
  useEffect(() => {
    const warn = (event: Event) => typed() instanceof HTMLTextAreaElement && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  });
  return {
    typed,
    onInput: ({ target }: SyntheticEvent) => isTextField(target) && fields.current.add(target),
  };
}

/**
 * Open for as long as it is rendered. Focus goes to its first field, and returns afterwards.
 * If closing would lose typed text, it asks first.
 */
export function Dialog({ title, onClose, disposable, className, children }: Props) {
  const [opener] = useState(() => globalThis.document?.activeElement);
  const [asking, setAsking] = useState(false);
  const { typed, onInput } = useTypedText();
  useEffect(() => {
    latestOpener = opener;
  }, [opener]);

  function returnFocus() {
    // Radix calls this a moment late, when the next keys may have moved the focus, or been through another dialog.
    if (document.activeElement === document.body && opener === latestOpener && opener instanceof HTMLElement)
      opener.focus({ preventScroll: true });
  }
  function keepEditing() {
    typed()?.focus();
    setAsking(false);
  }
  // The focus stays where it is, so that typing on discards nothing.
  const dismiss = () => (disposable || !typed() ? onClose() : setAsking(true));
  /** A second Escape discards a line, but never a longer text. */
  const onEscape = ({ repeat }: KeyboardEvent) =>
    asking && !repeat && typed() instanceof HTMLInputElement && onClose();

  return (
    <Radix.Root open onOpenChange={dismiss}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onEscapeKeyDown={onEscape}
          onCloseAutoFocus={returnFocus}
          onInput={(event) => {
            onInput(event);
            setAsking(false);
          }}
          className={cn(
            "fixed inset-x-3 top-[12vh] z-50 mx-auto max-h-[80vh] max-w-lg overflow-y-auto",
            "rounded-xl border border-line-strong bg-raised p-4 shadow-float outline-none",
            className,
          )}
        >
          <Radix.Title className="mb-3 truncate pr-8 text-base font-semibold">{title}</Radix.Title>
          {children}
          {asking && (
            <div
              ref={reveal}
              role="alert"
              className="mt-3 flex flex-wrap items-center gap-2 rounded-md bg-warn-soft p-2 pl-3"
            >
              <p className="mr-auto text-warn">Discard what you typed?</p>
              <Button onClick={keepEditing}>Keep editing</Button>
              <Button variant="danger" onClick={onClose}>
                Discard
              </Button>
            </div>
          )}
          <Radix.Close asChild>
            <IconButton label="Close" className="absolute top-3.5 right-3">
              <X />
            </IconButton>
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** `cancel` replaces the button that closes the dialog. */
type ButtonsProps = { hint?: string; cancel?: ReactNode; className?: string; children: ReactNode };

/** The foot of every dialog that does something: Cancel, and then what it does, on the right. */
export function DialogButtons({ hint, cancel, className, children }: ButtonsProps) {
  return (
    <div className={cn("flex flex-wrap items-center justify-end gap-2", className)}>
      {hint && <p className="flex-1 basis-48 text-xs text-muted">{hint}</p>}
      <div className="flex flex-wrap justify-end gap-2">
        {cancel ?? (
          <Radix.Close asChild>
            <Button>Cancel</Button>
          </Radix.Close>
        )}
        {children}
      </div>
    </div>
  );
}

/** For the `footer` of a form in a dialog. */
export const dialogFooter = (submit: ReactNode) => <DialogButtons>{submit}</DialogButtons>;

type FormDialogProps = Props & Omit<FormProps, "footer"> & Pick<ButtonsProps, "hint">;

/** A failure shows in it, and a success closes it. */
export function FormDialog({ title, onClose, className, hint, onSubmit, ...form }: FormDialogProps) {
  return (
    <Dialog title={title} onClose={onClose} className={className}>
      <Form
        {...form}
        footer={(submit) => <DialogButtons hint={hint}>{submit}</DialogButtons>}
        onSubmit={(fields) => Promise.resolve(onSubmit(fields)).then(onClose)}
      />
    </Dialog>
  );
}

/** Asks before something that is hard to take back. */
export function ConfirmDialog({ children, ...props }: FormDialogProps) {
  return (
    <FormDialog variant="danger" {...props}>
      <p className="wrap-anywhere text-muted">{children}</p>
    </FormDialog>
  );
}

type ButtonProps = ComponentProps<typeof Button> & { dialog: (close: () => void) => ReactNode };

export function DialogButton({ dialog, ...button }: ButtonProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
