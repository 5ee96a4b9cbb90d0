"use client";

import { usePathname } from "next/navigation";
import { hasRole } from "@/lib/auth/roles";
import { useActor } from "./actor";
import { SETTINGS_TABS } from "./navigation";
import { AppLink } from "./navigation-provider";

export function SettingsTabs() {
  const actor = useActor();
  const path = usePathname();
  return (
    <nav aria-label="Settings" className="flex gap-5 border-b">
      {SETTINGS_TABS.filter(({ role }) => hasRole(actor, role)).map(({ label, href }) => (
        <AppLink
          key={href}
          href={href}
          aria-current={path.startsWith(href) ? "page" : undefined}
          className="-mb-px border-b-2 border-transparent pb-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
        >
          {label}
        </AppLink>
      ))}
    </nav>
  );
}
