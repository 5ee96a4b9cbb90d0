import type { Metadata } from "next";
import { loadReport, nameIn, type NamedPage } from "@/components/browse/load-report";
import { FrameView } from "@/components/browse/frame-view";

export async function generateMetadata(page: NamedPage): Promise<Metadata> {
  return { title: await nameIn(page) };
}

export default async function FramePage(page: NamedPage) {
  return <FrameView {...await loadReport("frameReport", page)} />;
}
