import type { Metadata } from "next";
import { loadReport, nameIn, type NamedPage } from "@/components/browse/load-report";
import { FrameView } from "@/components/browse/frame-view";
import { pageAccess } from "@/lib/auth/page-access";
import { runRead } from "@/lib/search/read-pool";

export async function generateMetadata(page: NamedPage): Promise<Metadata> {
  return { title: await nameIn(page) };
}

export default async function FramePage(page: NamedPage) {
  const { db, actor } = await pageAccess("viewer");
  const frame = await loadReport("frameReport", page);
  const { signatures } = await runRead(db, "signatures", {
    q: frame.report.query,
    me: actor.name,
    least: 1,
    limit: 8,
  });
  return <FrameView {...frame} signatures={signatures} />;
}
