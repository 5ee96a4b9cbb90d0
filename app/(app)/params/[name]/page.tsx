import type { Metadata } from "next";
import { loadReport, nameIn, type NamedPage } from "@/components/browse/load-report";
import { ParamView } from "@/components/browse/param-view";

export async function generateMetadata(page: NamedPage): Promise<Metadata> {
  return { title: await nameIn(page) };
}

export default async function ParamPage(page: NamedPage) {
  return <ParamView {...await loadReport("paramReport", page)} />;
}
