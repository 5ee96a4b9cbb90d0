import { Page } from "@/components/ui/page";
import type { FrameReport } from "@/lib/search/browse/browse-result";
import type { SearchResult } from "@/lib/search/search-result";
import { RecentThreads } from "./recent-threads";
import { describeSpan, SummaryCards } from "./summary-parts";

export function FrameView({ report, threads }: { report: FrameReport; threads: SearchResult }) {
  const description = (
    <>
      A function in the stack traces of {describeSpan(report)}.
      {report.otherNames.length > 0 && (
        <>
          {" "}
          Also printed as{" "}
          <span className="font-mono text-xs wrap-anywhere">{report.otherNames.join(", ")}</span>.
        </>
      )}
    </>
  );
  return (
    <Page title={<span className="font-mono">{report.name}</span>} description={description}>
      <SummaryCards summary={report} />
      <RecentThreads query={report.query} result={threads} />
    </Page>
  );
}
