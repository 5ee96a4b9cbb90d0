"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { useRequest } from "@/components/ui/use-request";
import { api } from "@/lib/api/client";
import type { Token } from "@/lib/auth/account";
import { formatDay } from "@/lib/format";

type Made = Token & { secret: string };

export function Tokens({ tokens }: { tokens: Token[] }) {
  const router = useRouter();
  const { run } = useRequest();
  const [made, setMade] = useState<Made>();
  async function make(fields: Record<string, unknown>) {
    setMade(await api<Made>("POST", "/tokens", fields));
    router.refresh();
  }
  async function revoke(id: number) {
    await api("DELETE", `/tokens/${id}`);
    if (made?.id === id) setMade(undefined);
  }

  return (
    <Card
      title="API tokens"
      description="A token acts as its owner, with their role. Send it as Authorization: Bearer TOKEN."
    >
      <div className="grid grid-cols-1 gap-4">
        <Form onSubmit={make} className="items-end sm:grid-cols-[1fr_auto]">
          <Field label="What it is for">
            <Input name="label" placeholder="Nightly export" maxLength={80} required />
          </Field>
          <Button type="submit" variant="primary">
            Make token
          </Button>
        </Form>
        {made && (
          <Notice tone="good">
            Copy it now: it is not shown again.
            <code className="mt-1 block font-mono text-ink select-all">{made.secret}</code>
          </Notice>
        )}
        {tokens.length > 0 && (
          <Table label="API tokens" columns={["For", "Owner", "Made", "Last used", "Action"]}>
            {tokens.map(({ id, label, owner, createdAt, lastUsedAt }) => (
              <tr key={id} className="whitespace-nowrap">
                <td className="w-full font-medium whitespace-normal">{label}</td>
                <td>{owner}</td>
                <td>{formatDay(createdAt)}</td>
                <td>{lastUsedAt ? formatDay(lastUsedAt) : "Never"}</td>
                <td>
                  <Button
                    variant="danger"
                    size="sm"
                    aria-label={`Revoke ${label}`}
                    onClick={() => run(() => revoke(id))}
                  >
                    Revoke
                  </Button>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </div>
    </Card>
  );
}
