import { notFound } from "next/navigation";
import { pageAccess } from "@/lib/auth/page-access";
import { isProblem } from "@/lib/errors";
import { nameSchema } from "@/lib/search/browse/browse-result";
import { runRead } from "@/lib/search/read-pool";
import { searchThreads } from "@/lib/search/search-threads";

export type NamedPage = { params: Promise<{ name: string }> };

const THREADS_SHOWN = 25;

/** Next hands a page its path's segment still escaped. */
export async function nameIn({ params }: NamedPage): Promise<string> {
  const { name } = await params;
  try {
    return nameSchema.parse(decodeURIComponent(name));
  } catch {
    return notFound();
  }
}

/** What the page of one parameter or frame shows. */
export async function loadReport<Task extends "paramReport" | "frameReport">(task: Task, page: NamedPage) {
  const { db, actor } = await pageAccess("viewer");
  const report = await runRead(db, task, { name: await nameIn(page) }).catch((error: unknown) => {
    if (isProblem(error) && ["not-found", "invalid"].includes(error.kind)) notFound();
    throw error;
  });
  const threads = await searchThreads(db, actor, { q: report.query, sort: "newest", limit: THREADS_SHOWN });
  return { report, threads };
}
