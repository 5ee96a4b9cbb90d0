import type { ReactNode } from "react";
import { pageAccess } from "@/lib/auth/page-access";

export default async function AppLayout({ children }: { children: ReactNode }) {
  await pageAccess("viewer");
  return <main className="h-dvh overflow-auto">{children}</main>;
}
