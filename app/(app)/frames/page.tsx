import type { Metadata } from "next";
import { NameIndexPage } from "@/components/browse/name-index";

export const metadata: Metadata = { title: "Stack frames" };

export default async function FramesPage({ searchParams }: { searchParams: Promise<unknown> }) {
  return <NameIndexPage kind="frame" searchParams={await searchParams} />;
}
