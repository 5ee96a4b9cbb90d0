import type { ComponentProps } from "react";
import { TONES, type Tone } from "@/components/ui/badge";
import { cn } from "@/components/ui/class-names";

export function Notice({ tone = "neutral", className, ...props }: ComponentProps<"div"> & { tone?: Tone }) {
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={cn("rounded-md px-3 py-2 wrap-anywhere", TONES[tone], className)}
      {...props}
    />
  );
}
