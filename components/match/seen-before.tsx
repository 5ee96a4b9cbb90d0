"use client";

import { useEffect, useState } from "react";
import { PreviewSection } from "@/components/inbox/preview-section";
import { useApi } from "@/components/ui/use-api";
import type { SimilarThread } from "@/lib/search/similar/match-result";
import { SimilarList } from "./similar-list";

/** A row that the cursor only passes over is not worth a match. */
const REST_MS = 150;

/** For the inbox's preview, which has room for the confident matches alone. */
export function SeenBefore({ threadId }: { threadId: number }) {
  const [rested, setRested] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setRested(true), REST_MS);
    return () => clearTimeout(timer);
  }, []);
  const { data } = useApi<{ threads: SimilarThread[] }>(
    rested ? `/threads/${threadId}/similar?limit=2` : null,
  );
  const same = data?.threads.filter(({ confident }) => confident) ?? [];
  if (same.length === 0) return null;
  return (
    <PreviewSection title="Similar threads">
      <SimilarList threads={same} />
    </PreviewSection>
  );
}
