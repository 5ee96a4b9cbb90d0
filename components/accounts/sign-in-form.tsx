"use client";

import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/api/client";

export function SignInForm({ next }: { next: string }) {
  return (
    <Form onSubmit={(fields) => api("POST", "/session", fields).then(() => location.assign(next))}>
      <Field label="Name">
        <Input name="name" autoComplete="username" autoCapitalize="none" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <Button type="submit" variant="primary" className="mt-1">
        Sign in
      </Button>
    </Form>
  );
}
