import { formatNumber } from "@/lib/platform/format";
import { AppLink } from "./navigation";

type Tab = { label: string; href: string; current: boolean; count?: number };

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  return (
    <nav aria-label={label} className="shadow-[inset_0_-1px_var(--color-line)]">
      <div className="scroll-cue flex gap-x-5 overflow-x-auto">
        {tabs.map(({ label, href, current, count }) => (
          <AppLink
            key={href}
            href={href}
            aria-current={current ? "page" : undefined}
            className="border-b-2 border-transparent pb-2 font-medium whitespace-nowrap text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {label}
            {count !== undefined && (
              <span className="ml-0.5 text-xs font-normal text-muted"> {formatNumber(count)}</span>
            )}
          </AppLink>
        ))}
      </div>
    </nav>
  );
}
