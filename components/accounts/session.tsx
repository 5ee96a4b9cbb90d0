"use client";

import { LogOut } from "lucide-react";
import { useEffect, useState } from "react";
import { api, onSessionEnded } from "@/components/api/client";
import { RequestButton } from "@/components/api/hooks";
import { Dialog, dialogFooter } from "@/components/ui/dialog";
import { Form, type FormProps, TextField } from "@/components/ui/form";
import type { Actor } from "@/lib/model/accounts/roles";
import { useActor } from "./actor";

type Props = Pick<FormProps, "footer"> & { name?: string; onSignedIn: (name: string) => void };

function SignInForm({ name, footer, onSignedIn }: Props) {
  async function signIn(fields: object) {
    await api("POST", "/session", fields);
    onSignedIn((await api<Actor>("GET", "/session")).name);
  }
  return (
    <Form verb="Sign in" footer={footer} onSubmit={signIn}>
      <TextField
        label="Name"
        name="name"
        autoComplete="username"
        autoCapitalize="none"
        defaultValue={name}
        required
        autoFocus={!name}
      />
      <TextField
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
        autoFocus={Boolean(name)}
      />
    </Form>
  );
}

export function SignInAndGo({ next }: { next: string }) {
  return <SignInForm onSignedIn={() => location.assign(next)} />;
}

/** Signs the user in again on the spot, so that what they had typed or decided is not lost. */
export function SessionEnded() {
  const actor = useActor();
  const [waiting, setWaiting] = useState<((signedIn: boolean) => void)[]>([]);
  const [declined, setDeclined] = useState(false);
  useEffect(
    () =>
      onSessionEnded(async (isChange) => {
        // A page that polls must not bring the dialog back each time that it is closed.
        if (declined && !isChange) return false;
        return new Promise((resolve) => setWaiting((others) => [...others, resolve]));
      }),
    [declined],
  );
  if (waiting.length === 0) return null;

  function settle(signedIn: boolean) {
    for (const resolve of waiting) resolve(signedIn);
    setWaiting((all) => all.slice(waiting.length));
    setDeclined(!signedIn);
  }
  return (
    <Dialog title="Your session has ended" onClose={() => settle(false)} className="max-w-sm">
      <p className="mb-3 text-muted">Sign in again, and what you were doing goes ahead.</p>
      <SignInForm
        name={actor.name}
        footer={dialogFooter}
        // One person's action must not be recorded under another's name.
        onSignedIn={(name) => (name === actor.name ? settle(true) : location.reload())}
      />
    </Dialog>
  );
}

export function SignOutButton() {
  // A whole load, so that no page stays in the router's cache.
  const signOut = () => api("DELETE", "/session").then(() => location.reload());
  return (
    <RequestButton variant="ghost" size="icon" aria-label="Sign out" title="Sign out" request={signOut}>
      <LogOut />
    </RequestButton>
  );
}
