import type { ReactNode } from "react";
import { ActorProvider } from "@/components/shell/actor";
import { CommandProvider } from "@/components/shell/commands/command-provider";
import { NavigationProvider } from "@/components/shell/navigation-provider";
import { TriageProvider } from "@/components/triage/triage-provider";
import { pageAccess } from "@/lib/auth/page-access";

export default async function AppLayout({ children }: { children: ReactNode }) {
  const { actor } = await pageAccess("viewer");
  return (
    <ActorProvider actor={actor}>
      <NavigationProvider>
        <CommandProvider>
          <TriageProvider>
            <main className="h-dvh overflow-auto">{children}</main>
          </TriageProvider>
        </CommandProvider>
      </NavigationProvider>
    </ActorProvider>
  );
}
