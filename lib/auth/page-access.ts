import { headers } from "next/headers";
import { authorize } from "@/lib/auth/access";
import type { Actor, Role } from "@/lib/auth/roles";
import { database, type Database } from "@/lib/db/database";

/** How a page gets the database, so that none can read it unchecked. */
export async function pageAccess(role: Role): Promise<{ db: Database; actor: Actor }> {
  // First, since it tells Next that the page cannot be rendered at build time.
  const requestHeaders = await headers();
  const db = await database();
  return { db, actor: await authorize(db, requestHeaders, role) };
}
