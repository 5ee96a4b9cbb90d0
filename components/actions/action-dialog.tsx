import type { ReactNode, SubmitEvent } from "react";
import { nameOf } from "@/components/triage/step";
import type { DialogProps } from "@/components/triage/triage-context";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { fieldsOf } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { Action } from "@/lib/model/threads/action";

type Props = DialogProps & { title: string; className?: string; children: ReactNode };

/** Names its target under its title, so that nobody acts on the wrong thread. */
export function ActionDialog({ title, target, fault, onClose, className, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose} className={className}>
      <p className="-mt-3 mb-3 truncate text-muted">{nameOf(target)}</p>
      {fault && (
        <Notice tone="bad" className="mb-3">
          {fault}
        </Notice>
      )}
      {children}
    </Dialog>
  );
}

type FormProps = DialogProps & {
  title: string;
  hint: string;
  submit?: ReactNode;
  /** `typed` gives a field's trimmed text, by its name. */
  action: (typed: (name: string) => string) => Action;
  children: ReactNode;
};

/** No field has a `maxLength`, which would cut a paste short without a word. */
export function ActionForm({ hint, submit = "Save", action, children, ...props }: FormProps) {
  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = fieldsOf(event.currentTarget);
    props.act(action((name) => fields[name]?.trim() ?? ""));
  }
  return (
    <ActionDialog {...props}>
      <form onSubmit={onSubmit} className="grid grid-cols-1 gap-3">
        {children}
        <DialogButtons hint={hint}>
          <Button type="submit" variant="primary">
            {submit}
          </Button>
        </DialogButtons>
      </form>
    </ActionDialog>
  );
}
