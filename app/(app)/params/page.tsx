import type { Metadata } from "next";
import { NameIndexPage } from "@/components/browse/name-index";

export const metadata: Metadata = { title: "MCA parameters" };

export default async function ParamsPage({ searchParams }: { searchParams: Promise<unknown> }) {
  return <NameIndexPage kind="param" searchParams={await searchParams} />;
}
