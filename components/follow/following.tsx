"use client";

import { useState } from "react";
import { Panel } from "@/components/import/panel";
import { useHasRole } from "@/components/shell/actor";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useRequest } from "@/components/ui/use-request";
import { api } from "@/lib/api/client";
import { messageOf } from "@/lib/errors";
import type { Follow } from "@/lib/follow/shapes";
import { FollowRow } from "./follow-row";

function FollowForm() {
  const { pending, run } = useRequest();
  const [url, setUrl] = useState("");
  const [refusal, setRefusal] = useState<string>();
  const follow = () =>
    api("POST", "/follows", { url }).then(
      () => setUrl(""),
      (error: unknown) => setRefusal(messageOf(error)),
    );
  return (
    <li className="flex flex-col gap-2">
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          setRefusal(undefined);
          run(follow);
        }}
      >
        <Input
          type="url"
          required
          aria-label="Address to follow"
          placeholder="https://lists.example.org/pipermail/users/"
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
        <Button type="submit" disabled={pending}>
          Follow
        </Button>
      </form>
      {refusal && <Notice tone="bad">{refusal}</Notice>}
    </li>
  );
}

export function Following({ follows, isOffline }: { follows: Follow[]; isOffline: boolean }) {
  const isAdmin = useHasRole("admin");
  if (!isAdmin && follows.length === 0) return null;
  return (
    <Panel
      title="Following"
      about="A pipermail index, a HyperKitty list, or a Discourse category, tag, search or topic. Only what is new is fetched."
    >
      {follows.map((follow) => (
        <FollowRow key={follow.id} follow={follow} isAdmin={isAdmin} isOffline={isOffline} />
      ))}
      {isOffline && follows.length > 0 && (
        <li className="text-xs text-muted">
          Schedules are off, as the server runs with <code>MPI_TRIAGE_OFFLINE</code>.
        </li>
      )}
      {isAdmin && <FollowForm />}
    </Panel>
  );
}
