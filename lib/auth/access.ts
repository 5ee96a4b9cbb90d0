import { userInfo } from "node:os";
import { hasRole, type Actor, type Role } from "@/lib/auth/roles";
import type { Database } from "@/lib/db/database";
import { Problem } from "@/lib/errors";

/** Whoever runs the command, or the server while it has no accounts. */
export function localActor(): Actor {
  try {
    return { name: userInfo().username, role: "admin" };
  } catch {
    // A container may run under an id that has no name.
    return { name: "local", role: "admin" };
  }
}

/** The one place where a request's role is checked. Every page and every endpoint passes through it. */
export function authorize(_db: Database, _headers: Headers, role: Role): Promise<Actor> {
  const actor = localActor();
  if (!hasRole(actor, role)) throw new Problem("forbidden", `This needs the role ${role}.`);
  return Promise.resolve(actor);
}
