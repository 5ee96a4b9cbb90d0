import { cn } from "@/components/ui/class-names";
import type { Job } from "@/lib/jobs/job";

export function JobProgress({ jobs }: { jobs: Job[] }) {
  return jobs.map(({ id, label, state, progress }) => {
    const percent = progress?.total
      ? Math.min(Math.round((progress.done / progress.total) * 100), 100)
      : undefined;
    const detail = state === "queued" ? "Waiting" : progress?.detail;
    return (
      <div key={id} className="grid grid-cols-1 gap-1 rounded-md border bg-raised p-2 text-xs">
        <p title={label} className="truncate font-medium">
          {label}
        </p>
        <div
          role="progressbar"
          aria-label={label}
          aria-valuenow={percent}
          className="h-1 rounded-full bg-line"
        >
          <div
            style={{ width: `${percent ?? 100}%` }}
            className={cn(
              "h-full rounded-full bg-accent transition-[width]",
              percent === undefined && "animate-pulse opacity-40",
            )}
          />
        </div>
        {detail && (
          <p title={detail} className="truncate text-muted">
            {detail}
          </p>
        )}
      </div>
    );
  });
}
