import { redirect } from "next/navigation";
import { SETTINGS_TABS } from "@/components/shell/navigation";
import { pageAccess } from "@/lib/auth/page-access";
import { hasRole } from "@/lib/auth/roles";

export default async function SettingsPage() {
  const { actor } = await pageAccess("viewer");
  redirect(SETTINGS_TABS.find(({ role }) => hasRole(actor, role))?.href ?? "/");
}
