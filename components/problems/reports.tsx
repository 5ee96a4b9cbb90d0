import { useState } from "react";
import { CountLink, RunningVersion } from "@/components/search/value-links";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/form";
import { AppLink } from "@/components/ui/navigation";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { toastError } from "@/components/ui/toasts";
import { threadHref } from "@/lib/model/routes";
import type { JoinedBy, ProblemDetail } from "@/lib/model/threads/known-problem";
import { formatCount, formatDayOrUnknown } from "@/lib/platform/format";
import { AddDialog, SplitDialog } from "./dialogs";
import { useProblems } from "./use-problems";

const JOINED: Record<JoinedBy, string | null> = {
  maintainer: null,
  duplicate: "Duplicate",
  signature: "By signature",
};

export function Reports({ problem, canChange }: { problem: ProblemDetail; canChange: boolean }) {
  const { change } = useProblems();
  const [ticked, setTicked] = useState<number[]>([]);
  const { reports, regressions, count, query } = problem;
  const chosen = reports.filter(({ id }) => ticked.includes(id));
  const threads = chosen.map(({ id }) => id);
  const takeOut = () =>
    void change(`Took out ${formatCount(threads.length, "report")}`, problem, {
      kind: "take-out",
      threads,
    }).then(() => setTicked([]), toastError);
  const split = (close: () => void) => (
    <SplitDialog problem={problem} threads={threads} title={chosen[0]?.subject} onClose={close} />
  );
  const toggle = (id: number) =>
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  const actions =
    threads.length === 0 ? (
      <DialogButton size="sm" dialog={(close) => <AddDialog problem={problem} onClose={close} />}>
        Add reports
      </DialogButton>
    ) : (
      <>
        <DialogButton size="sm" dialog={split}>
          Split off
        </DialogButton>
        <Button size="sm" onClick={takeOut}>
          Take out
        </Button>
      </>
    );
  return (
    <Card title="Reports" actions={canChange && actions}>
      {reports.length === 0 ? (
        <p className="text-muted">
          It has no report. Once it has one, others with the same signature join it.
        </p>
      ) : (
        <Table label="Reports" columns={["Thread", "Version", "Status", "Reported"]}>
          {reports.map((report) => (
            <tr key={report.id} className="text-xs leading-6 whitespace-nowrap">
              <td className="w-full max-w-0 min-w-80">
                <div className="flex items-center gap-2">
                  {canChange && (
                    <Checkbox
                      aria-label={`Select ${report.subject}`}
                      checked={ticked.includes(report.id)}
                      onChange={() => toggle(report.id)}
                    />
                  )}
                  <AppLink
                    href={threadHref(report.id)}
                    title={report.subject}
                    className="truncate hover:underline"
                  >
                    <span className="text-muted">#{report.id}</span> {report.subject}
                  </AppLink>
                  {JOINED[report.joinedBy] && <Badge>{JOINED[report.joinedBy]}</Badge>}
                  {regressions.some(({ threadId }) => threadId === report.id) && (
                    <Badge tone="bad">
                      Fails with the fix
                      {regressions.every(({ threadId, inferred }) => threadId !== report.id || inferred) &&
                        "?"}
                    </Badge>
                  )}
                </div>
              </td>
              <td>
                <RunningVersion thread={report} />
              </td>
              <td className="*:align-middle">
                <StatusBadge {...report} />
              </td>
              <td className="tabular-nums">{formatDayOrUnknown(report.startedAt)}</td>
            </tr>
          ))}
        </Table>
      )}
      {count > reports.length && (
        <CountLink query={query} className="text-xs text-muted">
          All {formatCount(count, "report")}
        </CountLink>
      )}
    </Card>
  );
}
