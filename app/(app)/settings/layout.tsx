import type { ReactNode } from "react";
import { SettingsTabs } from "@/components/shell/settings-tabs";
import { Page } from "@/components/ui/page";

export default function SettingsLayout({ children }: { children: ReactNode }) {
  return (
    <Page title="Settings" className="max-w-4xl">
      <SettingsTabs />
      {children}
    </Page>
  );
}
