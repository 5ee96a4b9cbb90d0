import type { ComponentProps } from "react";
import { cn } from "@/components/ui/class-names";
import { linkUrl } from "@/lib/triage/link-target";

type Props = ComponentProps<"a"> & { to: Parameters<typeof linkUrl>[0] };

export function GithubLink({ to, className, ...props }: Props) {
  return (
    <a
      href={linkUrl(to)}
      target="_blank"
      rel="noreferrer"
      className={cn("hover:text-accent hover:underline", className)}
      {...props}
    />
  );
}
