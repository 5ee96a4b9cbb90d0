import { ROLES } from "@/lib/auth/roles";

export function RoleOptions() {
  return ROLES.map((role) => <option key={role}>{role}</option>);
}
