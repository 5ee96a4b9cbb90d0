"use client";

import { NuqsAdapter } from "nuqs/adapters/next/app";
import { useEffect, type ReactNode } from "react";
import { Toaster } from "sonner";

const TOAST_STYLE = {
  background: "var(--color-raised)",
  color: "var(--color-ink)",
  borderColor: "var(--color-line-strong)",
  fontFamily: "var(--font-sans)",
};

export function Providers({ children }: { children: ReactNode }) {
  // Tells browser tests that the page takes keys and clicks.
  useEffect(() => document.documentElement.setAttribute("data-ready", ""), []);
  return (
    <NuqsAdapter>
      {children}
      <Toaster position="bottom-right" toastOptions={{ style: TOAST_STYLE }} />
    </NuqsAdapter>
  );
}
